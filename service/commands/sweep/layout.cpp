#include "service/commands/sweep/layout.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <optional>
#include <utility>

#include "model/display.hpp"
#include "model/wording.hpp"
#include "service/wording/terms.hpp"

namespace killdice::service {
namespace {

constexpr std::size_t kMostStepColumns = 60;

using model::number_in;

std::vector<std::uint32_t> first_steps(std::size_t count) {
  std::vector<std::uint32_t> steps(count);
  std::iota(steps.begin(), steps.end(), 0);
  return steps;
}

bool has_different_labels(const model::Axis& axis) {
  for (std::size_t step = 1; step < axis.labels.size(); ++step) {
    if (axis.labels[step] != axis.labels[0]) return true;
  }
  return false;
}

std::string with_slashes(const std::vector<std::string>& parts) {
  std::string text;
  for (const std::string& part : parts) text += (text.empty() ? "" : " / ") + part;
  return text;
}

}  // namespace

bool changes_along(const analysis::Grid& grid, std::size_t axis, std::size_t column) {
  const model::Value first = grid.value(axis, 0, column);
  for (std::size_t step = 1; step < grid.axes()[axis].steps(); ++step) {
    if (grid.value(axis, step, column) != first) return true;
  }
  return false;
}

SweepLayout::SweepLayout(const analysis::Grid& grid, const Style& style)
    : grid_(grid), style_(style), ranks_(grid.axes().size()) {
  for (std::size_t source = 0; source < grid.axes().size(); ++source) {
    const model::Axis& own = grid.axes()[source];
    ranks_[source].resize(own.steps());
    for (std::size_t column = 0; column < own.parameters.size(); ++column) {
      if (changes_along(grid, source, column)) continue;
      constants_[grid.base().kind().parameter(own.parameters[column]).name] =
          model::to_text(grid.value(source, 0, column));
    }
    if (own.steps() < 2 && !style.names) continue;
    const bool labelled = own.parameters.empty() || has_different_labels(own);
    const std::vector<std::size_t> columns = changing_columns(source);
    if (labelled || !add_crossed_axes(source, columns)) add_whole_axis(source, columns, labelled);
  }
  std::size_t stride = 1;
  for (auto axis = axes_.rbegin(); axis != axes_.rend(); ++axis) {
    axis->stride = std::exchange(stride, stride * axis->steps.size());
  }
}

/// All of them, if none changes.
std::vector<std::size_t> SweepLayout::changing_columns(std::size_t source) const {
  const model::Axis& own = grid_.axes()[source];
  std::vector<std::size_t> all(own.parameters.size());
  std::iota(all.begin(), all.end(), 0);
  std::vector<std::size_t> changing;
  for (const std::size_t column : all) {
    if (changes_along(grid_, source, column)) changing.push_back(column);
  }
  return changing.empty() ? all : changing;
}

bool SweepLayout::add_crossed_axes(std::size_t source, const std::vector<std::size_t>& columns) {
  if (columns.size() < 2) return false;
  const std::size_t count = ranks_[source].size();
  std::vector<std::uint32_t> ranks(count);
  std::vector<Axis> crossed;
  std::size_t combinations = 1;
  for (const std::size_t column : columns) {
    std::map<model::Value, std::uint32_t> indices;
    std::vector<std::uint32_t> steps;
    for (std::uint32_t step = 0; step < count; ++step) {
      if (indices.try_emplace(grid_.value(source, step, column)).second) steps.push_back(step);
      // Another column would at least double them.
      if (steps.size() * std::max<std::size_t>(combinations, 2) > count) return false;
    }
    combinations *= steps.size();
    Axis& axis = crossed.emplace_back(make_axis(source, {column}, std::move(steps)));
    axis.is_crossed = true;
    for (std::uint32_t index = 0; index < axis.steps.size(); ++index) {
      indices[grid_.value(source, axis.steps[index], column)] = index;
    }
    const auto values = static_cast<std::uint32_t>(axis.steps.size());
    for (std::size_t step = 0; step < count; ++step) {
      ranks[step] = ranks[step] * values + indices[grid_.value(source, step, column)];
    }
  }
  std::vector<bool> taken(count);
  for (const std::uint32_t rank : ranks) {
    if (taken[rank]) return false;
    taken[rank] = true;
  }
  ranks_[source] = std::move(ranks);
  axes_.insert(axes_.end(), crossed.begin(), crossed.end());
  return true;
}

void SweepLayout::add_whole_axis(std::size_t source, const std::vector<std::size_t>& columns,
                                 bool labelled) {
  std::vector<std::uint32_t> steps = first_steps(ranks_[source].size());
  axes_.push_back(labelled ? Axis{"Case", Axis::Sort::labels, source, {}, std::move(steps)}
                           : make_axis(source, columns, std::move(steps)));
  const std::vector<std::uint32_t>& order = axes_.back().steps;
  for (std::uint32_t rank = 0; rank < order.size(); ++rank) ranks_[source][order[rank]] = rank;
}

SweepLayout::Axis SweepLayout::make_axis(std::size_t source,
                                         const std::vector<std::size_t>& columns,
                                         std::vector<std::uint32_t> steps) const {
  std::vector<std::string> headings;
  bool alike = true;
  for (const std::size_t column : columns) {
    const std::size_t parameter = grid_.axes()[source].parameters[column];
    headings.push_back(style_.heading(grid_.base().kind().parameter(parameter)));
    const auto is_as_the_first = [&](std::uint32_t step) {
      return value_words(grid_.value(source, step, column)) ==
             value_words(grid_.value(source, step, columns[0]));
    };
    if (column != columns[0]) {
      alike = alike && std::all_of(steps.begin(), steps.end(), is_as_the_first);
    }
  }
  if (!alike) {
    return {with_slashes(headings), Axis::Sort::several, source, columns, std::move(steps)};
  }
  Axis axis{
      model::list_of(headings, "and"), Axis::Sort::values, source, {columns[0]}, std::move(steps)};
  put_numbers_in_order(axis);
  return axis;
}

void SweepLayout::put_numbers_in_order(Axis& axis) const {
  const auto number = [&](std::uint32_t step) {
    return number_in(grid_.value(axis.source, step, axis.columns[0]));
  };
  const auto is_number = [&](std::uint32_t step) { return number(step).has_value(); };
  const auto is_lower = [&](std::uint32_t a, std::uint32_t b) { return number(a) < number(b); };
  const auto is_same = [&](std::uint32_t a, std::uint32_t b) { return number(a) == number(b); };
  std::vector<std::uint32_t>& steps = axis.steps;
  if (!std::all_of(steps.begin(), steps.end(), is_number)) return;
  if (!std::is_sorted(steps.begin(), steps.end(), is_lower)) {
    std::sort(steps.begin(), steps.end(), is_lower);
  }
  if (std::adjacent_find(steps.begin(), steps.end(), is_same) == steps.end()) {
    axis.sort = Axis::Sort::numbers;
  } else {
    std::sort(steps.begin(), steps.end());  // back as they were given
  }
}

std::size_t SweepLayout::position(std::size_t cell) const {
  std::size_t position = 0;
  for (std::size_t source = 0; source < ranks_.size(); ++source) {
    position += ranks_[source][grid_.step(cell, source)] * grid_.stride(source);
  }
  return position;
}

std::string SweepLayout::step_text(const Axis& axis, std::size_t step) const {
  const std::size_t own = axis.steps[step];
  if (axis.sort == Axis::Sort::labels) {
    const std::string label = grid_.axes()[axis.source].labels[own];
    return label.empty() ? "Row " + std::to_string(own + 1) : label;
  }
  std::vector<std::string> values;
  values.reserve(axis.columns.size());
  for (const std::size_t column : axis.columns) {
    values.push_back(value_words(grid_.value(axis.source, own, column)));
  }
  return with_slashes(values);
}

Setting SweepLayout::setting(const Axis& axis, std::size_t step) const {
  Setting set = constants_;
  const std::vector<std::size_t>& parameters = grid_.axes()[axis.source].parameters;
  for (std::size_t column = 0; column < parameters.size(); ++column) {
    if (axis.is_crossed && column != axis.columns[0]) continue;
    set[grid_.base().kind().parameter(parameters[column]).name] =
        model::to_text(grid_.value(axis.source, axis.steps[step], column));
  }
  return set;
}

StepAxis SweepLayout::step_axis(const Axis& axis, const std::vector<std::size_t>& steps,
                                bool with_settings) const {
  StepAxis drawn{axis.sort == Axis::Sort::labels ? "" : axis.heading};
  for (const std::size_t step : steps) {
    Step& own = drawn.steps.emplace_back(Step{step_text(axis, step)});
    if (axis.sort == Axis::Sort::numbers)
      own.number =
          number_in(grid_.value(axis.source, axis.steps[step], axis.columns[0])).value_or(0);
    if (with_settings) own.set = setting(axis, step);
  }
  return drawn;
}

std::string SweepLayout::describe(const Axis& axis, std::size_t step) const {
  return (axis.sort == Axis::Sort::labels ? "" : axis.heading + ": ") +
         model::shortened(step_text(axis, step), kMostStepColumns);
}

std::string SweepLayout::describe(std::size_t cell) const {
  std::string text;
  for (const Axis& axis : axes_)
    text += (text.empty() ? "" : ", ") + describe(axis, axis.step_at(position(cell)));
  return text;
}

}  // namespace killdice::service
