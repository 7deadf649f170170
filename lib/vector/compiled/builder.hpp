#pragma once

#include <map>
#include <utility>
#include <vector>

#include "vector/compiled/plan.hpp"

namespace killdice::vector {

/// A flag's row, and whether it is set where the flag is not.
struct Mask {
  int row;
  bool inverted;
};

/// The bytes in a lane for a whole number of this range.
int width_for(ir::Interval range);

/// Collects the steps of a plan, each with a new row, and keeps track of the rows that hold each
/// node. It converts a node when it is wanted in another width, or as a number and not a mask.
class PlanBuilder {
 public:
  explicit PlanBuilder(const ir::Ssa& ssa);

  Plan plan;

  int new_row(int width);
  int constant(double value, int width);
  int width_of(int row) const { return plan.rows[row].width; }
  /// Adds the step, with a new row for what it gives.
  int emit(PlanStep step, int width);
  /// The same for a step whose rows all have one width.
  int emit(Action action, int a, int b, int c = kNoRow);

  void set_number(ir::Id id, int row);
  void set_mask(ir::Id id, Mask mask);
  /// Whether it is at hand as a mask and not as a number.
  bool is_mask(ir::Id id) const;
  int number(ir::Id id, int width);
  Mask mask(ir::Id id, int width = 1);
  /// A mask of bytes that is not inverted.
  int plain_mask(ir::Id id);
  int converted(int row, double low, int width);

  /// What is converted in a loop is gone after it.
  std::size_t mark() const { return noted_.size(); }
  void forget_since(std::size_t mark);

 private:
  /// One for each width, by its logarithm.
  struct Forms {
    std::array<int, 4> numbers = {kNoRow, kNoRow, kNoRow, kNoRow};
    std::array<int, 4> masks = {kNoRow, kNoRow, kNoRow, kNoRow};
    bool inverted = false;
  };
  Forms& edit(ir::Id id);

  const ir::Ssa& ssa_;
  std::vector<Forms> forms_;
  std::vector<std::pair<ir::Id, Forms>> noted_;
  std::map<std::pair<double, int>, int> constants_;
};

}  // namespace killdice::vector
