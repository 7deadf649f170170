#pragma once

#include <cstdint>

#include "run/task.hpp"

namespace killdice::analysis {

/// Works out the share of some tasks that is done, counting the one in hand by its trials.
class Forecast {
 public:
  Forecast(std::size_t tasks, std::size_t tasks_done) : tasks_(tasks), tasks_done_(tasks_done) {}

  /// Trials that were played, now or before a checkpoint.
  void add_trials(std::uint64_t trials) { unfinished_trials_ += static_cast<double>(trials); }
  void add_result(const runner::CellResult& result);
  /// A task that plays to a precision shows here how many trials it will need.
  void add_checkpoint(const runner::Task& in_hand, const runner::Checkpoint& checkpoint);

  /// `in_hand` is the first unfinished task.
  double share(const runner::Task& in_hand) const;
  std::size_t tasks_done() const { return tasks_done_; }

 private:
  std::size_t tasks_;
  std::size_t tasks_done_;
  double unfinished_trials_ = 0;
  double trials_for_precision_ = 0;
};

}  // namespace killdice::analysis
