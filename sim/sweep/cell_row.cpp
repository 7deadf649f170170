#include "sim/sweep/cell_row.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "sim/advice.hpp"

namespace killdice::sim {

const model::Outcome& CellRow::outcome() const {
  if (!result.outcome) throw std::logic_error("a skipped cell has no outcome");
  return *result.outcome;
}

std::vector<analysis::Frequency> CellRow::men() const {
  std::vector<analysis::Frequency> all;
  if (const auto* tally = std::get_if<model::Tally>(&outcome())) {
    for (const std::uint64_t count : tally->items) {
      all.push_back({static_cast<int>(all.size()), count,
                     static_cast<double>(count) / static_cast<double>(tally->trials)});
    }
    return all;
  }
  for (const double chance : std::get<model::Odds>(outcome()).items) {
    all.push_back({static_cast<int>(all.size()), std::nullopt, std::clamp(chance, 0.0, 1.0)});
  }
  return all;
}

CellRow row_of(const SweepPlan& plan, const std::vector<model::Metric>& metrics, std::size_t cell,
               runner::CellResult result) {
  CellRow row{cell, std::move(result)};
  if (!row.ran()) {
    row.reason = worded(row.result.skip_reason);
    return row;
  }
  row.estimates.reserve(metrics.size());
  for (std::size_t i = 0; i < metrics.size(); ++i) {
    row.estimates.push_back(analysis::estimate(row.outcome(), i, metrics[i]));
  }
  if (const auto wanted = plan.precision(); wanted && !wanted->reached(row.outcome())) {
    row.reason =
        fmt::format("the precision of {} was not reached at the cap of {} trials; raise --trials",
                    wanted->half_width, wanted->cap);
  }
  return row;
}

std::vector<std::string> key_columns(const SweepPlan& plan) {
  std::vector<std::string> columns = {"cell"};
  if (plan.grid.has_labels()) columns.emplace_back("label");
  for (std::string& name : plan.grid.varied_names()) columns.push_back(std::move(name));
  return columns;
}

formats::Record key_record(const SweepPlan& plan, std::size_t cell) {
  formats::Record record;
  record.emplace_back(std::uint64_t{cell + 1});
  if (plan.grid.has_labels()) record.emplace_back(plan.grid.label(cell));
  for (model::Value& value : plan.grid.values(cell)) record.emplace_back(std::move(value));
  return record;
}

std::vector<std::string> cell_columns(const SweepPlan& plan) {
  std::vector<std::string> columns = key_columns(plan);
  columns.insert(columns.end(), {"status", "trials"});
  for (const model::Metric& metric : plan.metrics()) columns.push_back(metric.name);
  columns.emplace_back("reason");
  return columns;
}

formats::Record cell_record(const SweepPlan& plan, const CellRow& row) {
  formats::Record record = key_record(plan, row.cell);
  record.emplace_back(std::string(row.ran() ? "ok" : "skipped"));
  if (row.ran()) {
    record.push_back(formats::field_of(row.trials()));
    for (const analysis::Estimate& estimate : row.estimates) record.emplace_back(estimate.mean);
  } else {
    record.resize(record.size() + 1 + plan.kind().metrics.size() + plan.measure.tests.size());
  }
  record.emplace_back();
  if (!row.reason.empty()) record.back() = row.reason;
  return record;
}

}  // namespace killdice::sim
