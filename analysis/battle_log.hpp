#pragma once

#include <string>
#include <vector>

#include "analysis/statistics.hpp"
#include "model/kind.hpp"

// From the log of some trials to its figures. `trials` are those that were counted.
namespace killdice::analysis {

struct TallyFigure {
  std::string tally;
  model::BattleLog::By by;
  /// For a battle.
  Estimate mean;
};

/// Each tally's total, and then its parts: numbers in order, and words from the largest down.
std::vector<TallyFigure> tally_figures(const model::Kind& kind, const model::BattleLog& log,
                                       std::uint64_t trials);

struct TimelineFigure {
  int step;
  std::string name;
  /// The share of the battles that come to this step. The rest is of those.
  double reached;
  Estimate mean;
  int p05;
  int p50;
  int p95;
  /// Of the lead: how often it goes on to win, when it is not level.
  std::optional<double> leader_wins;
};

/// Step by step.
std::vector<TimelineFigure> timeline_figures(const model::Kind& kind, const model::BattleLog& log,
                                             std::uint64_t trials);

}  // namespace killdice::analysis
