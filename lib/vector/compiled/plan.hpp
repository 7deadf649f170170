#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "ir/form.hpp"
#include "vector/compiled/draws.hpp"

// A rules file's cell as a list of passes over rows, for the player to interpret.
//
// A lane of 1, 2 or 4 bytes holds a whole number modulo 2^8, 2^16 or 2^32. It is wide enough for
// the *span* of the number's range, so 1000 to 1200 fits a byte. Sums and products then need no
// care, and whatever compares or widens is told where the range starts. A lane of 8 bytes is a
// double. A *mask* is a flag as all ones or all zeros, which is to say -1 or 0.
namespace killdice::vector {

inline constexpr int kNoRow = -1;
inline constexpr int kDoubleWidth = sizeof(double);

/// Beside each are the rows that it reads. `k`, `limit` and `detail` are those of the PlanStep.
enum class Action : std::uint8_t {
  load,              ///< none: the caller's row for the input `detail`
  copy,              ///< a
  add,               ///< a, b
  subtract,          ///< a, b
  subtract_floored,  ///< a, b: unsigned, and 0 at least
  multiply,          ///< a, b
  least,             ///< a, b: unsigned
  most,              ///< a, b: unsigned
  least_signed,      ///< a, b
  most_signed,       ///< a, b
  less,              ///< a, b: signed; a mask
  equal,             ///< a, b: a mask
  and_,              ///< a, b
  and_not,           ///< a, b: a and not b
  or_,               ///< a, b
  xor_,              ///< a, b
  select,            ///< mask, a, b
  convert,           ///< a, of another width, whose range starts at k
  apply,             ///< doubles: the compiled form's operation `detail`, of decimals if k is 1

  // a, and then `limit` Links from `detail`, on bytes.
  chain_add,     ///< plus each link's row, or minus it
  chain_and,     ///< and its row, or and not
  chain_or,      ///< or its row
  chain_select,  ///< its row instead where its mask is set, or where it is not

  look_up,          ///< a: entry a - k of the bytes at `detail`, which has `limit` entries
  look_up_clamped,  ///< a: the same, of the nearest entry to a - k - `shift`
  look_up_pair,     ///< a, b: entry b + (entry a - k of the first 16 bytes) of those after them
  test_bits,        ///< a, b: whether entries a - k and b - `shift` of two shuffles share no bit
  gather,           ///< a, of 4 bytes: entry a - k of `doubles[detail]`, in lanes of any width

  roll,        ///< none: a die of k sides, from 0
  roll_sides,  ///< a, of 2 bytes: a die of that many sides
  attempt,     ///< none: a mask with the chance `attempts[detail]`
  attempt_of,  ///< a, a double: a mask with that chance in a hundred
  draw,        ///< which: from `families[detail]`
  score,       ///< tries, `limit` at most: from `binomials[detail]`

  check,  ///< mask, active: the fault `detail` if a lane has both
  bound,  ///< a, active: the speculation `detail` has failed if such a lane is not k to k + `limit`
  enter,  ///< active: begins `loops[detail]`
  again,  ///< active: ends a round of it
  count,  ///< a: adds it to `counts[detail]`
  store,  ///< mask: copies it to the caller's row
};

struct PlanStep {
  Action action = Action::copy;
  int out = kNoRow;
  std::array<int, 3> in = {kNoRow, kNoRow, kNoRow};
  int k = 0;
  int detail = 0;
  int limit = 0;
  int shift = 0;
};

inline constexpr std::size_t kMostLinks = 10;

struct Link {
  int row;
  int mask;
  /// The second of the two things that Action lists.
  bool is_opposite;
};

struct RowType {
  /// In bytes.
  int width = 1;
  /// A constant's row is one step long.
  bool is_constant = false;
  double value = 0;
};

/// When it pays to compact a loop's rows. It comes from the form before any speculation, because it
/// bears on which lane gets which random number.
struct LoopCosts {
  /// In passes over bytes.
  double round = 0;
  int rows = 0;
};

struct PlanLoop {
  /// Its place in the compiled form's loops.
  int source = 0;
  bool is_while = false;
  LoopCosts costs{};
  /// Its `again`, in the steps.
  std::size_t end = 0;
  /// The rows that it reads, from outside or from the round before, and those that it carries.
  std::vector<int> inputs{};
  std::vector<int> carried{};
};

/// One histogram to make, which serves every metric that is a function of the same row.
struct Count {
  /// Of the row.
  int low = 0;
  int high = 0;
  struct Use {
    int metric;
    /// The metric is `offset` plus `scale` times the row, or times the table's entry for it.
    int offset = 0;
    int scale = 1;
    ir::Table table{};
  };
  std::vector<Use> uses{};
};

struct Plan {
  /// The mask of the lanes that hold a trial.
  static constexpr int kLiveRow = 0;

  std::vector<PlanStep> steps;
  std::vector<Link> links;
  std::vector<RowType> rows;
  std::vector<PlanLoop> loops;
  std::vector<Count> counts;
  std::vector<std::uint8_t> bytes;
  std::vector<std::vector<double>> doubles;
  std::vector<Attempt> attempts;
  std::vector<std::shared_ptr<const FamilyTables>> families;
  std::vector<std::shared_ptr<const BinomialTables>> binomials;
};

}  // namespace killdice::vector
