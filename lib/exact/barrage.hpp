#pragma once

#include <stop_token>
#include <vector>

#include "exact/cost.hpp"
#include "exact/mortar/casualties.hpp"
#include "games/barrage.hpp"
#include "model/tally.hpp"

namespace killdice::exact {

/// A barrage that is small enough to solve.
class BarrageProblem {
 public:
  /// Throws Refusal if it is not. The barrage must outlive the problem.
  explicit BarrageProblem(const games::Barrage& barrage);

  Cost cost() const { return cost_; }
  model::Odds solve(const std::stop_token& stop) const;

 private:
  /// One place where the template may come to lie, and the bombs that are fired there.
  struct Placing {
    Exposure exposure;
    Bombs bombs;
  };

  void place_templates();
  void add_ranging(std::vector<Distribution>& metrics) const;

  const games::Barrage& barrage_;
  games::Ground ground_;
  /// By the size of the miss, and then the moves spent.
  std::vector<Distribution> ranging_;
  std::vector<Placing> placings_;
  Cost cost_;
};

}  // namespace killdice::exact
