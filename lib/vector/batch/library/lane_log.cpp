#include "vector/batch/library/lane_log.hpp"

#include <limits>

#include "language/advice.hpp"
#include "language/limits.hpp"
#include "language/watching/trial_log.hpp"
#include "vector/batch/library/cases.hpp"
#include "vector/batch/library/numbers.hpp"
#include "vector/distinct.hpp"

namespace killdice::vector::batch {
namespace {

/// What is tracked in a lane that has not come to a step; and False, which as a lead is not level.
constexpr int kNotTracked = std::numeric_limits<int>::min();
constexpr int kTrackedFalse = kNotTracked + 1;

void count_values(const std::vector<int>& values, model::Histogram& histogram) {
  for_each_distinct<int>(values,
                         [&](int value, std::uint32_t trials) { histogram.add(value, trials); });
}

}  // namespace

void LaneLog::begin_batch(int lanes) {
  lanes_ = lanes;
  totals_.clear();
  tracked_.clear();
}

Column LaneLog::loggable(const Wide& value, const char* otherwise) {
  const Column number = whole_of(m_, require(m_, value, kIntegers, otherwise));
  Column within = m_.columns.clamp(number, {-language::kLargestResult, language::kLargestResult});
  if (!within.is_same_as(number)) m_.fault_if(m_.columns.differ(within, number), otherwise);
  return within;
}

int* LaneLog::totals_of(int name, const model::BattleLog::By& by) {
  return totals_.try_emplace({name, by}, lanes_).first->second.data();
}

void LaneLog::tally(int name, const Wide& amount, const Wide& by) {
  using language::advice::kTallyAmount;
  using language::advice::kTallyBy;
  Columns& columns = m_.columns;
  const Wide whose = require(m_, by, kIntegers | Type::word | Type::none, kTallyBy);
  const Cases cases = cases_of(m_, whose);
  const auto key_of = [](const Wide& one) {
    if (!one.is_number()) return language::by_in_log(one.fixed());
    const auto number = static_cast<int>(one.number().low());
    return language::by_in_log(one.is(Type::flag) ? Value::of_flag(number != 0)
                                                  : Value::of_whole(number));
  };
  if (may_be_number(whose))
    m_.fault_if(tabulate(m_, cases, [&](const Wide& one) { return !key_of(one); }), kTallyBy);
  const Column more = loggable(amount, kTallyAmount);
  const Mask adding = columns.among(m_.active(), columns.differ(more, 0));
  if (adding.count == 0) return;

  const Column amounts = columns.as_row(more, Width::dword);
  const Column indices = columns.as_row(cases.index, Width::dword);
  const Lane* const places = columns.places_in_batch();
  int* const whole = totals_of(name, {});
  Few<int*> own(cases.all.size(), nullptr);
  for (const Lane lane : columns.lanes_of(adding)) {
    const int index = indices.row()->as<int>()[lane] - cases.first;
    if (own[index] == nullptr)
      own[index] = totals_of(name, key_of(cases.all[index]).value_or(model::BattleLog::By{}));
    const int added = amounts.row()->as<int>()[lane];
    const Lane place = places[lane];
    whole[place] += added;
    if (own[index] != whole) own[index][place] += added;
    if (std::max(std::abs(whole[place]), std::abs(own[index][place])) > language::kLargestResult)
      m_.fail(kTallyAmount);
  }
  columns.charge_scalar(2 * adding.count);
}

void LaneLog::track(int name, const Wide& step, const Wide& value) {
  using language::advice::kTrackStep;
  Columns& columns = m_.columns;
  const Column when = m_.tightened(whole_of(m_, require(m_, step, kIntegers, kTrackStep)));
  if (when.low() < 0 || when.high() > language::kMostLogSteps) m_.fail(kTrackStep);
  const Column values =
      columns.as_row(loggable(value, language::advice::kTrackValue), Width::dword);
  const Column are_flags = columns.as_row(has_type(m_, value, Type::flag), Width::byte);
  const Column steps = columns.as_row(when, Width::dword);
  const Lane* const places = columns.places_in_batch();
  const auto first = static_cast<int>(when.low());
  Few<int*> own(static_cast<std::size_t>(when.range().size()), nullptr);
  for (const Lane lane : columns.lanes_of(m_.active())) {
    const int at = steps.row()->as<int>()[lane];
    int*& lanes = own[at - first];
    if (lanes == nullptr)
      lanes = tracked_.try_emplace({at, name}, lanes_, kNotTracked).first->second.data();
    const int number = values.row()->as<int>()[lane];
    lanes[places[lane]] =
        number == 0 && are_flags.row()->as<std::int8_t>()[lane] != 0 ? kTrackedFalse : number;
  }
  columns.charge_scalar(m_.active().count);
}

void LaneLog::add_to(model::BattleLog& log, const std::vector<std::int8_t>& winners,
                     const std::vector<bool>& fits) const {
  Lanes values(lanes_);
  // Keeps those that are wanted with no branch on each, which would be a coin's throw.
  const auto gather = [&](const Lanes& all, int unwanted) {
    values.resize(lanes_);
    std::size_t kept = 0;
    for (int lane = 0; lane < lanes_; ++lane) {
      values[kept] = all[lane] == kTrackedFalse ? 0 : all[lane];
      kept += static_cast<std::size_t>(all[lane] != unwanted) &
              static_cast<std::size_t>(fits.empty() || fits[lane]);
    }
    values.resize(kept);
    return kept > 0;
  };
  for (const auto& [key, totals] : totals_) {
    if (gather(totals, 0)) count_values(values, log.tallies[key]);
  }
  for (const auto& [key, all] : tracked_) {
    if (!gather(all, kNotTracked)) continue;
    model::BattleLog::Tracked& tracked = log.timeline[key];
    count_values(values, tracked.values);
    for (int lane = 0; lane < lanes_ && key.second == 0; ++lane) {
      const bool is_led =
          all[lane] != kNotTracked && all[lane] != 0 && (fits.empty() || fits[lane]);
      tracked.led += is_led ? 1 : 0;
      tracked.leader_won += is_led && (all[lane] > 0 ? 1 : -1) == winners[lane] ? 1 : 0;
    }
  }
}

}  // namespace killdice::vector::batch
