#pragma once

#include <memory>
#include <optional>
#include <stop_token>
#include <string>

#include "sim/job.hpp"
#include "sim/sweep/idle_parameters.hpp"
#include "sim/sweep/result_files.hpp"
#include "sim/sweep/sorted_rows.hpp"
#include "sim/sweep/view.hpp"

namespace killdice::sim {

/// Takes a sweep's cells in order, whether they were played, restored or merged, and makes all that
/// comes of them: the files, standard output and the notes.
class SweepOutputs {
 public:
  /// The plan and the job must outlive this. The job's spec must have its ground, if it has one.
  SweepOutputs(const SweepPlan& plan, const Presentation& presentation, Job& job,
               std::stop_token stop);

  void add(std::size_t cell, runner::CellResult result);
  /// Finishes the job too.
  void finish();

 private:
  /// The cells of which something has to be said, and the first of them.
  struct Remarked {
    std::size_t cells = 0;
    std::size_t first_cell = 0;
    std::string first_reason;
  };

  void show(const CellRow& row);
  void print_row(std::string_view text);
  std::string footer() const;
  void note_remarks(const Remarked& remarked, std::string_view what_happened) const;
  void note_idle_parameters() const;

  const SweepPlan& plan_;
  Presentation presentation_;
  Job& job_;
  std::stop_token stop_;
  std::vector<model::Metric> metrics_;
  ResultFiles files_;
  std::unique_ptr<View> view_;
  SortedRows sorted_;
  IdleParameters idle_;
  Remarked skipped_;
  Remarked imprecise_;
  std::size_t cells_ = 0;
  std::size_t rows_printed_ = 0;
};

}  // namespace killdice::sim
