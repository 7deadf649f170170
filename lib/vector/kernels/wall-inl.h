// Included once for each target, so its guard toggles as Highway's own do.
#if defined(KILLDICE_WALL_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef KILLDICE_WALL_INL_H
#undef KILLDICE_WALL_INL_H
#else
#define KILLDICE_WALL_INL_H
#endif

#include "vector/kernels/melee-inl.h"
#include "vector/kernels/volley-inl.h"

HWY_BEFORE_NAMESPACE();
namespace killdice::vector::HWY_NAMESPACE {

/// The men left alive, those who surrender too, and the squads that surrender and fall back. A
/// squad that surrenders is left with no men, and one that falls back with none `standing`.
template <class T>
struct Fates {
  Row<T> survivors;
  Row<T> surrendered;
  Row<T> fell_back;
};

/// The attackers or the defenders of a wall, and what became of them.
template <class T>
struct Side {
  const Arms& arms;
  /// In the order in which they fire and are fired at.
  std::vector<Squad<T>> squads{};
  Fates<T> fates;
  /// The men who stand for the melee.
  Row<T> standing_men;

  Side(const Arms& weapons, int places, Rows<T>& rows)
      : arms(weapons), fates{rows.make(), rows.make(), rows.make()}, standing_men(rows.make()) {
    for (int place = 0; place < places; ++place) squads.emplace_back(rows);
  }
};

/// The fight at one wall, from any starting state.
template <class T>
class Wall {
 public:
  using V = Lanes<T>;

  /// Flags: the attacker took the wall; it came to a melee.
  const Row<T> taken;
  const Row<T> came_to_melee;

  Wall(const WallTables& tables, Dice<T>& dice, Rows<T>& rows)
      : taken(rows.make()),
        came_to_melee(rows.make()),
        tables_(tables),
        dice_(dice),
        volley_(tables, dice, rows),
        melee_(tables.melee, dice, rows),
        closing_(rows.make()),
        roll_(rows.make()) {}

  void fight(const Side<T>& attackers, const Side<T>& support, const Side<T>& defenders) {
    // Opening fire, at 10 inches.
    dice_.attempt(tables_.spot, roll_);
    take_volley<true>(attackers,
                      defenders_fire(defenders, attackers, roll_, tables_.opening_grenades));

    // Close fire, at 4 inches: both sides aim before either is hit.
    find_survivors(attackers.squads);
    const Squads<T> attackers_hit = defenders_fire(defenders, attackers, closing_, true);
    const Squads<T> defenders_hit = attackers_fire(attackers, support, defenders);
    take_volley<false>(attackers, attackers_hit);
    take_volley<true>(defenders, defenders_hit);

    react_to_fire(attackers);
    react_to_fire(defenders);
    melee_.fight(attackers.standing_men, defenders.standing_men, taken, came_to_melee);
    react_to_melee(attackers, false);
    react_to_melee(defenders, true);
  }

 private:
  Squads<T> defenders_fire(const Side<T>& defenders, const Side<T>& attackers, Row<T> fires,
                           bool with_grenades) {
    return volley_.fire_together(defenders.squads, defenders.arms, fires, with_grenades,
                                 attackers.squads, *tables_.defender_hits);
  }

  Squads<T> attackers_fire(const Side<T>& attackers, const Side<T>& support,
                           const Side<T>& defenders) {
    volley_.begin(defenders.squads, attackers.squads.size() + support.squads.size(),
                  *tables_.attacker_hits);
    for (const Squad<T>& squad : attackers.squads) {
      dice_.attempt(tables_.assault_fire, roll_);
      volley_.fire(squad, attackers.arms, roll_, true);
    }
    for (const Squad<T>& squad : support.squads) volley_.fire(squad, support.arms, closing_, false);
    return volley_.end();
  }

  void find_survivors(Squads<T> attackers) const {
    const Row<T> closing = closing_;
    for (const std::size_t i : dice_.pass) closing.set(i, count_living(attackers, i).is_positive());
  }

  /// A squad that no lane hit, within the volley's reach or beyond it, throws no die.
  template <bool kFirstVolley>
  void take_volley(const Side<T>& side, Squads<T> reached) const {
    for (std::size_t number = 0; number < side.squads.size(); ++number) {
      const Squad<T>& squad = side.squads[number];
      if (number < reached.size() && dice_.pass.any(squad.scratch)) {
        take_hits<kFirstVolley>(squad);
      } else if (kFirstVolley) {
        dice_.pass.fill(squad.unhurt, kAllOnes<T>);
      }
    }
  }

  /// Circles a volley's hits, then dices once against the last box circled.
  template <bool kFirstVolley>
  HWY_NOINLINE void take_hits(const Squad<T> squad) const {
    const Row<T> roll = roll_;
    dice_.roll(tables_.sheet_die.sides, roll);
    const Lookup<T> men_of(tables_.men);
    const Lookup<T> kill_faces(tables_.kill_faces);
    const Lookup<T> rest_of_row(tables_.rest_of_row);
    for (const std::size_t i : dice_.pass) {
      const V hits = squad.scratch[i];
      const V unhurt = hits.is_zero();
      const V boxes = squad.boxes[i].minus_floored(hits);
      const V killed = roll[i].below(kill_faces(boxes)).unless(unhurt);
      squad.boxes.set(i, boxes - (rest_of_row(boxes) & killed));
      squad.men.set(i, men_of(boxes).minus_one_if(killed));
      squad.unhurt.set(i, kFirstVolley ? unhurt : unhurt & squad.unhurt[i]);
    }
  }

  /// Each living squad that was hit tests once.
  HWY_NOINLINE void react_to_fire(const Side<T>& side) const {
    const Squads<T> squads = side.squads;
    const Fates<T> fates = side.fates;
    // A squad that no lane hit keeps an old die or 0 in `scratch`, and passes the test of no men.
    for (const Squad<T>& squad : squads) {
      if (!dice_.pass.all_positive(squad.unhurt)) dice_.roll(tables_.test_die.sides, squad.scratch);
    }
    const Shuffle<T> leave_faces(tables_.leave_faces.low.data());
    const Shuffle<T> surrender_faces(tables_.surrender_faces.low.data());
    for (const std::size_t i : dice_.pass) {
      V survivors = V::zero();
      V surrendered = V::zero();
      V standing_men = V::zero();
      for (const Squad<T>& squad : squads) {
        const V men = squad.men[i];
        const V testers = men.unless(squad.unhurt[i]);
        const V surrenders = squad.scratch[i].below(surrender_faces(testers));
        const V standing = men.unless(squad.scratch[i].below(leave_faces(testers)));
        squad.men.set(i, men.unless(surrenders));
        squad.standing.set(i, standing);
        survivors += men;
        surrendered = surrendered.plus_one_if(surrenders);
        standing_men += standing;
      }
      fates.survivors.set(i, survivors);
      fates.surrendered.set(i, surrendered);
      side.standing_men.set(i, standing_men);
    }
  }

  HWY_INLINE V losers_penalty(Squads<T> squads, std::size_t i) const {
    const V each = V::all(tables_.loser_faces);
    if (!tables_.loser_per_squad) return each;
    V penalty = V::zero();
    for (const Squad<T>& squad : squads)
      penalty = penalty.plus_capped(each & squad.standing[i].is_positive());
    return penalty;
  }

  /// Every squad that fought tests, and none of the loser's stands.
  HWY_NOINLINE void react_to_melee(const Side<T>& side, bool defending) const {
    const Squads<T> squads = side.squads;
    const Fates<T> fates = side.fates;
    for (const Squad<T>& squad : squads) dice_.roll(tables_.test_die.sides, squad.scratch);
    const Shuffle<T> leave_faces(tables_.leave_faces.low.data());
    const ShortLookup<T> holds_from(tables_.raised_surrender_faces);
    const V all_squads = V::all(static_cast<int>(squads.size()));
    const V raised_by = V::all(tables_.surrender_raised_by);
    for (const std::size_t i : dice_.pass) {
      const V melee = came_to_melee[i];
      const V lost = melee & (defending ? taken[i] : ~taken[i]);
      const V penalty = losers_penalty(squads, i) & lost;
      V surrendered = fates.surrendered[i] + all_squads;
      V fell_back = all_squads;
      for (const Squad<T>& squad : squads) {
        const V testers = squad.standing[i] & melee;
        const V test = squad.scratch[i];
        const V holds = (test + raised_by).minus_floored(penalty).at_least(holds_from(testers));
        const V men = squad.men[i] & holds;
        const V standing = squad.standing[i].unless(lost | test.below(leave_faces(testers)));
        squad.men.set(i, men);
        squad.standing.set(i, standing);
        surrendered = surrendered.minus_one_if(holds);
        fell_back = fell_back.minus_one_if(men.equals(standing));
      }
      fates.surrendered.set(i, surrendered);
      fates.fell_back.set(i, fell_back);
    }
  }

  const WallTables& tables_;
  Dice<T>& dice_;
  Volley<T> volley_;
  Melee<T> melee_;
  /// A flag: an assault squad has lived through the opening fire.
  Row<T> closing_;
  Row<T> roll_;
};

}  // namespace killdice::vector::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
