#include "support/draft.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "games/kinds.hpp"
#include "support/settings.hpp"

namespace killdice::testing {
namespace {

using model::Numbers;
using model::Rows;

bool has(const Draft& draft, const std::string& name) {
  return draft.settings.kind().find_parameter(name).has_value();
}

bool is_kept(const Draft& draft, const std::string& name) { return draft.kept.contains(name); }

int get(const Draft& draft, const std::string& name) { return whole(draft.settings, name); }

template <class List>
int length(const Draft& draft, const std::string& name) {
  return static_cast<int>(std::get<List>(draft.settings.get(name)).size());
}

void keep_at_least(Draft& draft, const std::string& name, int least) {
  draft.settings.set(name, std::max(get(draft, name), least));
  draft.kept.insert(name);
}

/// A value that is too large comes down to any that fits, so that the limit itself is not favoured.
void fit_under(Draft& draft, const std::string& name, int least, int most) {
  if (get(draft, name) > most) draft.settings.set(name, draft.between(least, most));
}

int divide_up(int a, int b) { return (a + b - 1) / b; }

std::vector<std::string> weapons_of(const std::string& group) {
  return {group + ".hmg", group + ".lmg", group + ".revolvers"};
}

void find_men_for_kept_weapons(Draft& draft, const std::string& group) {
  for (const std::string& weapon : weapons_of(group)) {
    if (!is_kept(draft, weapon) || get(draft, weapon) == 0) continue;
    keep_at_least(draft, "squad.men", divide_up(get(draft, weapon), games::kMostSquads));
    keep_at_least(draft, group + ".squads", divide_up(get(draft, weapon), get(draft, "squad.men")));
  }
}

void fit_weapons(Draft& draft, const std::string& group) {
  int unarmed = get(draft, group + ".squads") * get(draft, "squad.men");
  std::vector<std::string> weapons = weapons_of(group);
  std::stable_partition(weapons.begin(), weapons.end(),
                        [&](const std::string& weapon) { return is_kept(draft, weapon); });
  for (const std::string& weapon : weapons) {
    fit_under(draft, weapon, 0, unarmed);
    unarmed -= get(draft, weapon);
  }
}

void fit_hit_numbers(Draft& draft) {
  const auto hits = {"fire.attacker_hit", "fire.defender_hit"};
  for (const char* hit : hits) {
    if (is_kept(draft, hit)) keep_at_least(draft, "fire.sides", get(draft, hit));
  }
  for (const char* hit : hits) fit_under(draft, hit, 0, get(draft, "fire.sides"));
}

void find_houses_for_kept_map(Draft& draft) {
  for (const char* house : {"town.entry", "town.armory"}) {
    if (is_kept(draft, house)) keep_at_least(draft, "town.houses", get(draft, house));
  }
  if (is_kept(draft, "plan.route")) {
    keep_at_least(draft, "town.houses", length<Numbers>(draft, "plan.route"));
  }
  if (is_kept(draft, "town.links")) {
    const int most = std::min(length<Rows>(draft, "town.links") + 1, games::kMostHouses);
    draft.settings.set("town.houses", most);
    draft.kept.insert("town.houses");
  }
}

void fit_garrison(Draft& draft) {
  std::vector<std::string> factors = {"town.houses", "defender.walls", "defender.squads"};
  std::stable_partition(factors.begin(), factors.end(),
                        [&](const std::string& factor) { return is_kept(draft, factor); });
  int room = games::kMostDefenders;
  for (const std::string& factor : factors) {
    fit_under(draft, factor, 1, room);
    room /= get(draft, factor);
  }
}

/// All the houses in a random order, but for a route of `steps` houses at the front.
Numbers order_houses(Draft& draft, int steps) {
  Numbers houses(get(draft, "town.houses"));
  std::iota(houses.begin(), houses.end(), 1);
  for (int i = 1; i < std::ssize(houses); ++i) std::swap(houses[i], houses[draft.between(0, i)]);
  for (const auto& [name, place] : {std::pair("town.entry", 0), {"town.armory", steps - 1}}) {
    if (!is_kept(draft, name)) continue;
    std::swap(houses[place], *std::find(houses.begin(), houses.end(), get(draft, name)));
  }
  return houses;
}

/// Draws a path from the entry to the Armory, hangs the other houses on it, and adds more links.
void draw_map(Draft& draft) {
  const int count = get(draft, "town.houses");
  const int planned = std::min(length<Numbers>(draft, "plan.route"), count);
  const int steps = planned > 0 ? planned : draft.between(1, count);
  const Numbers houses = order_houses(draft, steps);
  Rows links;
  for (int i = 1; i < count; ++i) {
    links.push_back({houses[i < steps ? i - 1 : draft.between(0, i - 1)], houses[i]});
  }
  int wanted = length<Rows>(draft, "town.links");
  // With hundreds of links every house is next to the Armory.
  if (!is_kept(draft, "town.links")) wanted = draft.between(0, std::min(wanted, 3 * count));
  while (count > 1 && std::ssize(links) < wanted) {
    const int from = draft.between(0, count - 1);
    links.push_back({houses[from], houses[(from + draft.between(1, count - 1)) % count]});
  }
  draft.settings.set("town.links", links);
  draft.settings.set("town.entry", static_cast<int>(houses.front()));
  draft.settings.set("town.armory", static_cast<int>(houses[steps - 1]));
  draft.settings.set("plan.route", Numbers(houses.begin(), houses.begin() + planned));
}

void fit_town(Draft& draft) {
  find_houses_for_kept_map(draft);
  fit_garrison(draft);
  const model::Settings usual(draft.settings.kind());
  const auto map = {"town.houses", "town.links", "town.entry", "town.armory", "plan.route"};
  const auto moved = [&](const char* name) { return draft.settings.get(name) != usual.get(name); };
  if (std::any_of(map.begin(), map.end(), moved)) draw_map(draft);
}

void fit_burst_circles(Draft& draft) {
  for (const std::string calibre : {"light", "medium", "heavy"}) {
    const double inner = std::get<double>(draft.settings.get(calibre + ".inner"));
    const double outer = std::get<double>(draft.settings.get(calibre + ".outer"));
    if (inner <= outer) continue;
    if (!is_kept(draft, calibre + ".inner")) draft.settings.set(calibre + ".inner", outer);
    if (!is_kept(draft, calibre + ".outer")) draft.settings.set(calibre + ".outer", inner);
  }
}

bool reaches_a_man(const games::Ground& ground) {
  return std::any_of(ground.spots.begin(), ground.spots.end(), [&](games::Point spot) {
    return std::any_of(ground.men.begin(), ground.men.end(), [&](games::Point man) {
      return ground.zone(spot, man) != games::Zone::clear;
    });
  });
}

/// So many places, each on or near one of these points.
template <class Points>
Rows places_near(Draft& draft, const Points& points, std::size_t count, double radius) {
  constexpr double kFarthest = 1000;
  const auto near = [&](double centre) {
    return std::clamp(centre + radius * draft.between(-2, 2) / 2, -kFarthest, kFarthest);
  };
  Rows places;
  while (places.size() < count) {
    const games::Point point = points[draft.between(0, static_cast<int>(points.size()) - 1)];
    places.push_back({near(point.x), near(point.y)});
  }
  return places;
}

void bring_men_into_reach(Draft& draft) {
  const games::Ground ground =
      games::lay_out(std::get<games::Barrage>(games::rules_of(draft.settings.resolve())));
  if (reaches_a_man(ground)) return;
  const double radius = ground.outer_radius;
  if (draft.kept.begin()->starts_with("template.")) {
    draft.settings.set("target.positions",
                       places_near(draft, ground.spots, ground.men.size(), radius));
  } else {
    draft.settings.set("template.spots", places_near(draft, ground.men, games::kSpots, radius));
  }
}

}  // namespace

void repair(Draft& draft) {
  std::vector<std::string> groups = {"attacker", "support", "defender"};
  std::erase_if(groups, [&](const std::string& group) { return !has(draft, group + ".squads"); });
  for (const std::string& group : groups) find_men_for_kept_weapons(draft, group);
  if (has(draft, "town.houses")) fit_town(draft);
  for (const std::string& group : groups) fit_weapons(draft, group);
  if (has(draft, "fire.sides")) fit_hit_numbers(draft);
  if (has(draft, "mortar.calibre")) {
    fit_burst_circles(draft);
    bring_men_into_reach(draft);
  }
}

}  // namespace killdice::testing
