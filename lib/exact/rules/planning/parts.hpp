#pragma once

#include <span>
#include <vector>

#include "ir/form.hpp"

namespace killdice::exact::rules {

/// What one pass is to find.
struct Part {
  /// Places in Ssa::results.
  std::vector<int> results{};
  /// The `check` nodes that must not fail, and the `repeat` nodes of loops that must end.
  std::vector<ir::Id> checks{};
};

/// For each node, whether the part depends on it.
std::vector<bool> needed_by(const ir::Ssa& ssa, const Part& part);

Part whole_of(const ir::Ssa& ssa);

/// A part with no result, which has the loops and most of the checks, and then one for each result.
/// A check that comes after every loop goes with a result that has all its dice, if there is one.
/// Otherwise the checks of the results' own bounds would join them all again.
std::vector<Part> parts_of(const ir::Ssa& ssa);

Part joined(std::span<const Part> parts);

}  // namespace killdice::exact::rules
