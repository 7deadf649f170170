#pragma once

#include <string>

#include "model/settings.hpp"

namespace killdice::testing {

/// A kind's defaults with changes such as "attacker.squads=4 sheet.boxes=[0,100]".
model::Settings settings_with(const model::Kind& kind, const std::string& changes);

/// A test on a kind's metrics, from text such as "killed>=2 and miss==0".
model::Test test_of(const model::Kind& kind, const std::string& text);

/// The value of a parameter that is a whole number.
int whole(const model::Settings& settings, const std::string& name);

}  // namespace killdice::testing
