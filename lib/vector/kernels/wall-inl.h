// Included once for each target, so its guard toggles as Highway's own do.
#if defined(KILLDICE_WALL_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef KILLDICE_WALL_INL_H
#undef KILLDICE_WALL_INL_H
#else
#define KILLDICE_WALL_INL_H
#endif

#include "vector/kernels/melee-inl.h"
#include "vector/kernels/reaction-inl.h"
#include "vector/kernels/volley-inl.h"

HWY_BEFORE_NAMESPACE();
namespace killdice::vector::HWY_NAMESPACE {

/// The fight at one wall, from any starting state.
template <class T>
class Wall {
 public:
  using V = Lanes<T>;

  const Outcome<T> outcome;
  /// A flag: an assault squad has lived through the opening fire.
  const Row<T> closing;

  Wall(const WallTables& tables, Dice<T>& dice, Rows<T>& rows)
      : outcome{rows.make(), rows.make()},
        closing(rows.make()),
        tables_(tables),
        dice_(dice),
        volley_(tables, dice, rows),
        melee_(tables.melee, dice, rows),
        reactions_(tables, dice),
        roll_(rows.make()) {}

  void fight(const Side<T>& attackers, const Side<T>& support, const Side<T>& defenders) {
    exchange_fire(attackers, support, defenders);
    charge(attackers, defenders);
    test_after_melee(attackers, defenders);
  }

  /// The opening fire, at 10 inches, and the close fire, at 4.
  void exchange_fire(const Side<T>& attackers, const Side<T>& support, const Side<T>& defenders) {
    dice_.attempt(tables_.spot, roll_);
    take_volley<true>(attackers,
                      defenders_fire(defenders, attackers, roll_, tables_.opening_grenades));
    find_survivors(attackers.squads);
    return_fire(attackers, support, defenders, defenders_fire(defenders, attackers, closing, true));
  }

  /// The same, when the first so many lanes are `trials` that all begin alike, and the defenders'
  /// dice are known. The defenders' grenades are not marked off.
  void exchange_known_fire(const Side<T>& attackers, const Side<T>& support,
                           const Side<T>& defenders, const DefendersFire& fire,
                           std::size_t trials) {
    const Pass<T> whole = dice_.pass;
    dice_.attempt(tables_.spot, roll_);
    roll_.fill(trials, whole.length, 0);
    // Nothing else tells the trials apart yet, so those that are spotted move to the first lanes.
    const std::size_t spotted = whole.count(roll_);
    for (const Squad<T>& squad : attackers.squads) whole.fill(squad.unhurt, kAllOnes<T>);
    if (spotted > 0) {
      dice_.pass = {row_length_for(spotted)};
      take_volley<true>(attackers, volley_.fire_known(fire.opening, spotted, attackers.squads));
      dice_.pass = whole;
    }
    find_survivors(attackers.squads);
    return_fire(attackers, support, defenders,
                volley_.fire_known(fire.close, whole.length, attackers.squads));
  }

  /// The tests after the fire, and the melee.
  void charge(const Side<T>& attackers, const Side<T>& defenders) {
    reactions_.after_fire(attackers);
    reactions_.after_fire(defenders);
    melee_.fight(attackers.standing_men, defenders.standing_men, outcome.taken,
                 outcome.came_to_melee);
  }

  void test_after_melee(const Side<T>& attackers, const Side<T>& defenders) const {
    reactions_.after_melee(attackers, false, outcome);
    reactions_.after_melee(defenders, true, outcome);
  }

 private:
  Squads<T> defenders_fire(const Side<T>& defenders, const Side<T>& attackers, Row<T> fires,
                           bool with_grenades) {
    return volley_.fire_together(defenders.squads, defenders.arms, fires, with_grenades,
                                 attackers.squads, *tables_.defender_hits);
  }

  /// In the close fire, both sides aim before either is hit.
  void return_fire(const Side<T>& attackers, const Side<T>& support, const Side<T>& defenders,
                   Squads<T> attackers_hit) {
    const Squads<T> defenders_hit = attackers_fire(attackers, support, defenders);
    take_volley<false>(attackers, attackers_hit);
    take_volley<true>(defenders, defenders_hit);
  }

  Squads<T> attackers_fire(const Side<T>& attackers, const Side<T>& support,
                           const Side<T>& defenders) {
    volley_.begin(defenders.squads, attackers.squads.size() + support.squads.size(),
                  *tables_.attacker_hits);
    for (const Squad<T>& squad : attackers.squads) {
      dice_.attempt(tables_.assault_fire, roll_);
      volley_.fire(squad, attackers.arms, roll_, true);
    }
    for (const Squad<T>& squad : support.squads) volley_.fire(squad, support.arms, closing, false);
    return volley_.end();
  }

  void find_survivors(Squads<T> attackers) const {
    const Row<T> any = closing;
    for (const std::size_t i : dice_.pass) any.set(i, count_living(attackers, i).is_positive());
  }

  /// A squad that no lane hit, within the volley's reach or beyond it, throws no die.
  template <bool kFirstVolley>
  void take_volley(const Side<T>& side, Squads<T> reached) const {
    for (std::size_t number = 0; number < side.squads.size(); ++number) {
      const Squad<T>& squad = side.squads[number];
      if (number < reached.size() && dice_.pass.any(squad.scratch)) {
        tables_.sheet_is_diced ? take_hits<kFirstVolley, true>(squad)
                               : take_hits<kFirstVolley, false>(squad);
      } else if (kFirstVolley) {
        dice_.pass.fill(squad.unhurt, kAllOnes<T>);
      }
    }
  }

  /// Circles a volley's hits, then dices once against the last box circled.
  template <bool kFirstVolley, bool kDiced>
  HWY_NOINLINE void take_hits(const Squad<T> squad) const {
    const Row<T> roll = roll_;
    if (kDiced) dice_.roll(tables_.sheet_die.sides, roll);
    const Lookup<T> men_of(tables_.men);
    const Lookup<T> kill_faces(tables_.kill_faces);
    const Lookup<T> rest_of_row(tables_.rest_of_row);
    for (const std::size_t i : dice_.pass) {
      const V hits = squad.scratch[i];
      const V unhurt = hits.is_zero();
      const V boxes = squad.boxes[i].minus_floored(hits);
      const V killed = kDiced ? roll[i].below(kill_faces(boxes)).unless(unhurt) : V::zero();
      squad.boxes.set(i, boxes - (rest_of_row(boxes) & killed));
      squad.men.set(i, men_of(boxes).minus_one_if(killed));
      squad.unhurt.set(i, kFirstVolley ? unhurt : unhurt & squad.unhurt[i]);
    }
  }

  const WallTables& tables_;
  Dice<T>& dice_;
  Volley<T> volley_;
  Melee<T> melee_;
  Reactions<T> reactions_;
  Row<T> roll_;
};

}  // namespace killdice::vector::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
