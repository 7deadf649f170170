#pragma once

#include <memory>
#include <string>
#include <vector>

#include "analysis/effort.hpp"
#include "analysis/executor.hpp"
#include "analysis/verdict.hpp"

namespace killdice::analysis {

/// An expectation, and the scenario that it was written in.
struct Claim {
  /// The scenario's name, for results and errors.
  std::string scenario;
  /// Before the expectation's own changes. A scenario's claims share them, as a map can be large.
  std::shared_ptr<const model::Settings> settings;
  model::Expectation expectation;

  /// What is played: the settings with the expectation's changes.
  model::Settings changed_settings() const;
  /// The same with the first of its plans whose values fit together, if any does.
  model::Settings first_that_fits() const;
  model::Metric metric() const { return expectation.measure.describe(settings->kind()); }
};

struct Checked {
  /// The intervals of all the claims hold jointly at 95%.
  Estimate estimate;
  Verdict verdict = Verdict::unsure;
  /// The cap on trials came before the precision.
  bool short_of_precision = false;
  /// The plan and the reply that best play came to, on other dice than the estimate's.
  std::vector<model::Change> choices{};
  /// It is unsure only because the search could not rule out another plan or reply.
  bool has_rival_plans = false;
};

/// Throws InputError, naming the claim, if one's values do not fit together or the engine refuses
/// it. No trial is played.
void require_answerable(const std::vector<Claim>& claims, const runner::Method& method);

/// Does the balance that the designer wrote down still hold? Gives one result for each claim, and
/// stops none early on its verdict. Throws as `require_answerable` does.
std::vector<Checked> check(const std::vector<Claim>& claims, const Effort& effort,
                           Executor& executor);

}  // namespace killdice::analysis
