#pragma once

namespace killdice::reference {

inline constexpr int kPercent = 100;

/// A d100 thrown against a chance.
struct Chance {
  int roll = 0;
  int needed = 0;

  bool made() const { return roll <= needed; }
};

template <class Dice>
Chance dice_against(int chance, Dice& dice) {
  return {dice.roll(kPercent), chance};
}

}  // namespace killdice::reference
