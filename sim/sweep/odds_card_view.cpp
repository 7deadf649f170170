#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "analysis/axes.hpp"
#include "model/wording.hpp"
#include "service/wording/numbers.hpp"
#include "sim/sweep/view.hpp"
#include "sim/terminal/table.hpp"

namespace killdice::sim {
namespace {

using service::percent_decimals;
using service::percent_text;

constexpr std::size_t kDown = 0;
constexpr std::size_t kAcross = 1;
constexpr std::size_t kMostStepColumns = 24;
constexpr double kSkipped = std::numeric_limits<double>::quiet_NaN();
/// A card is for reading at the table, so it has few decimals however many the trials.
constexpr int kMostPercentDecimals = 1;

class OddsCardView : public View {
 public:
  explicit OddsCardView(const SweepPlan& plan)
      : plan_(plan),
        yes_no_(plan.measure.describe(plan.kind()).is_yes_no()),
        means_(plan.grid.size(), kSkipped) {}

  std::string text_of(const CellRow& row) override {
    if (!row.has_figures()) return {};
    const analysis::Estimate estimate = estimate_to_show(row, plan_.interest(), yes_no_);
    means_[row.cell] = estimate.mean;
    decimals_ = std::min(decimals_, percent_decimals(estimate.trials));
    if (!estimate.trials || !estimate.interval) return {};
    widest_arm_ = std::max(widest_arm_, estimate.interval->longer_arm(estimate.mean));
    if (yes_no_) {  // trials cannot show that something is impossible, or certain
      means_[row.cell] =
          std::clamp(estimate.mean, std::nextafter(0.0, 1.0), std::nextafter(1.0, 0.0));
    }
    return {};
  }

  std::string closing() override {
    std::string text = title_text(plan_) + paragraph(caption());
    for (std::size_t card = 0; card < plan_.grid.stride(kAcross); ++card) {
      if (plan_.grid.axes().size() > 2) text += "\n" + paragraph(card_heading(card));
      for (std::size_t first = 0; first < steps(kAcross);) {
        const std::vector<Column> columns = panel_columns(card, first);
        text += "\n" + panel(card, columns, first);
        first += columns.size() - 1;
      }
    }
    const auto is_skipped = [](double mean) { return std::isnan(mean); };
    if (std::any_of(means_.begin(), means_.end(), is_skipped)) {
      text += fmt::format("\n  - is a skipped cell{}{}\n",
                          plan_.only.empty() ? "" : ", or one left out",
                          plan_.given() == nullptr ? "" : ", or one where no trial fits");
    }
    return text;
  }

 private:
  std::size_t steps(std::size_t axis) const { return plan_.grid.axes()[axis].steps(); }

  std::string axis_heading(std::size_t axis) const {
    return plan_.grid.axes()[axis].labels.empty() ? analysis::axis_name(plan_.grid, axis) : "label";
  }

  std::string step_heading(std::size_t axis, std::size_t step) const {
    const model::Axis& own = plan_.grid.axes()[axis];
    if (!own.labels.empty()) return shortened(harmless(own.labels[step]), kMostStepColumns);
    std::vector<std::string> values;
    for (std::size_t column = 0; column < own.parameters.size(); ++column) {
      values.push_back(model::to_text(plan_.grid.value(axis, step, column)));
    }
    std::string text = values.front();
    if (std::count(values.begin(), values.end(), text) < std::ssize(values)) {
      for (std::size_t i = 1; i < values.size(); ++i) text.append("/").append(values[i]);
    }
    return shortened(text, kMostStepColumns);
  }

  /// Cards count as the cells do that are first on both of the card's own axes.
  std::string card_heading(std::size_t card) const {
    std::vector<std::string> values;
    for (std::size_t axis = kAcross + 1; axis < plan_.grid.axes().size(); ++axis) {
      values.push_back(axis_heading(axis) + " = " +
                       step_heading(axis, plan_.grid.step(card, axis)));
    }
    return "For " + model::list_of(values, "and") + ":";
  }

  std::string caption() const {
    std::string text = measure_text(plan_) + (yes_no_ ? "" : ", on average");
    if (widest_arm_ <= 0) return text;
    const int decimals = yes_no_ ? decimals_ : decimals_ + 1;
    const double place = std::pow(10.0, -decimals);
    const double arm = std::ceil(widest_arm_ * (yes_no_ ? 100 : 1) / place) * place;
    return text + fmt::format(", each to within ±{:.{}f}", arm, decimals);
  }

  std::string entry(std::size_t card, std::size_t down, std::size_t across) const {
    const double mean =
        means_[down * plan_.grid.stride(kDown) + across * plan_.grid.stride(kAcross) + card];
    if (std::isnan(mean)) return "-";
    return yes_no_ ? percent_text(mean, decimals_) : fmt::format("{:.{}f}", mean, decimals_ + 1);
  }

  /// The side headings, and the columns from `first` on that fit the page beside them.
  std::vector<Column> panel_columns(std::size_t card, std::size_t first) const {
    Column side{axis_heading(kDown), Align::right};
    side.width = display_width(side.heading);
    for (std::size_t down = 0; down < steps(kDown); ++down) {
      side.width = std::max(side.width, display_width(step_heading(kDown, down)));
    }
    std::vector<Column> columns = {side};
    std::size_t used = side.gap + side.width;
    for (std::size_t across = first; across < steps(kAcross); ++across) {
      Column column{step_heading(kAcross, across), Align::right};
      column.width = display_width(column.heading);
      for (std::size_t down = 0; down < steps(kDown); ++down) {
        column.width = std::max(column.width, entry(card, down, across).size());
      }
      used += column.gap + column.width;
      if (used > kPageColumns && across > first) break;
      columns.push_back(column);
    }
    return columns;
  }

  std::string panel(std::size_t card, const std::vector<Column>& columns, std::size_t first) const {
    const TextTable table(columns);
    const std::size_t indent = columns[0].gap + columns[0].width + columns[1].gap;
    std::string text = paragraph(axis_heading(kAcross), indent) + table.heading();
    for (std::size_t down = 0; down < steps(kDown); ++down) {
      TextTable::Row row = {step_heading(kDown, down)};
      while (row.size() < columns.size()) row.push_back(entry(card, down, first + row.size() - 1));
      text += table.line(row);
    }
    return text;
  }

  const SweepPlan& plan_;
  bool yes_no_;
  std::vector<double> means_;
  double widest_arm_ = 0;
  int decimals_ = kMostPercentDecimals;
};

}  // namespace

std::unique_ptr<View> odds_card_view(const SweepPlan& plan) {
  return std::make_unique<OddsCardView>(plan);
}

}  // namespace killdice::sim
