#include "service/commands/sweep/csv.hpp"

namespace killdice::service {
namespace {

/// A cell has a hundred lines or so that begin alike, so their beginning is written out once.
std::string line_start(const formats::Record& record) {
  std::string start;
  formats::append_csv(start, record);
  start.back() = ',';
  return start;
}

}  // namespace

std::vector<std::string> SweepCsv::names(const model::Kind& kind) {
  std::vector<std::string> all = {"cells.csv", "summary.csv", "distributions.csv"};
  if (kind.item_table) all.push_back(kind.item_table->name + ".csv");
  return all;
}

std::vector<std::vector<std::string>> SweepCsv::columns(const SweepPlan& plan) {
  std::vector<std::vector<std::string>> all = {
      cell_columns(plan),
      {"metric", "trials", "mean", "sd", "ci_low", "ci_high", "p05", "p50", "p95"},
      {"metric", "value", "count", "probability", "at_least"}};
  if (const auto& own = plan.kind().item_table) {
    std::vector<std::string>& last = all.emplace_back(own->columns);
    last.insert(last.begin(), own->item);
    last.insert(last.end(), {"count", "probability"});
  }
  const std::vector<std::string> keys = key_columns(plan);
  for (std::size_t table = summary; table < all.size(); ++table) {
    all[table].insert(all[table].begin(), keys.begin(), keys.end());
  }
  return all;
}

SweepCsv::SweepCsv(const SweepPlan& plan, Writer writer) : plan_(plan), writer_(std::move(writer)) {
  std::size_t table = 0;
  for (const std::vector<std::string>& headings : columns(plan)) {
    line_.clear();
    formats::append_csv_header(line_, headings);
    writer_(table++, line_);
  }
  for (const model::Metric& metric : plan.metrics())
    metric_keys_.push_back(line_start({metric.name}));
}

void SweepCsv::add(const CellRow& row) {
  write(cells, "", cell_record(plan_, row));
  if (!row.ran()) return;

  const std::string key = line_start(key_record(plan_, row.cell));
  std::string metric_key;
  for (std::size_t metric = 0; metric < metric_keys_.size(); ++metric) {
    metric_key.assign(key).append(metric_keys_[metric]);
    if (row.has_figures()) {
      add_summary(metric_key, row, metric);
      add_distribution(metric_key, row, metric);
    } else {
      write(summary, metric_key,
            {row.played ? formats::Field(std::uint64_t{0}) : formats::Field(),
             {},
             {},
             {},
             {},
             {},
             {},
             {}});
    }
  }
  if (row.has_figures()) add_items(key, row);
}

void SweepCsv::add_summary(const std::string& key, const CellRow& row, std::size_t metric) {
  const analysis::Estimate& estimate = row.estimates[metric];
  const auto& interval = estimate.interval;
  const auto percentile = [&](int percent) {
    return model::Value{analysis::percentile(row.outcome(), metric, percent)};
  };
  write(summary, key,
        {formats::field_of(estimate.trials), estimate.mean, formats::field_of(estimate.sd),
         interval ? formats::Field(interval->low) : formats::Field(),
         interval ? formats::Field(interval->high) : formats::Field(), percentile(5),
         percentile(50), percentile(95)});
}

void SweepCsv::add_distribution(const std::string& key, const CellRow& row, std::size_t metric) {
  for (const analysis::Frequency& each : analysis::frequencies(row.outcome(), metric)) {
    write(
        distributions, key,
        {model::Value{each.value}, formats::field_of(each.count), each.probability, each.at_least});
  }
}

void SweepCsv::add_items(const std::string& key, const CellRow& row) {
  formats::Record rest;
  for (const analysis::Frequency& item : row.items()) {
    const model::Numbers& known = row.result.items.at(item.value);
    rest = {model::Value{item.value + 1}};
    rest.insert(rest.end(), known.begin(), known.end());
    rest.insert(rest.end(), {formats::field_of(item.count), item.probability});
    write(items, key, rest);
  }
}

void SweepCsv::write(Table table, const std::string& key, std::span<const formats::Field> rest) {
  line_ = key;
  formats::append_csv(line_, rest);
  writer_(table, line_);
}

}  // namespace killdice::service
