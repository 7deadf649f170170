#include "service/report/saved_sweep.hpp"

#include <algorithm>
#include <utility>

#include "service/numbers.hpp"

namespace killdice::service {
namespace {

constexpr const char* kNotTheManifestsCells = "cells.csv does not have the manifest's cells";

/// An axis, as it is being read from the cells that lie along it from the first.
struct SavedAxis {
  std::vector<std::string> names;
  std::size_t steps = 0;
  std::size_t stride = 1;
  model::Axis axis{};

  void read_step(const SavedTable& row) {
    for (const std::string& name : names) axis.values.push_back(row.value(name));
    if (row.has("label") || names.empty()) {
      axis.labels.push_back(row.has("label") ? row.text("label") : "");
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

analysis::Grid saved_grid(const SavedJob& job) {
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

  SavedTable table = job.table("cells.csv");
  std::size_t cell = 0;
  for (; table.next(); ++cell) {
    for (SavedAxis& axis : saved) {
      if (cell % axis.stride == 0 && cell / axis.stride < axis.steps) axis.read_step(table);
    }
  }
  if (cell != cells) throw DamagedResults(kNotTheManifestsCells);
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
      grid_(saved_grid(job)),
      summary_(grid_, job.metric()),
      order_(grid_.size()),
      estimates_(grid_.size()),
      first_that_ran_(grid_.size()) {
  for (std::size_t cell = 0; cell < grid_.size(); ++cell) order_[layout().position(cell)] = cell;
  const std::string& name = job.metric().name;
  SavedTable table = job.table("summary.csv");
  while (table.next(name)) {
    if (table.text("metric") != name) continue;
    const std::uint64_t number = table.count("cell").value_or(0);
    if (number == 0 || number > grid_.size()) throw DamagedResults(kNotTheManifestsCells);
    const auto cell = static_cast<std::size_t>(number - 1);
    const analysis::Estimate& found = estimates_[cell].emplace(summary_estimate(table));
    summary_.add(cell, found);
    first_that_ran_ = std::min(first_that_ran_, cell);
    if (!fewest_trials_ || found.trials < fewest_trials_) fewest_trials_ = found.trials;
    most_trials_ = std::max(most_trials_, found.trials);
  }
  if (first_that_ran_ == grid_.size()) throw DamagedResults("no cell in summary.csv has " + name);
}

std::string SavedSweep::figure_text(std::size_t cell) const {
  const std::optional<analysis::Estimate>& found = estimates_[cell];
  return found ? figure_of(*found, yes_no_).text() : "skipped";
}

}  // namespace killdice::service
