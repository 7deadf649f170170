#pragma once

#include <cstdint>
#include <map>
#include <optional>

#include "ir/form.hpp"
#include "model/tally.hpp"

namespace killdice::testing {

struct FormOdds {
  model::Odds odds;
  /// The chance of a fault at each line.
  std::map<int, double> faults;
};

/// The odds of a compiled form, found by evaluating it as form.hpp says for every way in which its
/// draws can fall. Ways less likely than `rarest` are dropped. It gives nothing if there are more
/// than `most_ways`, and throws std::logic_error if a node leaves its range.
std::optional<FormOdds> walk_form(const ir::Ssa& ssa, std::uint64_t most_ways,
                                  double rarest = 1e-18);

}  // namespace killdice::testing
