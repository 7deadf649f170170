#pragma once

#include <cstdint>

#include "run/task.hpp"
#include "sim/store/job_spec.hpp"

namespace killdice::sim {

/// Works out the share of some cells that is done, counting the one in hand by its trials.
class Forecast {
 public:
  Forecast(const JobSpec& spec, std::size_t cells, std::size_t cells_done)
      : spec_(spec), cells_(cells), cells_done_(cells_done) {}

  /// Trials that were played, now or before a checkpoint.
  void add_trials(std::uint64_t trials) { unfinished_trials_ += static_cast<double>(trials); }
  void add_result(const runner::CellResult& result);
  /// A cell that plays to a precision shows here how many trials it will need.
  void add_checkpoint(const runner::Checkpoint& checkpoint);

  /// `in_hand` is the task of the first unfinished cell.
  double share(const runner::Task& in_hand) const;
  std::size_t cells_done() const { return cells_done_; }

 private:
  const JobSpec& spec_;
  std::size_t cells_;
  std::size_t cells_done_;
  double unfinished_trials_ = 0;
  double trials_for_precision_ = 0;
};

}  // namespace killdice::sim
