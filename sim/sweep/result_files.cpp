#include "sim/sweep/result_files.hpp"

namespace killdice::sim {
namespace {

constexpr const char* kCells = "cells.csv";
constexpr const char* kSummary = "summary.csv";
constexpr const char* kDistributions = "distributions.csv";
constexpr const char* kMen = "men.csv";

WholeFile* begin_file(Job& job, const char* name, std::vector<std::string> columns,
                      const std::vector<std::string>& more_columns = {}) {
  WholeFile* file = job.open_file(name);
  if (file == nullptr) return nullptr;
  columns.insert(columns.end(), more_columns.begin(), more_columns.end());
  std::string header;
  formats::append_csv_header(header, columns);
  file->write(header);
  return file;
}

/// A cell has a hundred lines or so that begin alike, so their beginning is written out once.
std::string line_start(const formats::Record& record) {
  std::string start;
  formats::append_csv(start, record);
  start.back() = ',';
  return start;
}

}  // namespace

std::vector<std::string> ResultFiles::names(bool has_men) {
  std::vector<std::string> all = {kCells, kSummary, kDistributions};
  if (has_men) all.emplace_back(kMen);
  return all;
}

ResultFiles::ResultFiles(const SweepPlan& plan, Job& job, bool has_men)
    : plan_(plan),
      cells_(begin_file(job, kCells, cell_columns(plan))),
      summary_(
          begin_file(job, kSummary, key_columns(plan),
                     {"metric", "trials", "mean", "sd", "ci_low", "ci_high", "p05", "p50", "p95"})),
      distributions_(begin_file(job, kDistributions, key_columns(plan),
                                {"metric", "value", "count", "probability", "at_least"})),
      men_(has_men
               ? begin_file(job, kMen, key_columns(plan), {"man", "x", "y", "count", "probability"})
               : nullptr) {
  for (const model::Metric& metric : plan.metrics())
    metric_keys_.push_back(line_start({metric.name}));
}

void ResultFiles::add(const CellRow& row) {
  if (cells_ == nullptr) return;
  line_.clear();
  formats::append_csv(line_, cell_record(plan_, row));
  cells_->write(line_);
  if (!row.ran()) return;

  const std::string key = line_start(key_record(plan_, row.cell));
  std::string metric_key;
  for (std::size_t metric = 0; metric < metric_keys_.size(); ++metric) {
    metric_key.assign(key).append(metric_keys_[metric]);
    add_summary(metric_key, row, metric);
    add_distribution(metric_key, row, metric);
  }
  if (men_ != nullptr) add_men(key, row);
}

void ResultFiles::add_summary(const std::string& key, const CellRow& row, std::size_t metric) {
  const analysis::Estimate& estimate = row.estimates[metric];
  const auto& interval = estimate.interval;
  const auto percentile = [&](int percent) {
    return model::Value{analysis::percentile(row.outcome(), metric, percent)};
  };
  write(*summary_, key,
        {formats::field_of(estimate.trials), estimate.mean, formats::field_of(estimate.sd),
         interval ? formats::Field(interval->low) : formats::Field(),
         interval ? formats::Field(interval->high) : formats::Field(), percentile(5),
         percentile(50), percentile(95)});
}

void ResultFiles::add_distribution(const std::string& key, const CellRow& row, std::size_t metric) {
  for (const analysis::Frequency& each : analysis::frequencies(row.outcome(), metric)) {
    write(
        *distributions_, key,
        {model::Value{each.value}, formats::field_of(each.count), each.probability, each.at_least});
  }
}

void ResultFiles::add_men(const std::string& key, const CellRow& row) {
  for (const analysis::Frequency& man : row.men()) {
    const model::Numbers& place = row.result.items.at(man.value);
    write(*men_, key,
          {model::Value{man.value + 1}, place[0], place[1], formats::field_of(man.count),
           man.probability});
  }
}

void ResultFiles::write(WholeFile& file, const std::string& key,
                        std::initializer_list<formats::Field> rest) {
  line_ = key;
  formats::append_csv(line_, {rest.begin(), rest.size()});
  file.write(line_);
}

}  // namespace killdice::sim
