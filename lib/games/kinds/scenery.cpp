#include "games/kinds/scenery.hpp"

#include <nlohmann/json.hpp>

namespace killdice::games {

std::string scenery_of(const Ground& ground) {
  using Json = nlohmann::ordered_json;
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

}  // namespace killdice::games
