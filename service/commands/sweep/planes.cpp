#include "service/commands/sweep/planes.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "service/commands/sweep/fairness.hpp"
#include "service/wording/numbers.hpp"
#include "service/wording/scale.hpp"
#include "service/wording/steps.hpp"

namespace killdice::service {
namespace {

/// Nobody points at one of more cells than this, so they need no words or settings of their own.
constexpr std::size_t kMostToldCells = 10'000;

}  // namespace

std::vector<const SweepLayout::Axis*> every_axis(const SweepLayout& layout) {
  std::vector<const SweepLayout::Axis*> axes;
  for (const SweepLayout::Axis& axis : layout.axes()) axes.push_back(&axis);
  return axes;
}

Planes::Planes(const CellMeans& means, std::vector<const SweepLayout::Axis*> axes, Digits digits)
    : means_(means),
      axes_(std::move(axes)),
      digits_(digits),
      is_averaged_(axes_.size() < means.layout().axes().size()),
      all_are_whole_(!means.metric().is_yes_no() && !is_averaged_) {
  for (std::size_t role = 2; role < axes_.size(); ++role) count_ *= steps_of(role);
  averages_.resize(down() * across() * count_);
  std::vector<double> counts(averages_.size());
  for (std::size_t position = 0; position < means.order().size(); ++position) {
    const auto& found = means.estimate(means.order()[position]);
    if (!found) continue;
    std::size_t square = 0;
    for (const SweepLayout::Axis* axis : axes_)
      square = square * axis->steps.size() + axis->step_at(position);
    averages_[square] += found->mean;
    ++counts[square];
    all_are_whole_ = all_are_whole_ && is_whole(*found);
  }
  for (std::size_t square = 0; square < counts.size(); ++square)
    averages_[square] = counts[square] > 0 ? averages_[square] / counts[square] : kNone;
}

std::vector<std::size_t> Planes::steps_to(std::size_t plane) const {
  std::vector<std::size_t> steps;
  for (std::size_t role = axes_.size(); role-- > 2; plane /= steps_of(role))
    steps.insert(steps.begin(), plane % steps_of(role));
  return steps;
}

std::string Planes::title(std::size_t plane) const {
  std::string text;
  std::size_t role = 2;
  for (const std::size_t step : steps_to(plane))
    text += (text.empty() ? "" : "\n") + means_.layout().describe(*axes_[role++], step);
  return text;
}

int Planes::fine_decimals() const { return std::min(1, percent_decimals(means_.fewest_trials())); }

std::string Planes::fine_margin_note() const {
  const std::optional<double> margin = means_.summary().widest_margin();
  if (!means_.fewest_trials() || margin.value_or(0) <= 0) return {};
  const Scale scale(means_.metric().is_yes_no(), fine_decimals());
  return "Each is right to within " + scale.margin(*margin) + scale.unit() + ".";
}

std::string Planes::brief_of(double mean) const {
  const bool yes_no = means_.metric().is_yes_no();
  if (std::isnan(mean)) return digits_ == Digits::few ? "–" : "-";
  if (all_are_whole_) return decimal_text(mean, 0);
  if (digits_ == Digits::few) return card_text(mean, yes_no);
  const int decimals = fine_decimals();
  if (!yes_no) return decimal_text(mean, decimals + 1);
  // Trials cannot show that something is impossible, or certain.
  if (means_.fewest_trials())
    mean = std::clamp(mean, std::nextafter(0.0, 1.0), std::nextafter(1.0, 0.0));
  return percent_text(mean, decimals);
}

Squares Planes::squares(std::size_t plane, std::size_t most_steps) const {
  const SweepLayout& layout = means_.layout();
  const bool is_told = !is_averaged_ && means_.grid().size() <= kMostToldCells;
  const std::vector<std::size_t> rows = spread_out(down(), most_steps);
  const std::vector<std::size_t> columns = spread_out(across(), most_steps);
  const auto axis_of = [&](std::size_t role, const std::vector<std::size_t>& steps) {
    return role < axes_.size() ? layout.step_axis(*axes_[role], steps, is_told)
                               : StepAxis{"", {Step{}}};
  };
  const auto stride_of = [&](std::size_t role) {
    return role < axes_.size() ? axes_[role]->stride : 0;
  };
  Squares squares{axis_of(0, rows), axis_of(1, columns)};
  std::size_t corner = 0;
  std::size_t role = 2;
  for (const std::size_t step : steps_to(plane)) {
    corner += step * stride_of(role);
    if (is_told) squares.set.merge(layout.setting(*axes_[role], step));
    ++role;
  }
  for (const std::size_t row : rows) {
    for (const std::size_t column : columns) {
      const double mean = averages_[(row * across() + column) * count_ + plane];
      if (means_.summary().can_be_fair() && is_fair(mean))
        squares.fair.push_back(squares.values.size());
      squares.values.push_back(mean);
      squares.briefs.push_back(brief_of(mean));
      if (!is_told) continue;
      const std::size_t position = corner + row * stride_of(0) + column * stride_of(1);
      squares.texts.push_back(means_.point(means_.order()[position]).text);
    }
  }
  return squares;
}

}  // namespace killdice::service
