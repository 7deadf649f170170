// Included once for each target, so its guard toggles as Highway's own do.
#if defined(KILLDICE_REACTION_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef KILLDICE_REACTION_INL_H
#undef KILLDICE_REACTION_INL_H
#else
#define KILLDICE_REACTION_INL_H
#endif

#include "vector/kernels/side-inl.h"
#include "vector/lanes/dice-inl.h"

HWY_BEFORE_NAMESPACE();
namespace killdice::vector::HWY_NAMESPACE {

/// The tests after the fire and after the melee, squad by squad.
template <class T>
class Reactions {
 public:
  using V = Lanes<T>;

  Reactions(const WallTables& tables, Dice<T>& dice) : tables_(tables), dice_(dice) {}

  /// Each living squad that was hit tests once.
  void after_fire(const Side<T>& side) const {
    // A squad that no lane hit keeps an old die or 0 in `scratch`, and passes the test of no men.
    for (const Squad<T>& squad : side.squads) {
      if (!dice_.pass.all_positive(squad.unhurt)) dice_.roll(tables_.test_die.sides, squad.scratch);
    }
    tables_.only_losers_surrender ? test_the_hit<false>(side) : test_the_hit<true>(side);
  }

  /// Every squad that fought tests, and none of the loser's stands.
  HWY_NOINLINE void after_melee(const Side<T>& side, bool defending, Outcome<T> outcome) const {
    const Squads<T> squads = side.squads;
    const Fates<T> fates = side.fates;
    for (const Squad<T>& squad : squads) dice_.roll(tables_.test_die.sides, squad.scratch);
    const Shuffle<T> leave_faces(tables_.leave_faces.low.data());
    const ShortLookup<T> holds_from(tables_.raised_surrender_faces);
    const V all_squads = V::all(static_cast<int>(squads.size()));
    const V raised_by = V::all(tables_.surrender_raised_by);
    for (const std::size_t i : dice_.pass) {
      const V melee = outcome.came_to_melee[i];
      const V lost = melee & (defending ? outcome.taken[i] : ~outcome.taken[i]);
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

 private:
  template <bool kMaySurrender>
  HWY_NOINLINE void test_the_hit(const Side<T>& side) const {
    const Squads<T> squads = side.squads;
    const Fates<T> fates = side.fates;
    const Row<T> all_standing = side.standing_men;
    const Shuffle<T> leave_faces(tables_.leave_faces.low.data());
    const Shuffle<T> surrender_faces(tables_.surrender_faces.low.data());
    for (const std::size_t i : dice_.pass) {
      V survivors = V::zero();
      V surrendered = V::zero();
      V standing_men = V::zero();
      for (const Squad<T>& squad : squads) {
        const V men = squad.men[i];
        const V testers = men.unless(squad.unhurt[i]);
        const V test = squad.scratch[i];
        const V standing = men.unless(test.below(leave_faces(testers)));
        squad.standing.set(i, standing);
        survivors += men;
        standing_men += standing;
        if constexpr (kMaySurrender) {
          const V surrenders = test.below(surrender_faces(testers));
          squad.men.set(i, men.unless(surrenders));
          surrendered = surrendered.plus_one_if(surrenders);
        }
      }
      fates.survivors.set(i, survivors);
      fates.surrendered.set(i, surrendered);
      all_standing.set(i, standing_men);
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

  const WallTables& tables_;
  Dice<T>& dice_;
};

/// The tests after a melee, when all of a side's squads have the same chances and only the numbers
/// are wanted. Each side's tests are then a handful of dice, and one draw.
template <class T>
class CountedTests {
 public:
  using V = Lanes<T>;

  CountedTests(Dice<T>& dice, Rows<T>& rows)
      : dice_(dice), winners_(rows.make()), losers_(rows.make()) {}

  HWY_NOINLINE void after_melee(const MeleeTests& tests, const Side<T>& attackers,
                                const Side<T>& defenders, Outcome<T> outcome) const {
    const Row<T> winners = winners_;
    const Row<T> losers = losers_;
    const Fates<T> attacker = attackers.fates;
    const Fates<T> defender = defenders.fates;
    // Until the draws, every squad of the loser's is taken to fall back, and none of the winner's.
    for (const std::size_t i : dice_.pass) {
      const Numbers attack = count(attackers.squads, i);
      const Numbers defence = count(defenders.squads, i);
      const V melee = outcome.came_to_melee[i];
      const V taken = outcome.taken[i];
      winners.set(i, taken.pick(attack.standing, defence.standing) & melee);
      // Without a melee the loser has no squad standing.
      losers.set(i, taken.pick(defence.standing, attack.standing));
      attacker.fell_back.set(i, attack.living - (attack.standing & taken));
      defender.fell_back.set(i, defence.living - defence.standing.unless(taken));
    }
    const Extent squads = {
        0, static_cast<int>(std::max(attackers.squads.size(), defenders.squads.size()))};
    dice_.draw(*tests.winners_leaving, squads, winners);
    dice_.draw(*tests.losers_surrendering, squads, losers);
    for (const std::size_t i : dice_.pass) {
      const V taken = outcome.taken[i];
      const V left = winners[i];
      const V surrendered = losers[i];
      attacker.surrendered.set(i, surrendered.unless(taken));
      defender.surrendered.set(i, surrendered & taken);
      attacker.fell_back.add(i, (left & taken) - surrendered.unless(taken));
      defender.fell_back.add(i, left.unless(taken) - (surrendered & taken));
    }
  }

 private:
  struct Numbers {
    V living;
    V standing;
  };

  static HWY_INLINE Numbers count(Squads<T> squads, std::size_t i) {
    Numbers numbers = {V::zero(), V::zero()};
    for (const Squad<T>& squad : squads) {
      numbers.living = numbers.living.plus_one_if(squad.men[i].is_positive());
      numbers.standing = numbers.standing.plus_one_if(squad.standing[i].is_positive());
    }
    return numbers;
  }

  Dice<T>& dice_;
  /// The squads that fought, and then those that fail their tests.
  Row<T> winners_;
  Row<T> losers_;
};

}  // namespace killdice::vector::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
