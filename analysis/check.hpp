#pragma once

#include <string>
#include <vector>

#include "analysis/effort.hpp"
#include "analysis/player.hpp"
#include "analysis/verdict.hpp"

namespace killdice::analysis {

/// An expectation, and the scenario that it was written in.
struct Claim {
  /// The scenario's name, for results and errors.
  std::string scenario;
  /// Before the expectation's own changes.
  rules::Settings settings;
  rules::Expectation expectation;
};

struct Checked {
  /// The intervals of all the claims hold jointly at 95%.
  Estimate estimate;
  Verdict verdict = Verdict::unsure;
  /// The cap on trials came before the precision.
  bool short_of_precision = false;
};

/// Does the balance that the designer wrote down still hold? Gives one result for each claim. No
/// claim stops early on its verdict. Throws InputError, naming the claim, before any trial if its
/// values do not fit together or the engine refuses it.
std::vector<Checked> check(const std::vector<Claim>& claims, const Effort& effort, Player& player);

}  // namespace killdice::analysis
