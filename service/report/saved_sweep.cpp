#include "service/report/saved_sweep.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "service/commands/sweep/fairness.hpp"
#include "service/wording/numbers.hpp"

namespace killdice::service {
namespace {

constexpr const char* kNotTheManifestsCells = "cells.csv does not have the manifest's cells";

/// From 0.
std::size_t cell_in(const SavedTable& row, std::size_t cells) {
  const std::uint64_t number = row.count("cell").value_or(0);
  if (number == 0 || number > cells) throw DamagedResults(kNotTheManifestsCells);
  return static_cast<std::size_t>(number - 1);
}

/// An axis, as it is being read from the first cell at each of its steps.
struct SavedAxis {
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

  void read_step(const SavedTable& row, std::size_t cell) {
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
void keep_own_labels(std::vector<SavedAxis>& axes) {
  const auto owns_them = [](const SavedAxis& saved) {
    const auto& labels = saved.axis.labels;
    for (std::size_t step = 1; step < labels.size(); ++step) {
      if (labels[step] != labels[0]) return true;
    }
    return saved.names.empty();
  };
  auto owner = std::find_if(axes.begin(), axes.end(), owns_them);
  if (owner == axes.end()) owner = axes.begin();
  for (auto saved = axes.begin(); saved != axes.end(); ++saved) {
    if (saved != owner && !saved->names.empty()) saved->axis.labels = {};
  }
}

/// `has_row` is told which cells are not left out.
analysis::Grid saved_grid(const SavedJob& job, std::vector<bool>& has_row) {
  std::vector<model::Parameter> parameters;
  std::vector<SavedAxis> saved;
  for (const Json& entry : job.manifest().at("vary")) {
    SavedAxis& axis =
        saved.emplace_back(SavedAxis{entry.at("parameters").get<std::vector<std::string>>(),
                                     entry.at("steps").get<std::size_t>()});
    for (const std::string& name : axis.names) {
      axis.axis.parameters.push_back(parameters.size());
      parameters.push_back(job.parameter(name));
    }
  }
  std::size_t cells = 1;
  for (auto axis = saved.rbegin(); axis != saved.rend(); ++axis) {
    if (axis->steps == 0 || axis->steps > model::kMostCells / cells) {
      throw DamagedResults(kNotTheManifestsCells);
    }
    axis->stride = std::exchange(cells, cells * axis->steps);
  }

  has_row.resize(cells);
  for (SavedTable table = job.table("cells.csv"); table.next();) {
    const std::size_t cell = cell_in(table, cells);
    has_row[cell] = true;
    for (SavedAxis& axis : saved) axis.read_step(table, cell);
  }
  const auto lacks_a_step = [](const SavedAxis& axis) { return axis.axis.steps() < axis.steps; };
  const bool lacks_a_row =
      job.fact("only").empty() && std::count(has_row.begin(), has_row.end(), false) > 0;
  if (lacks_a_row || std::any_of(saved.begin(), saved.end(), lacks_a_step))
    throw DamagedResults(kNotTheManifestsCells);
  keep_own_labels(saved);
  std::vector<model::Axis> axes;
  axes.reserve(saved.size());
  for (SavedAxis& axis : saved) axes.push_back(std::move(axis.axis));
  return {model::Settings(*kind_with(std::move(parameters))), std::move(axes)};
}

}  // namespace

analysis::Estimate summary_estimate(const SavedTable& row) {
  return {row.number("mean"), row.figure("sd"), row.interval("ci_low", "ci_high"),
          row.count("trials")};
}

SavedSweep::SavedSweep(const SavedJob& job)
    : yes_no_(job.metric().is_yes_no()),
      is_given_(!job.fact("given").empty()),
      grid_(saved_grid(job, has_row_)),
      summary_(grid_, job.metric(), can_be_fair(job.metrics(), job.metric())),
      order_(grid_.size()),
      estimates_(grid_.size()),
      first_that_ran_(grid_.size()) {
  for (std::size_t cell = 0; cell < grid_.size(); ++cell) order_[layout().position(cell)] = cell;
  const std::string& name = job.metric().name;
  SavedTable table = job.table("summary.csv");
  // A line holds the name as it is, unless that has quotation marks in it.
  while (table.next(std::string_view(name).substr(0, name.find('"')))) {
    if (table.text("metric") != name) continue;
    if (!table.figure("mean") && is_given_) continue;
    const std::size_t cell = cell_in(table, grid_.size());
    const analysis::Estimate& found = estimates_[cell].emplace(summary_estimate(table));
    summary_.add(cell, found);
    first_that_ran_ = std::min(first_that_ran_, cell);
    if (!fewest_trials_ || found.trials < fewest_trials_) fewest_trials_ = found.trials;
    most_trials_ = std::max(most_trials_, found.trials);
  }
  if (!has_figures() && !is_given_) throw DamagedResults("no cell in summary.csv has " + name);
}

std::string SavedSweep::figure_text(std::size_t cell) const {
  const std::optional<analysis::Estimate>& found = estimates_[cell];
  if (found) return plain_figure_of(*found, yes_no_).text();
  return !has_row(cell) ? "left out" : is_given_ ? "no figure" : "skipped";
}

}  // namespace killdice::service
