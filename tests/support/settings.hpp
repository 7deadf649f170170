#pragma once

#include <string>

#include "rules/settings.hpp"

namespace killdice::testing {

/// A kind's defaults with changes such as "attacker.squads=4 sheet.boxes=[0,100]".
rules::Settings settings_with(const rules::Kind& kind, const std::string& changes);

/// A test on a kind's metrics, from text such as "killed>=2 and miss==0".
rules::Test test_of(const rules::Kind& kind, const std::string& text);

/// The value of a parameter that is a whole number.
int whole(const rules::Settings& settings, const std::string& name);

}  // namespace killdice::testing
