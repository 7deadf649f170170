#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

#include "reference/assault.hpp"
#include "reference/barrage.hpp"
#include "reference/dice.hpp"
#include "reference/rules_file.hpp"
#include "reference/town.hpp"

namespace killdice::reference {

/// The game that plays each kind's rules.
inline AssaultGame game_of(const games::Assault& assault) { return AssaultGame(assault); }
inline TownGame game_of(const games::Town& town) { return TownGame(town); }
inline BarrageGame game_of(const games::Barrage& barrage) { return BarrageGame(barrage); }
inline RulesFileGame game_of(const games::RulesFile& rules) { return RulesFileGame(rules); }

/// The dice that each game throws in one block.
template <class Rules>
RandomDice dice_of(const Rules&, const dice::Address& address) {
  return RandomDice(address);
}
inline RulesFileGame::Dice dice_of(const games::RulesFile&, const dice::Address& address) {
  return language::random_thrower(address);
}

/// The trials that share one seeding of the dice: a power of two, and fewer for costly scenarios.
/// Changing this changes what a seed gives.
template <class Rules>
std::uint64_t block_trials_of(const Rules& rules) {
  constexpr double kMostTrials = 4096;
  // A step is a few nanoseconds, so a block takes some 40 ms at worst.
  constexpr double kMostWork = 1 << 23;
  const double trials = kMostWork / decltype(game_of(rules))::most_work(rules);
  return std::bit_floor(static_cast<std::uint64_t>(std::clamp(trials, 1.0, kMostTrials)));
}

}  // namespace killdice::reference
