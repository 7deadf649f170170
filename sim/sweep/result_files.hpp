#pragma once

#include <string>
#include <vector>

#include "sim/job.hpp"
#include "sim/sweep/cell_row.hpp"

namespace killdice::sim {

/// The CSV files of a run or a sweep, written cell by cell. It does nothing if the job needs none.
class ResultFiles {
 public:
  static std::vector<std::string> names(bool has_men);

  /// The plan and the job must outlive this.
  ResultFiles(const SweepPlan& plan, Job& job, bool has_men);

  void add(const CellRow& row);

 private:
  /// `key` is the beginning of a line, with its last comma.
  void add_summary(const std::string& key, const CellRow& row, std::size_t metric);
  void add_distribution(const std::string& key, const CellRow& row, std::size_t metric);
  void add_men(const std::string& key, const CellRow& row);
  void write(WholeFile& file, const std::string& key, std::initializer_list<formats::Field> rest);

  const SweepPlan& plan_;
  WholeFile* cells_;
  WholeFile* summary_;
  WholeFile* distributions_;
  WholeFile* men_;
  /// Each metric's name as CSV, with a comma after it.
  std::vector<std::string> metric_keys_;
  std::string line_;
};

}  // namespace killdice::sim
