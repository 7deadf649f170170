#include "language/watching/trial_log.hpp"

#include <algorithm>
#include <cstdlib>

#include "language/advice.hpp"

namespace killdice::language {

int place_in_timeline(const Program& program, const Argument& keyword) {
  const std::vector<std::string>& names = program.tracked;
  return static_cast<int>(std::find(names.begin(), names.end(), keyword.keyword) - names.begin());
}

std::optional<model::BattleLog::By> by_in_log(Value by) {
  if (by.is(Type::none)) return std::monostate{};
  if (by.is(Type::word)) return by.word();
  if (by.is(Type::flag)) return by.whole() != 0 ? "yes" : "no";
  if (by.is(Type::whole) && std::abs(by.whole()) <= kMostLogSteps) return by.whole();
  return std::nullopt;
}

void TrialLog::clear() {
  totals_.clear();
  tracked_.clear();
}

void TrialLog::tally(Heap& heap, int name, Value amount, Value by) {
  if (!by.is(Type::word) && !by_in_log(by)) heap.fault(advice::kTallyBy);
  if (!amount.is_integer() || std::abs(amount.whole()) > kLargestResult)
    heap.fault(advice::kTallyAmount);
  const auto add = [&](Value whose) {
    Total& total = totals_[{name, whose.identity()}];
    total = {whose, total.amount + amount.whole()};
    if (std::abs(total.amount) > kLargestResult) heap.fault(advice::kTallyAmount);
  };
  add(by);
  if (!by.is(Type::none)) add(Value::none());
}

void TrialLog::track(Heap& heap, int name, Value step, Value value) {
  if (!step.is_integer() || step.whole() < 0 || step.whole() > kMostLogSteps)
    heap.fault(advice::kTrackStep);
  if (!value.is_integer() || std::abs(value.whole()) > kLargestResult)
    heap.fault(advice::kTrackValue);
  tracked_[{step.whole(), name}] = value;
}

void TrialLog::add_to(model::BattleLog& log, int winner) const {
  for (const auto& [key, total] : totals_) {
    const std::optional<model::BattleLog::By> by = by_in_log(total.by);
    if (by && total.amount != 0) log.tallies[{key.first, *by}].add(total.amount, 1);
  }
  for (const auto& [key, value] : tracked_) {
    model::BattleLog::Tracked& tracked = log.timeline[key];
    tracked.values.add(value.whole(), 1);
    // A lead that is True or False is never level.
    if (key.second > 0 || (value.whole() == 0 && !value.is(Type::flag))) continue;
    ++tracked.led;
    if ((value.whole() > 0 ? 1 : -1) == winner) ++tracked.leader_won;
  }
}

}  // namespace killdice::language
