#include "analysis/axes.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

#include "analysis/verdict.hpp"

namespace killdice::analysis {
namespace {

/// Whether any two cells that differ only in this axis have different means; empty if no two have
/// means at all.
std::optional<bool> differ_along(const Grid& grid, const std::vector<std::optional<double>>& means,
                                 std::size_t axis) {
  std::vector<std::optional<double>> first_on_line(grid.size());
  bool compared = false;
  for (std::size_t cell = 0; cell < grid.size(); ++cell) {
    const std::optional<double>& mean = means[cell];
    std::optional<double>& first = first_on_line[cell - grid.step(cell, axis) * grid.stride(axis)];
    if (first && mean) {
      if (std::abs(*first - *mean) > kRounding) return true;
      compared = true;
    }
    if (!first) first = mean;
  }
  return compared ? std::optional(false) : std::nullopt;
}

}  // namespace

std::string axis_name(const Grid& grid, std::size_t axis) {
  std::string name;
  for (const std::size_t parameter : grid.axes()[axis].parameters) {
    name += (name.empty() ? "" : "+") + grid.base().kind().parameter(parameter).name;
  }
  return name;
}

model::Value axis_value(const Grid& grid, std::size_t axis, std::size_t step) {
  return grid.value(axis, step, 0);
}

std::optional<std::vector<double>> axis_numbers(const Grid& grid, std::size_t axis) {
  std::vector<double> numbers;
  for (std::size_t step = 0; step < grid.axes()[axis].steps(); ++step) {
    const std::optional<double> number = model::number_in(axis_value(grid, axis, step));
    if (!number) return std::nullopt;
    numbers.push_back(*number);
  }
  return numbers;
}

bool varies_a_number(const Grid& grid, std::size_t axis) {
  const auto numbers = axis_numbers(grid, axis);
  return numbers && std::adjacent_find(numbers->begin(), numbers->end(), std::not_equal_to()) !=
                        numbers->end();
}

std::string describe_cell(const Grid& grid, std::uint64_t cell) {
  const std::vector<std::string> names = grid.varied_names();
  const std::vector<model::Value> values = grid.values(cell);
  std::string text;
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (i > 0) text += ", ";
    text += names[i] + " = " + model::to_text(values[i]);
  }
  return text;
}

std::vector<model::Change> changes_of(const Grid& grid, std::size_t cell) {
  std::vector<model::Change> changes;
  for (model::Value& value : grid.values(cell)) {
    changes.push_back({grid.varied()[changes.size()], std::move(value)});
  }
  return changes;
}

std::vector<model::Axis> joined(std::initializer_list<const std::vector<model::Axis>*> lists) {
  std::vector<model::Axis> axes;
  for (const auto* list : lists) axes.insert(axes.end(), list->begin(), list->end());
  return axes;
}

std::vector<std::size_t> idle_axes(const Grid& grid,
                                   const std::vector<std::optional<double>>& means) {
  std::vector<std::size_t> idle;
  for (std::size_t axis = 0; axis < grid.axes().size(); ++axis) {
    if (differ_along(grid, means, axis) == false) idle.push_back(axis);
  }
  return idle;
}

bool moves(const Grid& grid, const std::vector<std::optional<double>>& means, std::size_t axis) {
  return differ_along(grid, means, axis).value_or(false);
}

double count_cells(const std::vector<model::Axis>& axes) {
  double cells = 1;
  for (const model::Axis& axis : axes) cells *= static_cast<double>(axis.steps());
  return cells;
}

std::vector<model::Axis> axes_in_use(const Grid& grid) {
  std::vector<model::Axis> axes;
  for (const model::Axis& whole : grid.axes()) {
    std::vector<bool> used(whole.steps());
    for (std::size_t i = 0; i < grid.kept_count(); ++i)
      used[grid.step(grid.kept(i), axes.size())] = true;
    model::Axis& part = axes.emplace_back(model::Axis{whole.parameters, {}});
    for (const model::OwnColumn& own : whole.own_columns) part.own_columns.push_back({own.heading});
    for (std::size_t step = 0; step < used.size(); ++step) {
      if (!used[step]) continue;
      for (std::size_t column = 0; column < whole.parameters.size(); ++column) {
        part.values.push_back(whole.unpack(step, column));
      }
      if (!whole.labels.empty()) part.labels.push_back(whole.labels[step]);
      for (std::size_t own = 0; own < whole.own_columns.size(); ++own) {
        part.own_columns[own].entries.push_back(whole.own_columns[own].entries[step]);
      }
    }
  }
  return axes;
}

std::vector<model::Axis> plausible_readings(const model::Settings& settings) {
  const std::vector<model::Parameter>& parameters = settings.kind().parameters;
  std::vector<model::Axis> axes;
  for (std::size_t i = 0; i < parameters.size(); ++i) {
    const std::vector<model::Value>& readings = parameters[i].readings;
    if (readings.empty() || !settings.in_effect(parameters[i])) continue;
    axes.push_back({{i}, {readings.begin(), readings.end()}});
  }
  return axes;
}

}  // namespace killdice::analysis
