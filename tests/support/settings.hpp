#pragma once

#include <string>

#include "model/settings.hpp"

namespace killdice::testing {

/// A kind's defaults with changes such as "attacker.squads=4 sheet.boxes=[0,100]".
model::Settings settings_with(const model::Kind& kind, const std::string& changes);

/// From text such as "killed>=2 and miss==0", with every name as the kind spells it.
model::Expression expression_of(const model::Kind& kind, const std::string& text);
model::Expression given_of(const model::Kind& kind, const std::string& text);

/// The value of a parameter that is a whole number.
int whole(const model::Settings& settings, const std::string& name);

}  // namespace killdice::testing
