#include "games/town.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <string>
#include <utility>

#include "model/errors.hpp"

namespace killdice::games {
namespace {

constexpr int kUnreached = -1;

bool contains(const std::vector<int>& houses, int house) {
  return std::find(houses.begin(), houses.end(), house) != houses.end();
}

void check_exists(const Town& town, int house, const std::string& named_by) {
  if (house <= town.houses) return;
  throw model::Conflict(
      fmt::format("{} names house {}, but town.houses = {}; change it or raise town.houses",
                  named_by, house, town.houses));
}

std::vector<std::vector<int>> join_houses(const Town& town) {
  std::vector<std::vector<int>> neighbours(town.houses);
  for (const auto [from, to] : town.links) {
    if (std::max(from, to) > town.houses || from == to) {
      const std::string link = fmt::format("the link [{},{}] in town.links", from, to);
      check_exists(town, std::max(from, to), link);
      throw model::Conflict(
          fmt::format("{} joins house {} to itself; link two different houses", link, from));
    }
    if (contains(neighbours[from - 1], to - 1)) continue;
    neighbours[from - 1].push_back(to - 1);
    neighbours[to - 1].push_back(from - 1);
  }
  return neighbours;
}

std::vector<int> measure_distances(const TownMap& map) {
  std::vector<int> distance(map.neighbours.size(), kUnreached);
  distance[map.armory] = 0;
  std::vector<int> reached = {map.armory};
  for (std::size_t next = 0; next < reached.size(); ++next) {
    const int house = reached[next];
    for (const int neighbour : map.neighbours[house]) {
      if (distance[neighbour] != kUnreached) continue;
      distance[neighbour] = distance[house] + 1;
      reached.push_back(neighbour);
    }
  }
  const auto cut_off = std::find(distance.begin(), distance.end(), kUnreached);
  if (cut_off != distance.end()) {
    throw model::Conflict(
        fmt::format("house {} is cut off from the Armory (house {}); link it in town.links or "
                    "lower town.houses",
                    cut_off - distance.begin() + 1, map.armory + 1));
  }
  return distance;
}

std::vector<int> shortest_route(const Town& town, const TownMap& map) {
  std::vector<int> route = {town.entry - 1};
  while (route.back() != map.armory) route.push_back(map.neighbours[route.back()].front());
  return route;
}

std::vector<int> planned_route(const Town& town, const TownMap& map) {
  std::vector<int> route;
  for (const int house : town.plan.route) {
    check_exists(town, house, "plan.route");
    if (contains(route, house - 1)) {
      throw model::Conflict(
          fmt::format("plan.route visits house {} twice; name each house once", house));
    }
    if (!route.empty() && !contains(map.neighbours[route.back()], house - 1)) {
      throw model::Conflict(fmt::format(
          "plan.route steps from house {0} to house {1}, which are not linked; go round or add "
          "[{0},{1}] to town.links",
          route.back() + 1, house));
    }
    route.push_back(house - 1);
  }
  if (route.front() != town.entry - 1) {
    throw model::Conflict(
        fmt::format("plan.route starts at house {}, but town.entry = {}; make them agree",
                    route.front() + 1, town.entry));
  }
  if (route.back() != map.armory) {
    throw model::Conflict(
        fmt::format("plan.route ends at house {}, but town.armory = {}; make them agree",
                    route.back() + 1, town.armory));
  }
  return route;
}

}  // namespace

TownMap survey(const Town& town) {
  check_exists(town, town.entry, "town.entry");
  check_exists(town, town.armory, "town.armory");
  TownMap map;
  map.armory = town.armory - 1;
  map.neighbours = join_houses(town);
  map.distance = measure_distances(map);
  for (std::vector<int>& houses : map.neighbours) {
    std::sort(houses.begin(), houses.end(), [&](int a, int b) {
      return std::pair(map.distance[a], a) < std::pair(map.distance[b], b);
    });
  }
  map.route = town.plan.route.empty() ? shortest_route(town, map) : planned_route(town, map);
  return map;
}

}  // namespace killdice::games
