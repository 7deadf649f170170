#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "analysis/effort.hpp"
#include "analysis/executor.hpp"

namespace killdice::analysis {

/// Scenarios that are each played some share of the time. The caller knows each by a key.
struct Ingredient {
  double share = 0;
  std::size_t key = 0;
};
using Mixture = std::vector<Ingredient>;

struct MixtureRound {
  std::string purpose;
  std::vector<Mixture> mixtures;
  std::function<model::Settings(std::size_t key)> settings_of;
  /// For each mixture. Its trials must be given, unless it has a precision.
  Effort effort;
  /// Each ingredient has a stage of its own, from this one up.
  std::uint32_t first_stage = 0;
  double alpha = kAlpha;
};

struct MixtureResults {
  /// Empty where an ingredient was skipped, or had no trial that fits the given test.
  std::vector<std::optional<Estimate>> estimates;
  model::Problem first_skip{};
  bool short_of_precision = false;
};

/// An estimate of the gauge's metric, or why there is none.
struct Reading {
  std::optional<Estimate> estimate{};
  model::Problem problem{};
};

/// There is none if the task was skipped, or if no trial fits the given test.
Reading read_result(const runner::CellResult& played, const Gauge& gauge, double alpha = kAlpha);

/// The mean of each mixture, by stratified sampling: an ingredient gets its share of the trials.
/// The intervals are put together from the ingredients' own by MOVER (Zou and Donner, 2008), which
/// stays honest near 0% and 100%: each arm is the root of the sum of (share x that arm) squared.
MixtureResults play_mixtures(const MixtureRound& round, const Gauge& gauge, Executor& executor);

}  // namespace killdice::analysis
