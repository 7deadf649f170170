#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "service/scenery/maps.hpp"
#include "service/wording/numbers.hpp"

namespace killdice::service {
namespace {

using Form = Shape::Form;
using Shapes = std::vector<Shape>;

constexpr double kFarAway = std::numeric_limits<double>::infinity();
/// These are shares of a view's width: its least and greatest depth, and the size of a man or a
/// spot.
constexpr double kShallowest = 0.21;
constexpr double kDeepest = 0.74;
constexpr double kDeepestCloseUp = 0.52;
constexpr double kSmallestMark = 0.0056;
constexpr double kLargestMark = 0.052;
/// When the whole table is this many times the size of the beaten area, that gets a close-up.
constexpr double kCloseUpRatio = 2.5;
/// The places of the two scales of colour.
constexpr std::size_t kLikelihood = 0;
constexpr std::size_t kDanger = 1;

/// The part of the table that a panel shows.
struct View {
  double x = 0;
  double y = 0;
  double width = 0;
  double depth = 0;
};

View view_around(std::initializer_list<const Shapes*> groups, double deepest) {
  double left = kFarAway;
  double right = -kFarAway;
  double near = kFarAway;
  double far = -kFarAway;
  for (const Shapes* shapes : groups) {
    for (const Shape& shape : *shapes) {
      left = std::min(left, shape.x - shape.width / 2);
      right = std::max(right, shape.x + shape.width / 2);
      near = std::min(near, shape.y - shape.depth / 2);
      far = std::max(far, shape.y + shape.depth / 2);
    }
  }
  const double spare = std::max(1.0, std::max(right - left, far - near) / 10);
  const double depth = far - near + spare;
  const double width = std::max(right - left + spare, depth / deepest);
  return {(left + right) / 2, (near + far) / 2, width, std::max(depth, width * kShallowest)};
}

/// As large as keeps the marks apart, within what suits the view.
double mark_size(const Shapes& marks, const View& view) {
  constexpr double kShareOfTheGap = 0.8;
  double closest = kFarAway;
  for (const Shape& a : marks) {
    for (const Shape& b : marks) {
      if (const double gap = std::hypot(a.x - b.x, a.y - b.y); gap > 0)
        closest = std::min(closest, gap);
    }
  }
  return std::clamp(kShareOfTheGap * closest, kSmallestMark * view.width,
                    kLargestMark * view.width);
}

/// Totals that share a spot are drawn as one.
Shapes spots_of(const nlohmann::json& ground) {
  Shapes spots;
  for (const nlohmann::json& spot : ground.at("spots")) {
    const Shape own{.form = Form::circle,
                    .tone = Tone::plain,
                    .x = spot.at("x").get<double>(),
                    .y = spot.at("y").get<double>(),
                    .value = spot.at("probability").get<double>(),
                    .shading = kLikelihood,
                    .brief = spot.at("total").dump()};
    const auto same = std::find_if(spots.begin(), spots.end(), [&](const Shape& other) {
      return other.x == own.x && other.y == own.y;
    });
    if (same == spots.end()) {
      spots.push_back(own);
      continue;
    }
    same->value += own.value;
    if (!same->brief.ends_with('+')) same->brief += '+';
  }
  if (spots.empty()) throw DamagedResults("its manifest's template has no spots");
  for (Shape& spot : spots)
    spot.text = fmt::format("Spot {}: {} of the bombs", spot.brief, percent_text(spot.value, 1));
  return spots;
}

Shapes men_of(const std::vector<Item>& items) {
  Shapes men;
  for (const Item& item : items) {
    men.push_back({.form = Form::rectangle,
                   .tone = Tone::bad,
                   .x = item.known.at(0),
                   .y = item.known.at(1),
                   .value = item.chance.mean,
                   .shading = kDanger,
                   .brief = card_text(item.chance.mean, true),
                   .text = fmt::format("Man {}: {}", men.size() + 1,
                                       column_figure_of(item.chance, true).text())});
  }
  return men;
}

Shapes cover_of(const nlohmann::json& ground) {
  Shapes cover;
  for (const nlohmann::json& wood : ground.at("circles")) {
    const double across = 2 * wood.at(2).get<double>();
    cover.push_back({Form::circle, Tone::cover, wood.at(0), wood.at(1), across, across});
  }
  for (const nlohmann::json& box : ground.at("rectangles"))
    cover.push_back({Form::rectangle, Tone::cover, box.at(0), box.at(1), box.at(2), box.at(3)});
  return cover;
}

class Tabletop {
 public:
  Tabletop(const nlohmann::json& ground, const std::vector<Item>& items)
      : spots_(spots_of(ground)), men_(men_of(items)), cover_(cover_of(ground)) {
    const Shape& likeliest =
        *std::max_element(spots_.begin(), spots_.end(),
                          [](const Shape& a, const Shape& b) { return a.value < b.value; });
    likeliest_ = likeliest.value;
    for (const auto& [name, tone] : {std::pair("inner", Tone::strong), {"outer", Tone::dashed}}) {
      const double across = 2 * ground.at(name).get<double>();
      bursts_.push_back({Form::circle, tone, likeliest.x, likeliest.y, across, across});
    }
  }

  std::vector<Panel> panels() const {
    const View whole = view_around({&spots_, &bursts_, &men_, &cover_}, kDeepest);
    const View close = view_around({&spots_, &bursts_}, kDeepestCloseUp);
    std::vector<Panel> all = {{map_of(whole, true)}};
    if (whole.width <= kCloseUpRatio * close.width && !men_hide_spots(whole)) return all;
    const bool has_men = !men_hide_spots(close);
    all.push_back(
        {map_of(close, has_men), has_men ? "The template, close up" : "The template alone"});
    return all;
  }

  std::vector<Key> keys() const {
    std::vector<Key> all = {
        {Tone::guide, "Aim point"},
        {Tone::strong, fmt::format("Inner burst, {:g}″", bursts_[0].width / 2)},
        {Tone::dashed, fmt::format("Outer burst, {:g}″", bursts_[1].width / 2)}};
    if (!cover_.empty()) all.push_back({Tone::cover, "Cover"});
    return all;
  }

 private:
  bool men_hide_spots(const View& view) const {
    const double reach = (mark_size(men_, view) + mark_size(spots_, view)) / 2;
    return std::any_of(men_.begin(), men_.end(), [&](const Shape& man) {
      return std::any_of(spots_.begin(), spots_.end(), [&](const Shape& spot) {
        return std::max(std::abs(man.x - spot.x), std::abs(man.y - spot.y)) < reach;
      });
    });
  }

  Map map_of(const View& view, bool has_men) const {
    Map map{{"Inches across the line of fire; the mortar is below", false, view.x - view.width / 2,
             view.x + view.width / 2},
            {"Inches long or short", false, view.y - view.depth / 2, view.y + view.depth / 2},
            cover_,
            {{"Circles: chance that a bomb lands there", likeliest_},
             {"Squares: chance that the man is killed", 1, Tone::bad}}};
    map.shapes.insert(map.shapes.end(), bursts_.begin(), bursts_.end());
    const auto add = [&](const Shapes& marks, double size) {
      for (Shape mark : marks) {
        mark.width = mark.depth = size;
        map.shapes.push_back(std::move(mark));
      }
    };
    add({{.form = Form::cross, .tone = Tone::guide, .text = "The aim point"}},
        3 * kSmallestMark * view.width);
    const double spot = mark_size(spots_, view);
    add(spots_,
        has_men && men_hide_spots(view) ? std::min(spot, 2 * kSmallestMark * view.width) : spot);
    if (has_men) add(men_, mark_size(men_, view));
    return map;
  }

  Shapes spots_;
  Shapes men_;
  Shapes cover_;
  Shapes bursts_;
  double likeliest_ = 0;
};

}  // namespace

Chart ground_chart(const nlohmann::json& ground, const SceneryCell& cell) {
  const Tabletop table(ground, cell.items);
  return {.title = "The table from above" + (cell.words.empty() ? "" : " (" + cell.words + ")"),
          .panels = table.panels(),
          .keys = table.keys(),
          .footnote = cell.margin_note,
          .caption =
              "To scale. Circles are the template's spots, numbered by the dice total, and "
              "the burst circles are drawn round the likeliest. Squares are the men, with "
              "the chance in 100 that the whole barrage kills each. The template is shown "
              "on the aim point, which is the cross; the men's chances allow for ranging "
              "that leaves it long or short."};
}

}  // namespace killdice::service
