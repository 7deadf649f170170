#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <set>
#include <utility>

#include "service/scenery/maps.hpp"
#include "service/wording/numbers.hpp"
#include "service/wording/terms.hpp"

namespace killdice::service {
namespace {

/// The map's units are such that its houses span this width at most.
constexpr double kTownWidth = 6;
constexpr double kWidestGap = 2.2;
constexpr double kRankGap = 0.72;
constexpr double kDeepestTown = 6.5;
constexpr double kLargestHouse = 0.46;
constexpr double kSmallestHouseWithSquads = 0.33;
/// A long way to the Armory turns back on itself after so many ranks.
constexpr std::size_t kMostRanksAcross = 10;
/// A link within a rank bows out by this much, to go round the houses between.
constexpr double kBow = 0.38;

/// The farthest rank is on the left, so the attack goes as a line is read. Many ranks are laid out
/// in bands, to and fro.
class TownPlan {
 public:
  explicit TownPlan(const nlohmann::json& houses) {
    std::map<int, std::vector<int>, std::greater<>> by_distance;
    for (const nlohmann::json& house : houses)
      by_distance[house.at("distance").get<int>()].push_back(house.at("house").get<int>());
    const std::size_t across = std::clamp<std::size_t>(by_distance.size(), 2, kMostRanksAcross);
    std::vector<double> rows_by_band;
    double rows = 0;
    std::size_t index = 0;
    for (const auto& [distance, rank] : by_distance) {
      if (index++ % across == 0) rows_by_band.push_back(0);
      rows_by_band.back() = std::max(rows_by_band.back(), static_cast<double>(rank.size()));
    }
    for (const double own : rows_by_band) rows += own;
    const double gap_x = std::min(kWidestGap, kTownWidth / static_cast<double>(across - 1));
    const double gap_y = std::min(kRankGap, kDeepestTown / rows);
    house_size_ = std::min(kLargestHouse, 0.7 * std::min(gap_x, gap_y));
    depth_ = rows * gap_y;

    double top = depth_;
    index = 0;
    for (const auto& [distance, rank] : by_distance) {
      const std::size_t band = index / across;
      const double column =
          static_cast<double>(index % across) - static_cast<double>(across - 1) / 2;
      // A short rank is spread over its band, so that links seldom run through a house.
      const double band_depth = rows_by_band[band] * gap_y;
      const double gap = band_depth / static_cast<double>(rank.size());
      double y = top + gap / 2;
      for (const int house : rank)
        places_[house] = {(band % 2 == 0 ? gap_x : -gap_x) * column, y -= gap};
      if (++index % across == 0) top -= band_depth;
    }
  }

  double depth() const { return depth_; }
  double house_size() const { return house_size_; }

  Shape house(int number, Tone tone) const {
    const auto [x, y] = place_of(number);
    return {Shape::Form::rectangle, tone, x, y, house_size_, house_size_};
  }

  /// An arrow stops short of both houses.
  Shape link(int from, int to, Shape::Form form, Tone tone) const {
    const std::pair<double, double> start = place_of(from);
    const std::pair<double, double> end = place_of(to);
    const auto is_between = [&](const auto& other) {
      const auto [x, y] = other.second;
      return x == start.first && x == end.first && (y - start.second) * (y - end.second) < 0;
    };
    const double width = end.first - start.first;
    const double depth = end.second - start.second;
    const double longer = std::max({std::abs(width), std::abs(depth), house_size_});
    const double cut = form == Shape::Form::arrow ? 0.55 * house_size_ / longer : 0;
    const bool is_blocked = std::any_of(places_.begin(), places_.end(), is_between);
    return {form,
            tone,
            start.first + cut * width,
            start.second + cut * depth,
            (1 - 2 * cut) * width,
            (1 - 2 * cut) * depth,
            is_blocked ? std::copysign(kBow, -depth) : 0};
  }

 private:
  std::pair<double, double> place_of(int house) const {
    if (!places_.contains(house)) throw DamagedResults("its manifest's town lacks a house");
    return places_.at(house);
  }

  std::map<int, std::pair<double, double>> places_;
  double house_size_ = 0;
  double depth_ = 0;
};

}  // namespace

Chart town_chart(const nlohmann::json& town, const SceneryCell& cell) {
  constexpr double kMargin = 0.5;
  const TownPlan plan(town.at("houses"));
  const auto entry = town.at("entry").get<int>();
  const auto armory = town.at("armory").get<int>();
  const bool has_squads = plan.house_size() >= kSmallestHouseWithSquads;
  Map map{{"", false, -kTownWidth / 2 - kMargin, kTownWidth / 2 + kMargin, true},
          {"", false, -kMargin / 5, plan.depth() + kMargin / 5, true}};

  std::set<std::pair<int, int>> links;
  for (const nlohmann::json& link : town.at("links"))
    links.insert(std::minmax({link.at(0).get<int>(), link.at(1).get<int>()}));
  for (const auto& [from, to] : links)
    map.shapes.push_back(plan.link(from, to, Shape::Form::line, Tone::faint));
  const auto route = town.at("route").get<std::vector<int>>();
  for (std::size_t step = 1; step < route.size(); ++step) {
    map.shapes.push_back(plan.link(route[step - 1], route[step], Shape::Form::arrow, Tone::route));
    map.shapes.back().text =
        fmt::format("The attack goes from house {} to house {}", route[step - 1], route[step]);
  }
  for (const nlohmann::json& house : town.at("houses")) {
    const auto number = house.at("house").get<int>();
    const auto squads = house.at("squads").get<std::uint64_t>();
    Shape shape = plan.house(number, number == armory  ? Tone::other
                                     : number == entry ? Tone::band
                                                       : Tone::faint);
    shape.brief = has_squads ? fmt::format("{}\n×{}", number, squads) : std::to_string(number);
    shape.text = fmt::format("House {}: {}", number, grouped_count(squads, "squad"));
    map.shapes.push_back(std::move(shape));
  }
  return {

      .title = "The town",
      .panels = {{std::move(map)}},
      .keys = {{Tone::band, fmt::format("Entry: house {}", entry)},
               {Tone::other, fmt::format("Armory: house {}", armory)},
               {Tone::route, "The attacker's route"}},
      .caption = spaced(
          {"Lines join adjacent houses; it is not to scale.",
           has_squads ? "After × are the squads that defend each." : "",
           cell.words.empty() ? "" : "It is the town of the first cell (" + cell.words + ")."})};
}

}  // namespace killdice::service
