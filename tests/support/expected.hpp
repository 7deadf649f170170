#pragma once

#include <string>
#include <vector>

#include "model/settings.hpp"
#include "model/tally.hpp"

namespace killdice::testing {

/// A scenario whose answer is known from tests/data/expected.
struct ExpectedCase {
  std::string name;
  model::Settings settings;
  /// Odds to 12 digits, less any below 1e-15, for an assault or a barrage. A tally for a town.
  model::Outcome answer;
};

const std::vector<ExpectedCase>& expected_cases();

/// Throws if there is no case of this name.
const ExpectedCase& expected_case(const std::string& name);

}  // namespace killdice::testing
