#pragma once

#include <cstdint>
#include <map>
#include <variant>
#include <vector>

#include "dice/address.hpp"
#include "vector/compiled/plan.hpp"
#include "vector/targets.hpp"

// The interpreter of plans, which is compiled once for each target.
namespace killdice::vector {

/// How many lanes had each value of one of a plan's Counts.
struct Counted {
  /// From its `low`, for a row of 1 or 2 bytes.
  std::vector<std::uint32_t> near;
  std::map<int, std::uint32_t> far;
};

/// The ways for a block to end. Each `int` is a `detail` of the compiled form.
struct Played {
  std::vector<Counted> counts;
};
struct WrongGuesses {
  std::map<int, compiler::Interval> seen;
};
struct Faulted {
  int fault;
};
struct Endless {
  int loop;
  /// If not, it took too many steps.
  bool went_round_too_often;
};
using Ending = std::variant<Played, WrongGuesses, Faulted, Endless>;

using Player = Ending(const Plan& plan, const dice::Address& address, std::uint64_t trials);
Player* player_for(Target target);

}  // namespace killdice::vector
