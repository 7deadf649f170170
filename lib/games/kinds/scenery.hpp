#pragma once

#include <string>

#include "games/ground.hpp"
#include "games/town.hpp"

namespace killdice::games {

/// The JSON object `{"ground": ...}`: the template's spots, the burst circles and the cover.
std::string scenery_of(const Ground& ground);

/// The JSON object `{"town": ...}`: the houses, their links and the route, numbered from 1.
std::string scenery_of(const Town& town);

}  // namespace killdice::games
