#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "dice/distributions.hpp"
#include "ir/limits.hpp"
#include "model/position.hpp"

// The compiled form of one cell of a rules file: scalar static single assignment (SSA) with loop
// regions, in which an `if` is a guard ("predicated SSA"). It has no record, list, call or word.
//
// A trial evaluates `Ssa::nodes` in order. Each gives one number. A *flag* is 0 or 1.
//
// Branches. Pure nodes cannot fail, so both sides of an `if` are evaluated and a `select` takes
// one. What must not happen on the other side (a draw, a fault, a loop) has a *guard*, a flag that
// is 1 just when the trial really comes there. A draw whose guard is 0 need not be thrown: any
// number in its range will do, and no result or fault depends on which.
//
//     if hits > 0 and roll(d6) > 4: men -= 1        %3 = less 0, hits
//                                                   %4 = uniform %3, 6       faces from 0
//                                                   %5 = less 3, %4
//                                                   %6 = and %3, %5
//                                                   %7 = subtract men, %6
//
// Loops. The nodes from a `loop` to its `repeat` are a region, and regions nest. If its guard is 0
// the region is skipped. Otherwise it is evaluated once, and again for as long as the operand of
// `repeat` is 1. The `carried` nodes come first in it and are the loop's whole state: at the end of
// every round, the last too, all take their next values at once. Code in a region may read nodes
// before it; code after it reads only `after` nodes, which follow the `repeat`. A guard in a region
// does not repeat the loop's own.
//
// Ranges. Every node's value is within its `range` whenever it is evaluated, on either side of a
// branch and whatever stands in for the draws that were not thrown.
namespace killdice::ir {

/// A node's place in `Ssa::nodes`.
using Id = std::int32_t;
inline constexpr Id kNoId = -1;

/// Arithmetic stops at these, on either side of 0, so it never wraps and is never infinite. A
/// `check` follows wherever that may happen in a real trial.
inline constexpr double kBeyondWhole = kLargestWhole + 1.0;
inline constexpr double kBeyondDecimal = std::numeric_limits<double>::max();

/// From `low` to `high`, with both.
struct Interval {
  double low = 0;
  double high = 0;

  bool is_point() const { return low == high; }
  bool holds(Interval other) const { return low <= other.low && other.high <= high; }
  /// How many whole numbers it has.
  double size() const { return high - low + 1; }
  bool operator==(const Interval&) const = default;
};

/// Beside each are its operands. `apply`, in arithmetic.hpp, defines those from `add` to `select`.
enum class Op : std::uint8_t {
  constant,  ///< none; its value is `range.low`

  add,           ///< a, b
  subtract,      ///< a, b
  multiply,      ///< a, b
  divide,        ///< a, b; this and the next two give 0 if b is 0
  floor_divide,  ///< a, b
  modulo,        ///< a, b; it has the sign of b
  power,         ///< a, b; by multiplying, and b is whole and 0 or more
  minimum,       ///< a, b
  maximum,       ///< a, b
  round,         ///< a, digits; halves go to the even neighbour
  absolute,      ///< a
  floor,         ///< a
  square_root,   ///< a; 0 if a is negative
  with_item,     ///< a, b; model::with_item of two keys
  less,          ///< a, b
  equal,         ///< a, b
  and_,          ///< flag, flag; "a or b" is "not (not a and not b)"
  not_,          ///< flag
  select,        ///< flag, the value if it is 1, the value if it is 0
  table,         ///< row, [column]; see Table, which is `tables[detail]`

  // Draws. Each evaluation is independent of every other.
  uniform,   ///< guard, sides (1 to kMostFaces): 0 to sides - 1, all alike
  weighted,  ///< guard, which: an index into the distribution `(*families[detail])[which]`
  binomial,  ///< guard, tries (0 to kMostPoolDice): the successes, each with `chances[detail]`
  chance,    ///< guard, percent: 1 with that chance, which may be below 0 or above 100
  choice,    ///< guard, a `see`: the option that a player takes, from 0; it is `choices[detail]`

  see,  ///< the `see` before it or none, a number: a list of what a player is told. It has no value

  check,  ///< failed: if it is 1, the trial ends in `faults[detail]`; its guard is part of it

  loop,     ///< guard; it is `loops[detail]`
  carried,  ///< the value in the first round, the next value (a node that may come later)
  repeat,   ///< again, its `loop`
  after,    ///< a `carried`, its `repeat`: its last next value, or its first if there was no round

  input,  ///< none: the number `detail` from outside. Only the form of an expression has these
};

constexpr bool is_pure(Op op) { return op <= Op::table; }
constexpr bool is_draw(Op op) { return op >= Op::uniform && op <= Op::choice; }

struct Node {
  Op op = Op::constant;
  /// If not, its value is always whole and within ±kBeyondWhole. Either kind may be an operand.
  bool decimal = false;
  /// See Op. Each `carried` has a number of its own here, which later stages keep.
  int detail = 0;
  /// Those that it lacks are kNoId.
  std::array<Id, 3> operands = {kNoId, kNoId, kNoId};
  Interval range{};

  bool is_flag() const { return !decimal && range.low >= 0 && range.high <= 1; }
};

/// Constants by one or two whole numbers. An index that is past an end counts as that end.
struct Table {
  int first_row = 0;
  int first_column = 0;
  int columns = 1;
  /// Row after row.
  std::vector<double> entries{};

  int rows() const { return static_cast<int>(entries.size()) / columns; }
  double at(double row, double column = 0) const;
  bool operator==(const Table&) const = default;
};

/// Distributions, of which a draw uses one. The chances of each add up to 1.
using Family = std::vector<dice::Distribution>;

/// What to say when a trial goes wrong.
struct FaultSite {
  /// Empty for a fault in an expression, whose message names the place.
  std::optional<model::Position> at;
  std::string message;
};

struct Loop {
  model::Position at;
  /// A `while` that would go round more than kMostWhileRounds times is a fault, which no `check`
  /// spells out: ranges count on it. Any other loop ends by itself.
  bool is_while = false;
};

/// A `choose`, for one side. language/compiler/menu.hpp says what its numbers are.
struct Choice {
  int decision = 0;
  int options = 1;
};

/// What nodes refer to by their `detail`. Some entries may be unused.
struct Details {
  std::vector<Table> tables;
  std::vector<std::shared_ptr<const Family>> families;
  std::vector<double> chances;
  std::vector<FaultSite> faults;
  std::vector<Loop> loops;
  std::vector<Choice> choices;
};

struct Ssa : Details {
  /// None is unused: a draw that nothing looks at is left out.
  std::vector<Node> nodes;
  /// A whole node, outside all loops, for each metric of the kind.
  std::vector<Id> results;

  const Node& operator[](Id id) const { return nodes[id]; }
  /// What a draw depends on: its guard, and then its operand or all that its player is told.
  std::vector<Id> inputs_of_draw(Id draw) const;
};

}  // namespace killdice::ir
