#include "service/wording/pair_map.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "service/wording/extent.hpp"
#include "service/wording/findings.hpp"
#include "service/wording/scale.hpp"
#include "service/wording/terms.hpp"

namespace killdice::service {

PairMap::PairMap(model::Metric metric, StepAxis ours, StepAxis theirs)
    : metric_(std::move(metric)), squares_{std::move(ours), std::move(theirs)} {
  for (std::vector<Step>* steps : {&squares_.down.steps, &squares_.across.steps}) {
    is_cut_ |= steps->size() > kMostDrawnChoices;
    steps->resize(std::min(steps->size(), kMostDrawnChoices));
  }
  const std::size_t count = squares_.down.steps.size() * squares_.across.steps.size();
  squares_.values.assign(count, kNone);
  squares_.briefs.resize(count);
  squares_.texts.assign(count, "not played");
}

void PairMap::add(const std::string& ours, const std::string& theirs,
                  const analysis::Estimate& found) {
  const auto place = [](const std::vector<Step>& steps, const std::string& text) -> std::size_t {
    const auto is_it = [&](const Step& step) { return step.text == text; };
    return std::find_if(steps.begin(), steps.end(), is_it) - steps.begin();
  };
  const std::size_t row = place(squares_.down.steps, ours);
  const std::size_t column = place(squares_.across.steps, theirs);
  const std::size_t width = squares_.across.steps.size();
  if (row == squares_.down.steps.size() || column == width || !found.exists()) return;
  const Point point = point_of(found, metric_.is_yes_no());
  squares_.values[row * width + column] = point.value;
  squares_.briefs[row * width + column] = point.brief;
  squares_.texts[row * width + column] = point.text;
  if (found.interval)
    widest_margin_ = std::max(widest_margin_, found.interval->longer_arm(found.mean));
}

Chart PairMap::chart(const std::string& name, const std::string& caption,
                     const Style& style) const {
  const bool yes_no = metric_.is_yes_no();
  Extent extent;
  for (const double value : squares_.values) extent.add({value});
  const bool diverges = spans_every_chance(metric_, extent.high());
  HeatMap map{squares_, {style.mean_heading(metric_), yes_no, extent.low(), extent.high()}};
  if (diverges) map = {squares_, {map.axis.heading, true, 0, 1}, 0.5};
  const Scale scale(yes_no, 1);
  return {.name = name,
          .title = style.label(metric_) + ", for each pair",
          .panels = {{std::move(map)}},
          .footnote = widest_margin_ > 0
                          ? "Each to within " + scale.margin(widest_margin_) + scale.unit()
                          : "",
          .caption = spaced(
              {diverges ? "The colour turns at an even chance." : "Deeper colour is more.", caption,
               is_cut_ ? fmt::format("It shows the first {} by {}; {}.csv has them all.",
                                     squares_.down.steps.size(), squares_.across.steps.size(), name)
                       : ""})};
}

}  // namespace killdice::service
