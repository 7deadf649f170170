#include "service/commands/sweep/cell_means.hpp"

#include <algorithm>

#include "service/commands/sweep/fairness.hpp"
#include "service/wording/scale.hpp"

namespace killdice::service {

CellMeans::CellMeans(const analysis::Grid& grid, const std::vector<model::Metric>& metrics,
                     const model::Metric& interest, const Style& style)
    : grid_(grid),
      metric_(interest),
      summary_(grid, interest, can_be_fair(metrics, interest), style),
      order_(grid.size()),
      estimates_(grid.size()),
      gaps_(grid.size(), "") {
  for (std::size_t cell = 0; cell < grid.size(); ++cell) order_[layout().position(cell)] = cell;
}

void CellMeans::add(std::size_t cell, const analysis::Estimate& estimate) {
  estimates_[cell] = estimate;
  summary_.add(cell, estimate);
  first_cell_ = std::min(first_cell_.value_or(cell), cell);
  if (!fewest_trials_ || estimate.trials < fewest_trials_) fewest_trials_ = estimate.trials;
  most_trials_ = std::max(most_trials_, estimate.trials);
}

void CellMeans::add_gap(std::size_t cell, const char* why) {
  gaps_[cell] = why;
  has_gaps_ = true;
  are_all_gaps_skipped_ &= std::string_view(why) == "skipped";
}

Point CellMeans::point(std::size_t cell) const {
  const std::optional<analysis::Estimate>& found = estimates_[cell];
  return found ? point_of(*found, metric_.is_yes_no()) : Point{.text = gaps_[cell]};
}

std::string CellMeans::note_on(bool yes_no, std::optional<double> margin) const {
  if (!fewest_trials_) return {};
  if (!margin) return "One trial a cell gives no margin.";
  const Scale scale(yes_no, percent_decimals(fewest_trials_));
  return "The luck of the dice is " + scale.margin(*margin) + scale.unit() + " at most.";
}

std::string CellMeans::margin_note() const {
  return note_on(metric_.is_yes_no(), summary_.widest_margin());
}

// Wilson's arm is longest a little away from a half.
std::string CellMeans::chance_margin_note() const {
  constexpr std::uint64_t kTried = 100;
  const std::uint64_t trials = std::max<std::uint64_t>(1, fewest_trials_.value_or(1));
  double widest = 0;
  for (std::uint64_t part = 0; part <= kTried; ++part) {
    const std::uint64_t count = trials * part / kTried;
    const double chance = static_cast<double>(count) / static_cast<double>(trials);
    widest = std::max(widest, analysis::wilson_interval(count, trials).longer_arm(chance));
  }
  return note_on(true, widest);
}

}  // namespace killdice::service
