#pragma once

#include <stop_token>

#include "exact/cost.hpp"
#include "model/kind.hpp"
#include "model/tally.hpp"

/// Probabilities worked out without throwing a die.
namespace killdice::exact {

/// Whether it needs the joint odds of several metrics, which the engine has only for a rules file.
bool joins_metrics(const model::Expression& expression);

/// Throws Refusal, with the reason and the engine to use, if `solve` would. Otherwise it gives what
/// `solve` is expected to cost. It takes well under a second. A rules file is only compiled: it has
/// no expected cost, and `solve` may still refuse it.
Cost check_solvable(const model::Scenario& scenario, const model::Expressions& expressions);

/// Every metric's distribution, each test's and each item's chance.
/// Throws Refusal for a scenario that is too large, Fault if a rules file goes wrong with a chance
/// above 1e-12, and Stopped soon after `stop` is requested. Threads may call it at the same time,
/// and take turns if memory is short.
model::Odds solve(const model::Scenario& scenario, const model::Expressions& expressions,
                  const std::stop_token& stop = {});

}  // namespace killdice::exact
