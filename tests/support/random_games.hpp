#pragma once

#include <cstdint>
#include <string>

namespace killdice::testing {

struct GameOptions {
  /// Whether the only throw is `seed = roll(d(200)) - 1`, from which the file works out every other
  /// die. Each result is then `seed * 5000 + checksum % 5000`, so two engines can be compared trial
  /// by trial. Otherwise the dice are real, and each result has few values.
  bool scripted = false;
  /// Whether it may take risks, such as an index that could be out of range. About a third of such
  /// games have a fault in some trials but not in all. Hardly any of the others have one.
  bool risky = false;
};

/// The text of a whole game: armies made from cards, a loop of turns, and rules composed at random.
/// It loads with no mistake if slips are allowed. The same seed and options give the same text on
/// any machine.
std::string random_game(std::uint64_t seed, const GameOptions& options = {});

}  // namespace killdice::testing
