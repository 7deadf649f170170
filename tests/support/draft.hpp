#pragma once

#include <cstdint>
#include <random>
#include <set>
#include <string>

#include "model/settings.hpp"

namespace killdice::testing {

/// A random scenario in the making, whose values may not fit together yet.
class Draft {
 public:
  Draft(const model::Kind& kind, std::uint64_t seed, int number) : settings(kind) {
    std::seed_seq seeds = {seed, seed >> 32, static_cast<std::uint64_t>(number)};
    bits_.seed(seeds);
  }

  /// From `low` to `high`. The standard's distributions differ from one library to the next.
  int between(int low, int high) { return low + static_cast<int>(bits_() % (high - low + 1)); }
  bool one_in(int ways) { return between(1, ways) == 1; }

  model::Settings settings;
  /// The parameters that must keep their values; the others give way to them.
  std::set<std::string> kept;

 private:
  std::mt19937_64 bits_;
};

/// Changes parameters that are not kept until the known limits between parameters hold, and some
/// man is within reach of the bombs.
void repair(Draft& draft);

}  // namespace killdice::testing
