#pragma once

#include <vector>

#include "analysis/goal.hpp"

namespace killdice::analysis {

/// The scenarios that must be played to judge one cell against some goals. A goal may have changes,
/// a given test and plans of its own. Goals that agree in those are read from the same trials.
struct Variants {
  struct Variant {
    std::vector<model::Change> changes;
    model::Expressions expressions{};
    /// The readings that it gives.
    std::vector<std::size_t> readings{};

    model::Settings applied_to(model::Settings cell) const;
  };

  /// One goal's metric in one variant. A goal has one for each of its own plans and replies.
  struct Reading {
    std::size_t goal = 0;
    std::size_t plan = 0;
    std::size_t variant = 0;
    /// Its index in that variant's tallies.
    std::size_t metric = 0;
    /// The values of the goal's own plan and reply.
    std::vector<model::Change> choices{};
  };

  Variants(const model::Settings& settings, const std::vector<Goal>& goals);

  std::vector<Variant> all;
  /// In order of goal, plan and reply.
  std::vector<Reading> readings;
};

}  // namespace killdice::analysis
