#pragma once

#include <cstdint>
#include <string>

namespace killdice::testing {

struct ProgramOptions {
  /// Whether it may do what only the reference engine has to play, such as recursion, or changing a
  /// list that the dice have chosen.
  bool wild = false;
  /// Whether it may take risks, such as an index that could be out of range. About a third of such
  /// programs have a fault on some throw; a few of the others do too, by growing too large.
  bool risky = false;
  /// About the most ways in which its dice can fall.
  double ways = 2000;
};

/// The text of a rules file that draws on the whole language, and that loads with no mistake. It
/// has the parameters `size` (0 to 4), `keen`, `rate`, `ground` and `steps`. The same seed and
/// options give the same text on any machine.
std::string random_program(std::uint64_t seed, const ProgramOptions& options = {});

}  // namespace killdice::testing
