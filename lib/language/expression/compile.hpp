#pragma once

#include <span>
#include <vector>

#include "ir/form.hpp"
#include "model/expression.hpp"
#include "model/values.hpp"

// The expressions of one cell, in the compiled form. Its parameters have become constants.
namespace killdice::language {

struct ExpressionsOfCell {
  const model::Expressions& expressions;
  const model::Values& values;
  /// What stands in for each other result in a trial that does not fit the given test.
  int unfit = 0;

  /// A form with an input for each metric that it reads, which has a value in that metric's range.
  /// Its results are those of a tally from the index `first` on: the metrics, then the expressions.
  ir::Ssa compile(std::span<const ir::Interval> ranges, std::size_t first = 0) const;

  /// Makes the form of a rules file give the expressions too.
  void add_to(ir::Ssa& rules) const;
};

}  // namespace killdice::language
