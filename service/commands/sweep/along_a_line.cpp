#include <algorithm>
#include <utility>

#include "service/commands/sweep/distribution_charts.hpp"
#include "service/commands/sweep/mean_charts.hpp"
#include "service/commands/sweep/parts.hpp"
#include "service/wording/steps.hpp"
#include "service/wording/terms.hpp"

namespace killdice::service {
namespace {

constexpr std::size_t kMostStacks = 21;
constexpr std::size_t kMostRidges = 12;
constexpr std::size_t kCurvesAcross = 3;

class Line {
 public:
  Line(const Swept& swept, const Style& style)
      : means_(swept.means()),
        metrics_(swept.results().metrics),
        style_(style),
        along_(means_.layout().axes()[0]),
        steps_(steps_on_the_line(means_)),
        stacks_(rows_to_show(kMostStacks)),
        ridges_(rows_to_show(kMostRidges)),
        // A yes/no metric has no shape to show, so counts stand in for it.
        shifting_(means_.metric().is_yes_no() ? chief_counts(metrics_)
                                              : std::vector{&swept.results().metric()}),
        spreads_(swept.read(cells_at(ridges_), shifting_)) {
    std::vector<std::size_t> steps = steps_;
    steps.insert(steps.end(), stacks_.begin(), stacks_.end());
    summaries_ = swept.read(cells_at(steps), {});
  }

  /// A bar for each step, divided among the ways that a fight can end.
  std::vector<Chart> endings() const {
    Bars bars{means_.layout().step_axis(along_, stacks_), {"", true, 0, 1}, {}, true};
    for (const model::Metric& metric : metrics_) {
      if (metric.type == model::MetricType::ending)
        bars.series.push_back({style_.label(metric), points_of(metric, stacks_)});
    }
    if (bars.series.empty()) return {};
    Chart chart{.name = kEndings,
                .title = "How the fights end",
                .panels = {{std::move(bars)}},
                .footnote = means_.chance_margin_note(),
                .caption =
                    "Each bar is all the fights of one cell, divided by their ending, in "
                    "percent." +
                    thinning_note(stacks_.size(), along_.steps.size())};
    if (stacks_.size() == along_.steps.size()) add_key_to_gaps(means_, chart);
    return {std::move(chart)};
  }

  std::vector<Chart> shifts() const {
    std::vector<Chart> charts;
    for (const model::Metric* metric : shifting_) {
      std::vector<const MetricInCell*> rows;
      for (const std::size_t cell : cells_at(ridges_))
        rows.push_back(spreads_.contains(cell) ? &spreads_.at(cell).at(metric->name) : nullptr);
      Chart chart = shift_chart(*metric, means_.layout().step_axis(along_, ridges_), rows, style_);
      chart.caption += thinning_note(ridges_.size(), along_.steps.size());
      chart.footnote = means_.chance_margin_note();
      if (ridges_.size() == along_.steps.size()) add_key_to_gaps(means_, chart);
      charts.push_back(std::move(chart));
    }
    return charts;
  }

  std::vector<Chart> other_curves() const {
    Chart chart{
        .name = "other-curves",
        .title = "Everything else, by " + in_running_text(along_.heading),
        .across = kCurvesAcross,
        .caption = "The chance or the average of each other metric, each on a scale of its own.",
        .folded = true};
    for (const model::Metric& metric : metrics_) {
      if (metric.name == means_.metric().name || metric.type == model::MetricType::ending) continue;
      std::vector<Point> points = points_of(metric, steps_);
      const auto is_something = [](const Point& point) {
        return point.value < 0 || point.value > 0;
      };
      if (std::none_of(points.begin(), points.end(), is_something)) continue;
      ValueAxis axis = axis_for(metric, points);
      chart.panels.push_back(line_panel(means_.layout().step_axis(along_, steps_, false),
                                        std::move(axis), std::move(points)));
      chart.panels.back().title = style_.heading(metric);
    }
    if (chart.panels.empty()) return {};
    add_key_to_gaps(means_, chart);
    return {std::move(chart)};
  }

 private:
  /// Every step if there is room; otherwise skipped ones give way to those that ran.
  std::vector<std::size_t> rows_to_show(std::size_t most) const {
    std::vector<std::size_t> steps;
    for (std::size_t step = 0; step < along_.steps.size(); ++step) {
      if (along_.steps.size() <= most || means_.estimate(means_.order()[step]))
        steps.push_back(step);
    }
    std::vector<std::size_t> kept = spread_out(steps.size(), most);
    for (std::size_t& step : kept) step = steps[step];
    return kept;
  }

  std::vector<std::size_t> cells_at(std::vector<std::size_t> steps) const {
    for (std::size_t& step : steps) step = means_.order()[step];
    return steps;
  }

  std::vector<Point> points_of(const model::Metric& metric,
                               const std::vector<std::size_t>& steps) const {
    std::vector<Point> points;
    for (const std::size_t cell : cells_at(steps)) {
      points.push_back(
          summaries_.contains(cell)
              ? point_of(summaries_.at(cell).at(metric.name).estimate, metric.is_yes_no())
              : means_.point(cell));
    }
    return points;
  }

  const CellMeans& means_;
  const std::vector<model::Metric>& metrics_;
  const Style& style_;
  const SweepLayout::Axis& along_;
  /// The steps that have a point on a curve, a stacked bar, and a histogram.
  std::vector<std::size_t> steps_;
  std::vector<std::size_t> stacks_;
  std::vector<std::size_t> ridges_;
  std::vector<const model::Metric*> shifting_;
  Swept::Figures spreads_;
  Swept::Figures summaries_;
};

}  // namespace

std::vector<std::vector<Chart>> charts_along_a_line(const Swept& swept, const Style& style,
                                                    std::vector<Chart> scenery) {
  const Line line(swept, style);
  std::vector<std::vector<Chart>> groups = {mean_charts(swept.means(), style), line.endings(),
                                            std::move(scenery), line.shifts(), line.other_curves()};
  if (!swept.means().metric().is_yes_no()) std::swap(groups[1], groups[3]);
  return groups;
}

}  // namespace killdice::service
