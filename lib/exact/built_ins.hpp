#pragma once

#include <functional>
#include <stop_token>

#include "exact/cost.hpp"
#include "games/assault.hpp"
#include "games/barrage.hpp"
#include "model/tally.hpp"

namespace killdice::exact {

/// A scenario that is ready to be solved.
struct Problem {
  Cost cost;
  std::function<model::Odds(const std::stop_token&)> solve;
};

/// These throw Refusal for rules that are too large to solve. The rules must outlive the problem.
Problem problem_of(const games::Assault& assault);
Problem problem_of(const games::Barrage& barrage);

/// Counts the cases that solving an assault goes through, without going through them.
Cost estimate_cost(const games::Assault& assault);

}  // namespace killdice::exact
