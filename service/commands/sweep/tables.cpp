#include "service/commands/sweep/tables.hpp"

#include <utility>

#include "service/logs/tables.hpp"

namespace killdice::service {

std::vector<std::string> sweep_table_names(const SweepPlan& plan) {
  const model::Kind& kind = plan.kind();
  std::vector<std::string> all = {"cells.csv", "summary.csv", "distributions.csv"};
  if (kind.item_table) all.push_back(kind.item_table->name + ".csv");
  for (std::string& file : log_files(kind, plan.method)) all.push_back(std::move(file));
  return all;
}

std::vector<std::vector<std::string>> sweep_table_columns(const SweepPlan& plan) {
  std::vector<std::vector<std::string>> all = {
      cell_columns(plan),
      {"metric", "trials", "mean", "sd", "ci_low", "ci_high", "p05", "p50", "p95"},
      {"metric", "value", "count", "probability", "at_least"}};
  if (const auto& own = plan.kind().item_table) {
    std::vector<std::string>& last = all.emplace_back(own->columns);
    last.insert(last.begin(), own->item);
    last.insert(last.end(), {"count", "probability"});
  }
  for (const std::string& file : log_files(plan.kind(), plan.method))
    all.push_back(log_columns(file));
  const std::vector<std::string> keys = key_columns(plan);
  for (std::size_t table = 1; table < all.size(); ++table) {
    all[table].insert(all[table].begin(), keys.begin(), keys.end());
  }
  return all;
}

void SweepRows::add(const CellRow& row) {
  begin_rows_with({});
  end_row(cells, cell_record(plan_, row));
  if (!row.ran()) return;
  formats::Record key = key_record(plan_, row.cell);
  key.emplace_back();
  for (std::size_t metric = 0; metric < metrics_.size(); ++metric) {
    key.back() = metrics_[metric].name;
    begin_rows_with(key);
    add_metric(row, metric);
  }
  if (!row.has_figures() || (!plan_.kind().item_table && !plan_.kind().keeps_a_log())) return;
  key.pop_back();
  begin_rows_with(key);
  add_log(row);
  for (const analysis::Frequency& item : row.items()) {
    const model::Numbers& known = row.result.items.at(item.value);
    formats::Record rest = {model::Value{item.value + 1}};
    rest.insert(rest.end(), known.begin(), known.end());
    rest.insert(rest.end(), {formats::field_of(item.count), item.probability});
    end_row(items, rest);
  }
}

/// A kind that keeps a log has no table of items.
void SweepRows::add_log(const CellRow& row) {
  std::size_t table = items;
  for (const std::string& file : log_files(plan_.kind(), plan_.method)) {
    const auto& tally = std::get<model::Tally>(row.outcome());
    for (const formats::Record& record : log_records(file, plan_.kind(), tally.log, tally.trials))
      end_row(table, record);
    ++table;
  }
}

void SweepRows::add_metric(const CellRow& row, std::size_t metric) {
  const formats::Field none;
  if (!row.has_figures()) {
    const formats::Field trials = row.played ? formats::Field(std::uint64_t{0}) : none;
    return write(summary, {trials, none, none, none, none, none, none, none});
  }
  const analysis::Estimate& estimate = row.estimates[metric];
  const auto& interval = estimate.interval;
  const auto percentile = [&](int percent) {
    return model::Value{analysis::percentile(row.outcome(), metric, percent)};
  };
  write(summary, {formats::field_of(estimate.trials), estimate.mean, formats::field_of(estimate.sd),
                  interval ? formats::Field(interval->low) : none,
                  interval ? formats::Field(interval->high) : none, percentile(5), percentile(50),
                  percentile(95)});
  for (const analysis::Frequency& each : analysis::frequencies(row.outcome(), metric)) {
    write(distributions, {model::Value{each.value}, formats::field_of(each.count), each.probability,
                          each.at_least});
  }
}

SweepCsv::SweepCsv(const SweepPlan& plan, Writer writer)
    : SweepRows(plan), writer_(std::move(writer)) {
  std::size_t table = 0;
  for (const std::vector<std::string>& headings : sweep_table_columns(plan)) {
    line_.clear();
    formats::append_csv_header(line_, headings);
    writer_(table++, line_);
  }
}

void SweepCsv::begin_rows_with(const formats::Record& start) {
  start_.clear();
  if (start.empty()) return;
  formats::append_csv(start_, start);
  start_.back() = ',';
}

void SweepCsv::end_row(std::size_t table, std::span<const formats::Field> rest) {
  line_ = start_;
  formats::append_csv(line_, rest);
  writer_(table, line_);
}

SweepTables::SweepTables(const SweepPlan& plan) : SweepRows(plan) {
  const std::vector<std::string> names = sweep_table_names(plan);
  for (std::vector<std::string>& columns : sweep_table_columns(plan))
    tables_.push_back({names[tables_.size()], {std::move(columns)}});
}

void SweepTables::end_row(std::size_t table, std::span<const formats::Field> rest) {
  formats::Record& record = tables_[table].table.records.emplace_back(start_);
  record.insert(record.end(), rest.begin(), rest.end());
}

}  // namespace killdice::service
