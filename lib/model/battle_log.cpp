#include "model/battle_log.hpp"

#include <algorithm>

namespace killdice::model {

BattleLog& BattleLog::operator+=(const BattleLog& other) {
  for (const auto& [key, totals] : other.tallies) tallies[key] += totals;
  for (const auto& [key, more] : other.timeline) {
    Tracked& own = timeline[key];
    own.values += more.values;
    own.led += more.led;
    own.leader_won += more.leader_won;
  }
  coverage.resize(std::max(coverage.size(), other.coverage.size()));
  for (std::size_t i = 0; i < other.coverage.size(); ++i) coverage[i] += other.coverage[i];
  return *this;
}

}  // namespace killdice::model
