#pragma once

#include "vector/batch/machine/choices.hpp"

namespace killdice::vector::batch {

/// A value as an index among values that have no rows, so that scalar code can deal with each once.
/// A tuple's case is a new tuple of such values.
struct Cases {
  /// From `first`.
  Column index;
  int first = 0;
  /// Every active lane has one. Some may be had by none.
  Few<Wide> all{};
};

/// It faults for a value that cannot be a dict's key.
Cases cases_of(Machine& m, const Wide& value, int depth = 0);

/// A number for each lane, from its case.
template <class NumberFor>
Column tabulate(Machine& m, const Cases& cases, const NumberFor& number_for) {
  Few<double> entries;
  for (const Wide& each : cases.all) entries.push_back(number_for(each));
  return m.columns.look_up(cases.index, cases.first, entries);
}

/// Calls `use` for each case that an active lane has, with those lanes active, and merges what it
/// gives.
Wide by_case(Machine& m, const Cases& cases, Callback<Wide(const Wide&)> use);

}  // namespace killdice::vector::batch
