#pragma once

#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "service/commands/sweep/inquiry.hpp"
#include "service/commands/sweep/tables.hpp"
#include "sim/job.hpp"
#include "sim/sweep/sorted_rows.hpp"
#include "sim/sweep/view.hpp"

namespace killdice::sim {

/// Takes a sweep's cells in order, whether they were played, restored or merged, to the files and
/// to standard output.
class SweepOutputs {
 public:
  /// The inquiry and the job must outlive this.
  SweepOutputs(service::SweepInquiry& inquiry, const Presentation& presentation, Job& job,
               std::stop_token stop);

  /// Has the inquiry answered, and finishes the job. A fault in the rules is thrown only once the
  /// cells before it have been printed and written.
  void produce();

 private:
  void open_files();
  void add(const CellRow& row);
  void print_row(std::string_view text);
  std::string footer() const;

  service::SweepInquiry& inquiry_;
  const SweepPlan& plan_;
  Presentation presentation_;
  Job& job_;
  std::stop_token stop_;
  /// Empty if the job needs no files.
  std::optional<service::SweepCsv> csv_;
  std::unique_ptr<View> view_;
  SortedRows sorted_;
  std::size_t cells_ = 0;
  std::size_t rows_printed_ = 0;
};

}  // namespace killdice::sim
