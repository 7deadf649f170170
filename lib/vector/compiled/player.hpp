#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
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
  /// The lanes themselves, for a wider row.
  std::vector<std::int32_t> far;
};

/// The ways for a block to end. Each `int` is a `detail` of the compiled form.
struct Played {
  std::vector<Counted> counts;
};
struct FailedSpeculation {
  std::map<int, ir::Interval> seen;
};
struct Faulted {
  int fault;
};
struct Endless {
  int loop;
  /// If not, it took too many steps.
  bool went_round_too_often;
};
using Ending = std::variant<Played, FailedSpeculation, Faulted, Endless>;

using Player = Ending(const Plan& plan, const dice::Address& address, std::uint64_t trials);
Player* player_for(Target target);

/// A row of the caller's, in lanes of one or two bytes, with each value's excess over `least`.
struct InputRow {
  const void* lanes = nullptr;
  int width = 1;
  int least = 0;
};

/// Plays a plan that throws no dice, on rows that the caller has filled, and keeps its counts.
class RowPlayer {
 public:
  virtual ~RowPlayer() = default;

  /// Plays the first lanes of the inputs. Gives the fault, if there is one.
  virtual std::optional<int> play(std::span<const InputRow> inputs, std::size_t trials) = 0;
  /// The mask that the plan stored when it was last played.
  virtual const std::uint8_t* stored() const = 0;
  /// Hands over its counts, and starts afresh.
  virtual Played take_counts() = 0;
};

/// The plan must outlive it.
std::unique_ptr<RowPlayer> make_row_player(Target target, const Plan& plan);

}  // namespace killdice::vector
