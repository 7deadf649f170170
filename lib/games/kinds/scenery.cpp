#include "games/kinds/scenery.hpp"

#include <nlohmann/json.hpp>

namespace killdice::games {

using Json = nlohmann::ordered_json;

std::string scenery_of(const Ground& ground) {
  Json all = {{"spots", Json::array()},
              {"inner", ground.inner_radius},
              {"outer", ground.outer_radius},
              {"circles", Json::array()},
              {"rectangles", Json::array()}};
  for (int spot = 0; spot < kSpots; ++spot) {
    all["spots"].push_back(
        {{"total", kLowestTotal + spot},
         {"x", ground.spots[spot].x},
         {"y", ground.spots[spot].y},
         {"probability", static_cast<double>(ground.ways[spot]) / ground.total_ways()}});
  }
  for (const Circle& circle : ground.circles) {
    all["circles"].push_back({circle.centre.x, circle.centre.y, circle.radius});
  }
  for (const Rectangle& box : ground.rectangles) {
    all["rectangles"].push_back({box.centre.x, box.centre.y, box.width, box.depth});
  }
  return Json{{"ground", all}}.dump();
}

std::string scenery_of(const Town& town) {
  const TownMap map = survey(town);
  Json all = {{"houses", Json::array()},
              {"links", Json::array()},
              {"entry", town.entry},
              {"armory", town.armory},
              {"route", Json::array()}};
  for (int house = 0; house < town.houses; ++house) {
    all["houses"].push_back({{"house", house + 1},
                             {"distance", map.distance[house]},
                             {"squads", town.manned_rooms * town.defender.squads}});
  }
  for (const Link& link : town.links) all["links"].push_back({link.from, link.to});
  for (const int house : map.route) all["route"].push_back(house + 1);
  return Json{{"town", all}}.dump();
}

}  // namespace killdice::games
