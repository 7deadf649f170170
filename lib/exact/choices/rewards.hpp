#pragma once

#include <vector>

#include "exact/choices/schedule.hpp"

namespace killdice::exact::choices {

/// A total that a loop only adds to, and that only adds to the aim. So how it stands makes no
/// difference to best play: what it gains is a *reward*, and it is no part of a state.
///
///     while kept < 10:                 Adding 1 to `throws` adds 1 to `throws + 1` and to the
///         throws += 1                  aim, and changes nothing else. So a state with 7 throws
///     return result(throws=throws)     is the one with none, and a reward of 7.
struct Total {
  Id loop;
  /// By node: what adding 1 to the total adds to it.
  std::vector<double> slopes;
  double slope_of_aim;
};

/// The schedule's roots are the aim's metrics, in order, and it has no checks.
std::vector<Total> find_totals(const Schedule& schedule, const model::Aim& aim, Budget& budget);

}  // namespace killdice::exact::choices
