#pragma once

#include <map>
#include <vector>

#include "model/battle_log.hpp"
#include "vector/batch/machine/choices.hpp"

namespace killdice::vector::batch {

/// The tallies and the timeline of each trial of a batch. Few lanes write at any one line, so they
/// do it one at a time, straight into arrays that have the whole batch.
class LaneLog {
 public:
  explicit LaneLog(Machine& machine) : m_(machine) {}

  void begin_batch(int lanes);
  /// As language::TrialLog does, in the active lanes.
  void tally(int name, const Wide& amount, const Wide& by);
  void track(int name, const Wide& step, const Wide& value);

  /// `winners` has Rulebook::winner for each lane. Only the lanes that fit are added, or all if
  /// there are no flags.
  void add_to(model::BattleLog& log, const std::vector<std::int8_t>& winners,
              const std::vector<bool>& fits) const;
  std::size_t bytes_of_lane() const { return (totals_.size() + tracked_.size()) * sizeof(int); }

 private:
  using Lanes = std::vector<int>;

  /// A row of whole numbers within a result's bounds, or a fault.
  Column loggable(const Wide& value, const char* otherwise);
  int* totals_of(int name, const model::BattleLog::By& by);

  Machine& m_;
  int lanes_ = 0;
  std::map<std::pair<int, model::BattleLog::By>, Lanes> totals_;
  std::map<std::pair<int, int>, Lanes> tracked_;
};

}  // namespace killdice::vector::batch
