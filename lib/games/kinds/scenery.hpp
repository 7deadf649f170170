#pragma once

#include <string>

#include "games/ground.hpp"

namespace killdice::games {

/// The JSON object `{"ground": ...}`: the template's spots, the burst circles and the cover.
std::string scenery_of(const Ground& ground);

}  // namespace killdice::games
