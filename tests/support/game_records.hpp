#pragma once

#include <string>

#include "support/game_composer.hpp"

namespace killdice::testing {

/// The top-level list `CARDS`, from which units are made. `with_dice` puts a die on each card.
std::string game_cards(bool with_dice, GameComposer& composer);

/// The functions that make a game's records, with only the fields that these rules use:
/// `recruit(g, card)` for a unit, and `new_game(luck)` for the state `g`. With them come the
/// checksums `armies(g)` and `board(g)`, which read every such field. It is a phrase, yet to be
/// expanded.
std::string game_records(const std::string& rules, GameComposer& composer);

}  // namespace killdice::testing
