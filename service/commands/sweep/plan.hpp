#pragma once

#include <string>

#include "analysis/sweep.hpp"
#include "service/core/job_spec.hpp"

namespace killdice::service {

/// All that `run` or `sweep` has been asked to play, and how.
struct SweepPlan : analysis::SweepQuestion {
  std::string command{};
  std::string title{};
  runner::Method method{};
  /// That of the release which played the trials.
  std::uint64_t stream = dice::kStream;
  /// As in JobSpec.
  std::vector<std::string> set{};
  std::string description{};
  /// The tests by which the grid leaves cells out.
  model::Expressions only{};

  /// The whole job, less what only a playable cell can tell.
  JobSpec job_spec() const;
};

}  // namespace killdice::service
