#pragma once

#include <nlohmann/json.hpp>

#include "service/scenery/scenery.hpp"

// Each takes its piece of the JSON that lib/games/kinds/scenery.hpp describes.
namespace killdice::service {

/// A barrage's table from above, to scale.
Chart ground_chart(const nlohmann::json& ground, const SceneryCell& cell);

/// A town's houses in ranks by their distance from the Armory, and the attacker's route.
Chart town_chart(const nlohmann::json& town, const SceneryCell& cell);

}  // namespace killdice::service
