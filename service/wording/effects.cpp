#include "service/wording/effects.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "service/wording/extent.hpp"
#include "service/wording/steps.hpp"
#include "service/wording/terms.hpp"

namespace killdice::service {
namespace {

constexpr std::size_t kEffectsAcross = 3;
constexpr std::size_t kMostEffectWords = 12;
constexpr std::size_t kMostEffectNumbers = 401;

template <class Item>
void thin_to(std::vector<Item>& items, std::size_t most) {
  std::vector<Item> kept;
  for (const std::size_t place : spread_out(items.size(), most))
    kept.push_back(std::move(items[place]));
  items = std::move(kept);
}

}  // namespace

Chart effects_chart(const model::Metric& metric, std::vector<Curves> panels, std::string caption,
                    const Style& style) {
  Extent extent;
  for (Curves& panel : panels) {
    std::vector<Step>& steps = panel.steps.steps;
    const bool are_words = steps.empty() || std::isnan(steps.front().number);
    const std::size_t most = are_words ? kMostEffectWords : kMostEffectNumbers;
    thin_to(steps, most);
    extent.add({panel.axis.low, panel.axis.high});
    for (Series& series : panel.series) {
      thin_to(series.points, most);
      extent.add(series.points);
    }
  }
  // Four make a square.
  const std::size_t across = panels.size() == 4 ? 2 : std::min(kEffectsAcross, panels.size());
  Chart chart{.name = kEffectsFigure,
              .title = "Each parameter's average effect on " + in_quotes(style.label(metric)),
              .across = across,
              .caption = std::move(caption)};
  for (Curves& panel : panels) {
    panel.axis = extent.axis(style.mean_heading(metric), metric.is_yes_no());
    std::string title = std::exchange(panel.steps.heading, {});
    chart.panels.push_back({std::move(panel), std::move(title)});
  }
  return chart;
}

}  // namespace killdice::service
