#pragma once

#include <string>

#include "support/game_composer.hpp"

namespace killdice::testing {

/// The tables and the small functions that these rules use, directly or through one another, and no
/// others. Those of `game_records` are among them.
std::string game_fixtures(const std::string& rules, GameComposer& composer);

/// The same rules, with each real die replaced by a call of `throw` or `lucky`.
std::string with_scripted_dice(std::string text);

}  // namespace killdice::testing
