// Included once for each target, so its guard toggles as Highway's own do.
#if defined(KILLDICE_MELEE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef KILLDICE_MELEE_INL_H
#undef KILLDICE_MELEE_INL_H
#else
#define KILLDICE_MELEE_INL_H
#endif

#include "games/wall.hpp"
#include "vector/lanes/dice-inl.h"

HWY_BEFORE_NAMESPACE();
namespace killdice::vector::HWY_NAMESPACE {

/// Each side multiplies its men by a die, and the higher product wins.
template <class T>
class Melee {
 public:
  using V = Lanes<T>;

  Melee(const games::MeleeRules& melee, Dice<T>& dice, Rows<T>& rows)
      : rules_(melee),
        dice_(dice),
        attacker_die_(rows.make()),
        defender_die_(rows.make()),
        tied_(rows.make()) {}

  /// Flags `won` where the attacker wins, and `fought` where both sides had men. A side with no men
  /// loses without a fight, and if neither has any the attacker has failed.
  HWY_NOINLINE void fight(Row<T> attackers, Row<T> defenders, Row<T> won, Row<T> fought) {
    dice_.roll(rules_.sides, attacker_die_);
    const SpareBits spare = dice_.roll(rules_.sides, defender_die_);
    compare_products(attackers, defenders, won);

    const Row<T> tied = tied_;
    const V attacker_takes_ties = V::all(rules_.ties == games::Ties::attacker ? kAllOnes<T> : 0);
    Stragglers& stragglers = dice_.stragglers();
    std::size_t ties = 0;
    for (const std::size_t i : dice_.pass) {
      const V both = ~least(attackers[i], defenders[i]).is_zero();
      fought.set(i, both);
      won.set(i, won[i] | (tied[i] & both & attacker_takes_ties));
      stragglers.note(ties, i, tied[i] & both);
    }
    if (rules_.ties != games::Ties::reroll) return;
    const int sides = rules_.sides;
    for (const std::size_t lane : stragglers.lanes(ties)) {
      const bool wins = break_tie(attackers.data[lane], defenders.data[lane], sides, spare(lane));
      won.data[lane] = static_cast<T>(-int{wins});
    }
  }

 private:
  static HWY_INLINE bool break_tie(int attackers, int defenders, int sides, std::uint64_t bits) {
    for (;; bits = split_mix(bits, 1)) {
      std::uint64_t rest = bits;
      const int attack = attackers * (dice::take_below(rest, sides) + 1);
      const int defence = defenders * (dice::take_below(rest, sides) + 1);
      if (attack != defence) return attack > defence;
    }
  }

  HWY_INLINE void compare_products(Row<T> attackers, Row<T> defenders, Row<T> won) const {
    const Row<T> attacker_die = attacker_die_;
    const Row<T> defender_die = defender_die_;
    const Row<T> tied = tied_;
    const std::size_t length = dice_.pass.length;
    if constexpr (kWide<T>) {
      // These products need more than 16 bits, and beside so many squads they cost little.
      for (std::size_t lane = 0; lane < length; ++lane) {
        const int attack = attackers.data[lane] * (attacker_die.data[lane] + 1);
        const int defence = defenders.data[lane] * (defender_die.data[lane] + 1);
        won.data[lane] = static_cast<T>(-int{attack > defence});
        tied.data[lane] = static_cast<T>(-int{attack == defence});
      }
    } else {
      const Words low_byte = Words::all(0xFF);
      for (const std::size_t i : Pass<Word>{length / 2}) {
        const Products attack = multiply(attackers, attacker_die, i);
        const Products defence = multiply(defenders, defender_die, i);
        won.template as<Word>().set(i, (defence.even.below(attack.even) & low_byte) |
                                           defence.odd.below(attack.odd).unless(low_byte));
        tied.template as<Word>().set(i, (defence.even.equals(attack.even) & low_byte) |
                                            defence.odd.equals(attack.odd).unless(low_byte));
      }
    }
  }

  /// The even and the odd byte lanes are multiplied apart, as words.
  struct Products {
    Words even;
    Words odd;
  };

  static HWY_INLINE Products multiply(Row<T> men, Row<T> die, std::size_t word) {
    const Words low_byte = Words::all(0xFF);
    const Words counts = men.template as<Word>()[word];
    const Words faces = die.template as<Word>()[word] + Words::all(0x0101);
    return {times(counts & low_byte, faces & low_byte),
            times(shift_right<8>(counts), shift_right<8>(faces))};
  }

  games::MeleeRules rules_;
  Dice<T>& dice_;
  Row<T> attacker_die_;
  Row<T> defender_die_;
  Row<T> tied_;
};

}  // namespace killdice::vector::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
