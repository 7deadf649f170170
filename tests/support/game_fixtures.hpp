#pragma once

#include <string>

#include "support/game_composer.hpp"

namespace killdice::testing {

/// The tables, the fields and the small functions that these rules use, directly or through one
/// another, and no others. Among them are `new_game(luck)`, which makes the state `g`, and the
/// checksums `armies(g)` and `board(g)`, which between them read all of it.
std::string game_fixtures(const std::string& rules, GameComposer& composer);

}  // namespace killdice::testing
