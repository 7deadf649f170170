#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "model/histogram.hpp"

namespace killdice::model {

/// What happened in the course of some trials of a rules file. Like a tally it is all integers, and
/// adds up in any order.
struct BattleLog {
  /// What a `tally` is for: the whole battle, or a number or a word.
  using By = std::variant<std::monostate, int, std::string>;

  /// One name of a `track` at one step.
  struct Tracked {
    /// Of the trials that came to that step.
    Histogram values{};
    /// For the lead: the trials in which it was not level, and those that then ended its way.
    std::uint64_t led = 0;
    std::uint64_t leader_won = 0;

    bool operator==(const Tracked&) const = default;
  };

  /// By a place in Kind::tallied. Each has the trials' totals, but for those that were 0.
  std::map<std::pair<int, By>, Histogram> tallies{};
  /// By the step, and a place in Kind::tracked.
  std::map<std::pair<int, int>, Tracked> timeline{};
  /// For each probe of the rules' coverage, the trials that came to it and then the times.
  std::vector<std::uint64_t> coverage{};

  bool empty() const { return tallies.empty() && timeline.empty() && coverage.empty(); }
  BattleLog& operator+=(const BattleLog& other);
  bool operator==(const BattleLog&) const = default;
};

}  // namespace killdice::model
