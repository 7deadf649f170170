#include "analysis/elimination.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <span>
#include <utility>

#include "analysis/verdict.hpp"

namespace killdice::analysis {
namespace {

using Group = std::span<const Candidate>;

constexpr double kInfinity = std::numeric_limits<double>::infinity();

/// The runs of candidates that have the same setting, or the same plan.
std::vector<Group> split(Group candidates, std::size_t Candidate::*key) {
  std::vector<Group> groups;
  std::size_t first = 0;
  for (std::size_t end = 1; end <= candidates.size(); ++end) {
    if (end < candidates.size() && candidates[end].*key == candidates[first].*key) continue;
    groups.push_back(candidates.subspan(first, end - first));
    first = end;
  }
  return groups;
}

Interval bounds_after_best_reply(Group plan) {
  Interval bounds{kInfinity, kInfinity};
  for (const Candidate& reply : plan) {
    bounds = {std::min(bounds.low, reply.bounds.low), std::min(bounds.high, reply.bounds.high)};
  }
  return bounds;
}

Interval bounds_after_best_plan(Group setting) {
  Interval bounds{-kInfinity, -kInfinity};
  for (const Group plan : split(setting, &Candidate::plan)) {
    const Interval replied = bounds_after_best_reply(plan);
    bounds = {std::max(bounds.low, replied.low), std::max(bounds.high, replied.high)};
  }
  return bounds;
}

/// `choices` are those of the setting that best play may yet come to.
Interval worst_miss(const Goal& first, Group setting, Group choices) {
  Interval others{kInfinity, 0};
  for (const Candidate& choice : choices) {
    others = {std::min(others.low, choice.other_misses.low),
              std::max(others.high, choice.other_misses.high)};
  }
  const Interval own = first.miss(bounds_after_best_plan(setting));
  return {std::max(own.low, others.low), std::max(own.high, others.high)};
}

/// The one that `before` others come before, going by one end of their intervals.
double nth_lowest(const std::vector<Interval>& intervals, double Interval::*end,
                  std::size_t before) {
  if (before >= intervals.size()) return kInfinity;
  std::vector<double> ends;
  ends.reserve(intervals.size());
  for (const Interval& interval : intervals) ends.push_back(interval.*end);
  const auto nth = ends.begin() + static_cast<std::ptrdiff_t>(before);
  std::nth_element(ends.begin(), nth, ends.end());
  return *nth;
}

std::vector<Candidate> unbeaten_choices(Group setting) {
  std::vector<Candidate> kept;
  const double assured = bounds_after_best_plan(setting).low;
  for (const Group plan : split(setting, &Candidate::plan)) {
    const double ceiling = bounds_after_best_reply(plan).high;
    if (ceiling < assured - kRounding) continue;
    for (const Candidate& reply : plan) {
      if (reply.bounds.low <= ceiling + kRounding) kept.push_back(reply);
    }
  }
  return kept;
}

}  // namespace

// Of choices that are equal but for rounding, it takes the first.
Candidate best_play(Group setting) {
  Candidate best{.mean = -kInfinity};
  for (const Group plan : split(setting, &Candidate::plan)) {
    Candidate replied = plan.front();
    for (const Candidate& reply : plan) {
      if (reply.mean < replied.mean - kRounding) replied = reply;
    }
    if (replied.mean > best.mean + kRounding) best = replied;
  }
  best.bounds = bounds_after_best_plan(setting);
  return best;
}

Interval best_play_given(std::vector<Candidate> setting, std::size_t chosen_cell, Interval fresh) {
  for (Candidate& choice : setting) {
    if (choice.cell == chosen_cell) choice.bounds = fresh;
  }
  const Interval value = bounds_after_best_plan(setting);
  return {std::min(value.low, fresh.low), std::max(value.high, fresh.high)};
}

Elimination::Elimination(std::vector<Candidate> candidates, const Goal& first, std::size_t winners)
    : candidates_(std::move(candidates)), first_(first), winners_(winners) {}

std::size_t Elimination::settings() const { return split(candidates_, &Candidate::setting).size(); }

std::vector<std::size_t> Elimination::drop_hopeless() {
  const std::vector<Group> settings = split(candidates_, &Candidate::setting);
  std::vector<Interval> misses;
  misses.reserve(settings.size());
  for (const Group setting : settings)
    misses.push_back(worst_miss(first_, setting, unbeaten_choices(setting)));
  const double last_winner_at_worst = nth_lowest(misses, &Interval::high, winners_ - 1);
  const double first_loser_at_best = nth_lowest(misses, &Interval::low, winners_);

  std::vector<Candidate> kept;
  std::vector<std::size_t> undecided;
  for (std::size_t i = 0; i < settings.size(); ++i) {
    // Many settings may tie at no miss at all, where a goal has one end. None can do better.
    const bool is_perfect = misses[i].high == 0;
    if (misses[i].low > last_winner_at_worst || (last_winner_at_worst == 0 && !is_perfect))
      continue;
    const std::vector<Candidate> choices = unbeaten_choices(settings[i]);
    const bool is_decided =
        choices.size() == 1 && (is_perfect || misses[i].high < first_loser_at_best);
    for (const Candidate& choice : choices) {
      if (!is_decided) undecided.push_back(kept.size());
      kept.push_back(choice);
    }
  }
  candidates_ = std::move(kept);
  return undecided;
}

std::vector<Candidate> Elimination::choices_of(std::size_t setting) const {
  const auto [first, end] = std::equal_range(
      candidates_.begin(), candidates_.end(), Candidate{setting},
      [](const Candidate& a, const Candidate& b) { return a.setting < b.setting; });
  return {first, end};
}

std::vector<std::size_t> Elimination::hopeful_settings() const {
  std::vector<std::size_t> hopeful;
  for (const Group setting : split(candidates_, &Candidate::setting)) {
    if (worst_miss(first_, setting, unbeaten_choices(setting)).low <= 1)
      hopeful.push_back(setting.front().setting);
  }
  return hopeful;
}

std::vector<Candidate> Elimination::leaders() const {
  std::vector<Candidate> best;
  for (const Group setting : split(candidates_, &Candidate::setting)) {
    best.push_back(best_play(setting));
  }
  std::stable_sort(best.begin(), best.end(),
                   [](const Candidate& a, const Candidate& b) { return a.miss < b.miss; });
  best.resize(std::min(best.size(), winners_));
  return best;
}

}  // namespace killdice::analysis
