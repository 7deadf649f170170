#pragma once

#include <stop_token>

#include "exact/cost.hpp"
#include "games/assault.hpp"
#include "model/tally.hpp"

namespace killdice::exact {

/// An assault that is small enough to solve.
class AssaultProblem {
 public:
  /// Throws Refusal if it is not. The assault must outlive the problem.
  explicit AssaultProblem(const games::Assault& assault);

  Cost cost() const { return cost_; }
  model::Odds solve(const std::stop_token& stop) const;

 private:
  const games::Assault& assault_;
  Cost cost_;
};

}  // namespace killdice::exact
