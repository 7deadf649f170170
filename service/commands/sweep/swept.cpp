#include "service/commands/sweep/swept.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace killdice::service {
namespace {

constexpr const char* kNotTheManifestsCells = "cells.csv does not have the manifest's cells";

/// From 0.
std::size_t cell_in(const Rows& row, std::size_t cells) {
  const std::uint64_t number = row.count("cell").value_or(0);
  if (number == 0 || number > cells) throw DamagedResults(kNotTheManifestsCells);
  return static_cast<std::size_t>(number - 1);
}

/// An axis, as it is being read from the first cell at each of its steps.
struct AxisInRows {
  struct Step {
    std::vector<model::Value> values{};
    std::optional<std::string> label{};
  };

  std::vector<std::string> names;
  std::size_t steps = 0;
  std::size_t stride = 1;
  model::Axis axis{};
  /// Where cells are left out, a step may be met before those that it follows.
  std::map<std::size_t, Step> early{};

  void read_step(const Rows& row, std::size_t cell) {
    const std::size_t step = cell / stride % steps;
    if (step < axis.steps() || early.contains(step)) return;
    Step& own = early[step];
    for (const std::string& name : names) own.values.push_back(row.value(name));
    if (row.has("label") || names.empty()) own.label = row.has("label") ? row.text("label") : "";
    while (const auto next = early.extract(axis.steps())) {
      for (const model::Value& value : next.mapped().values) axis.values.push_back(value);
      if (const auto& label = next.mapped().label) axis.labels.push_back(*label);
    }
  }
};

/// The label column is that of one axis, and the same all along the others.
void keep_own_labels(std::vector<AxisInRows>& axes) {
  const auto owns_them = [](const AxisInRows& found) {
    const auto& labels = found.axis.labels;
    for (std::size_t step = 1; step < labels.size(); ++step) {
      if (labels[step] != labels[0]) return true;
    }
    return found.names.empty();
  };
  auto owner = std::find_if(axes.begin(), axes.end(), owns_them);
  if (owner == axes.end()) owner = axes.begin();
  for (auto found = axes.begin(); found != axes.end(); ++found) {
    if (found != owner && !found->names.empty()) found->axis.labels = {};
  }
}

/// `has_row` is told which cells are not left out.
analysis::Grid grid_in(const Results& results, std::vector<bool>& has_row) {
  std::vector<model::Parameter> parameters;
  std::vector<AxisInRows> found;
  for (const AxisSummary& varied : results.vary) {
    AxisInRows& axis = found.emplace_back(AxisInRows{varied.parameters, varied.steps});
    for (const std::string& name : axis.names) {
      axis.axis.parameters.push_back(parameters.size());
      parameters.push_back(results.parameter(name));
    }
  }
  std::size_t cells = 1;
  for (auto axis = found.rbegin(); axis != found.rend(); ++axis) {
    if (axis->steps == 0 || axis->steps > model::kMostCells / cells) {
      throw DamagedResults(kNotTheManifestsCells);
    }
    axis->stride = std::exchange(cells, cells * axis->steps);
  }

  has_row.resize(cells);
  for (const auto row = results.table("cells.csv"); row->next();) {
    const std::size_t cell = cell_in(*row, cells);
    has_row[cell] = true;
    for (AxisInRows& axis : found) axis.read_step(*row, cell);
  }
  const auto lacks_a_step = [](const AxisInRows& axis) { return axis.axis.steps() < axis.steps; };
  const bool lacks_a_row =
      results.fact("only").empty() && std::count(has_row.begin(), has_row.end(), false) > 0;
  if (lacks_a_row || std::any_of(found.begin(), found.end(), lacks_a_step))
    throw DamagedResults(kNotTheManifestsCells);
  keep_own_labels(found);
  std::vector<model::Axis> axes;
  axes.reserve(found.size());
  for (AxisInRows& axis : found) axes.push_back(std::move(axis.axis));
  // A kind that cannot be played is enough to lay cells out.
  const model::SharedKind kind = model::Kind::declare({"swept", "", std::move(parameters), {}, {}});
  return {model::Settings(*kind), std::move(axes)};
}

analysis::Estimate summary_estimate(const Rows& row) {
  return {row.number("mean"), row.figure("sd"), row.interval("ci_low", "ci_high"),
          row.count("trials")};
}

int whole_in(const Rows& row, std::string_view column) {
  // No result is so large, and the span of two such values still fits an int.
  constexpr double kLargest = 1e9;
  return static_cast<int>(std::clamp(row.number(column), -kLargest, kLargest));
}

/// Whether each cell's exact odds leave any chance that a yes/no metric is no.
std::vector<bool> may_be_no(const Results& results, const model::Metric& metric,
                            std::size_t cells) {
  std::vector<bool> found(cells);
  for (const auto row = results.table("distributions.csv");
       row->next_with("metric", metric.name);) {
    if (row->number("value") == 0) found[cell_in(*row, cells)] = true;
  }
  return found;
}

}  // namespace

analysis::Estimate chance_in(double chance, std::optional<std::uint64_t> trials, bool is_all) {
  if (!trials || *trials == 0) return {is_all ? 1 : std::min(chance, std::nextafter(1.0, 0.0))};
  const auto all = static_cast<double>(*trials);
  const auto count = static_cast<std::uint64_t>(std::round(std::clamp(chance, 0.0, 1.0) * all));
  return {.mean = static_cast<double>(count) / all,
          .interval = analysis::wilson_interval(count, *trials),
          .trials = trials};
}

Swept::Swept(const Results& results, const Style& style)
    : results_(results),
      grid_(grid_in(results, has_row_)),
      means_(grid_, results.metrics, results.metric(), style) {
  const model::Metric& metric = results.metric();
  const bool is_given = !results.fact("given").empty();
  const bool is_exact_chance = results.is_exact && metric.is_yes_no();
  const auto doubtful =
      is_exact_chance ? may_be_no(results, metric, grid_.size()) : std::vector<bool>{};
  for (const auto row = results.table("summary.csv"); row->next_with("metric", metric.name);) {
    if (is_given && !row->figure("mean")) continue;
    const std::size_t cell = cell_in(*row, grid_.size());
    analysis::Estimate found = summary_estimate(*row);
    if (is_exact_chance) found.mean = chance_in(found.mean, {}, !doubtful[cell]).mean;
    means_.add(cell, found);
  }
  if (!means_.first_cell() && !is_given)
    throw DamagedResults("no cell in summary.csv has " + metric.name);
  for (std::size_t cell = 0; cell < grid_.size(); ++cell) {
    if (!means_.estimate(cell))
      means_.add_gap(cell, !has_row_[cell] ? "left out" : is_given ? "no figure" : "skipped");
  }
}

Swept::Figures Swept::read(const std::vector<std::size_t>& cells,
                           const std::vector<const model::Metric*>& distributed) const {
  Figures figures;
  for (const std::size_t cell : cells) {
    if (means_.estimate(cell)) figures.try_emplace(cell);
  }
  // Calls `take` with each row that is of one of these cells. The rows come in the cells' order.
  const auto each_row = [&](const char* file, const auto& take) {
    for (const auto row = results_.table(file); !figures.empty() && row->next();) {
      const std::size_t cell = cell_in(*row, grid_.size());
      if (cell > figures.rbegin()->first) return;
      if (const auto own = figures.find(cell); own != figures.end()) take(*row, own->second);
    }
  };
  each_row("summary.csv", [](const Rows& row, auto& metrics) {
    metrics[row.text("metric")] = {
        summary_estimate(row), {whole_in(row, "p05"), whole_in(row, "p95")}, whole_in(row, "p50")};
  });
  if (!distributed.empty()) {
    each_row("distributions.csv", [&](const Rows& row, auto& metrics) {
      const std::string name = row.text("metric");
      const auto is_it = [&](const model::Metric* metric) { return metric->name == name; };
      if (std::none_of(distributed.begin(), distributed.end(), is_it)) return;
      std::vector<ValueChance>& values = metrics[name].values;
      const int value = whole_in(row, "value");
      if (!values.empty() && value <= values.back().value)
        throw DamagedResults("the values in distributions.csv are out of order");
      values.push_back({value, row.number("probability"), row.number("at_least")});
    });
  }
  for (auto& [cell, metrics] : figures) {
    for (const model::Metric& metric : results_.metrics) {
      if (!metrics.contains(metric.name)) throw DamagedResults("summary.csv lacks " + metric.name);
    }
    for (const model::Metric* metric : distributed) {
      MetricInCell& own = metrics[metric->name];
      if (own.values.empty()) throw DamagedResults("distributions.csv lacks " + metric->name);
      if (results_.is_exact && metric->is_yes_no())
        own.estimate.mean = chance_in(own.estimate.mean, {}, own.values[0].value != 0).mean;
    }
  }
  return figures;
}

}  // namespace killdice::service
