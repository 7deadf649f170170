#include "service/commands/sweep/cell_row.hpp"

#include <utility>

namespace killdice::service {

std::vector<std::string> key_columns(const SweepPlan& plan) {
  std::vector<std::string> columns = {"cell"};
  if (plan.grid.has_labels()) columns.emplace_back("label");
  for (const model::Axis& axis : plan.grid.axes()) {
    for (const model::OwnColumn& own : axis.own_columns) columns.push_back(own.heading);
  }
  for (std::string& name : plan.grid.varied_names()) columns.push_back(std::move(name));
  return columns;
}

formats::Record key_record(const SweepPlan& plan, std::size_t cell) {
  formats::Record record;
  record.emplace_back(std::uint64_t{cell + 1});
  if (plan.grid.has_labels()) record.emplace_back(plan.grid.label(cell));
  for (const std::string& entry : plan.grid.own_entries(cell)) {
    record.push_back(formats::own_field(entry));
  }
  for (model::Value& value : plan.grid.values(cell)) record.emplace_back(std::move(value));
  return record;
}

std::vector<std::string> cell_columns(const SweepPlan& plan) {
  std::vector<std::string> columns = key_columns(plan);
  columns.insert(columns.end(), {"status", "trials"});
  if (plan.given() != nullptr) columns.emplace_back("given");
  for (const model::Metric& metric : plan.metrics()) columns.push_back(metric.name);
  columns.emplace_back("reason");
  return columns;
}

formats::Record cell_record(const SweepPlan& plan, const CellRow& row) {
  formats::Record record = key_record(plan, row.cell);
  record.emplace_back(std::string(row.ran() ? "ok" : "skipped"));
  record.push_back(formats::field_of(row.played));
  if (plan.given() != nullptr)
    record.push_back(row.given ? formats::Field(row.given->mean) : formats::Field());
  for (const analysis::Estimate& estimate : row.estimates) record.emplace_back(estimate.mean);
  if (!row.has_figures()) record.resize(record.size() + plan.metrics().size());
  record.emplace_back();
  if (!row.reason.empty()) record.back() = row.reason;
  return record;
}

}  // namespace killdice::service
