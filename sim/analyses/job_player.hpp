#pragma once

#include <utility>

#include "analysis/executor.hpp"
#include "sim/job.hpp"

namespace killdice::sim {

/// Plays an analysis's rounds as part of a job, so that they are shown, saved and resumed. It says
/// early on how long a long round will take, whether or not there is a progress bar.
class JobExecutor : public analysis::Executor {
 public:
  JobExecutor(Job& job, runner::Method method) : Executor(std::move(method)), job_(job) {}

  void play(const analysis::Round& round, const Receiver& receive) override;

 private:
  Job& job_;
};

}  // namespace killdice::sim
