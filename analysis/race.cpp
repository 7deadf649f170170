#include "analysis/race.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <span>
#include <utility>

#include "analysis/verdict.hpp"

namespace killdice::analysis {
namespace {

using Group = std::span<const Entrant>;

constexpr double kInfinity = std::numeric_limits<double>::infinity();

/// The runs of entrants that have the same setting, or the same plan.
std::vector<Group> split(Group entrants, std::size_t Entrant::*key) {
  std::vector<Group> groups;
  std::size_t first = 0;
  for (std::size_t end = 1; end <= entrants.size(); ++end) {
    if (end < entrants.size() && entrants[end].*key == entrants[first].*key) continue;
    groups.push_back(entrants.subspan(first, end - first));
    first = end;
  }
  return groups;
}

Interval bounds_after_best_reply(Group plan) {
  Interval bounds{kInfinity, kInfinity};
  for (const Entrant& reply : plan) {
    bounds = {std::min(bounds.low, reply.bounds.low), std::min(bounds.high, reply.bounds.high)};
  }
  return bounds;
}

Interval bounds_after_best_plan(Group setting) {
  Interval bounds{-kInfinity, -kInfinity};
  for (const Group plan : split(setting, &Entrant::plan)) {
    const Interval replied = bounds_after_best_reply(plan);
    bounds = {std::max(bounds.low, replied.low), std::max(bounds.high, replied.high)};
  }
  return bounds;
}

/// How near the target, and how far from it, a value within these bounds can be.
Interval distance(const Interval& value, double target) {
  return {std::max({0.0, value.low - target, target - value.high}),
          std::max(value.high - target, target - value.low)};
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

void keep_unbeaten_choices(Group setting, std::vector<Entrant>& kept) {
  const double assured = bounds_after_best_plan(setting).low;
  for (const Group plan : split(setting, &Entrant::plan)) {
    const double ceiling = bounds_after_best_reply(plan).high;
    if (ceiling < assured - kRounding) continue;
    for (const Entrant& reply : plan) {
      if (reply.bounds.low <= ceiling + kRounding) kept.push_back(reply);
    }
  }
}

/// Of choices that are equal but for rounding, the first.
Entrant best_choice(Group setting) {
  Entrant best{.mean = -kInfinity};
  for (const Group plan : split(setting, &Entrant::plan)) {
    Entrant replied = plan.front();
    for (const Entrant& reply : plan) {
      if (reply.mean < replied.mean - kRounding) replied = reply;
    }
    if (replied.mean > best.mean + kRounding) best = replied;
  }
  return best;
}

}  // namespace

Race::Race(std::vector<Entrant> entrants, double target, std::size_t places)
    : entrants_(std::move(entrants)), target_(target), places_(places) {}

std::size_t Race::settings() const { return split(entrants_, &Entrant::setting).size(); }

std::vector<std::size_t> Race::drop_hopeless() {
  const std::vector<Group> settings = split(entrants_, &Entrant::setting);
  std::vector<Interval> distances;
  distances.reserve(settings.size());
  for (const Group setting : settings) {
    distances.push_back(distance(bounds_after_best_plan(setting), target_));
  }
  const double last_place_at_worst = nth_lowest(distances, &Interval::high, places_ - 1);
  const double first_loser_at_best = nth_lowest(distances, &Interval::low, places_);

  std::vector<Entrant> kept;
  std::vector<std::size_t> undecided;
  for (std::size_t i = 0; i < settings.size(); ++i) {
    if (distances[i].low > last_place_at_worst) continue;
    const std::size_t first = kept.size();
    keep_unbeaten_choices(settings[i], kept);
    const bool placed_for_sure = distances[i].high < first_loser_at_best;
    if (placed_for_sure && kept.size() == first + 1) continue;
    for (std::size_t place = first; place < kept.size(); ++place) undecided.push_back(place);
  }
  entrants_ = std::move(kept);
  return undecided;
}

std::vector<Entrant> Race::leaders() const {
  std::vector<Entrant> best;
  for (const Group setting : split(entrants_, &Entrant::setting)) {
    best.push_back(best_choice(setting));
  }
  std::stable_sort(best.begin(), best.end(), [&](const Entrant& a, const Entrant& b) {
    return std::abs(a.mean - target_) < std::abs(b.mean - target_);
  });
  best.resize(std::min(best.size(), places_));
  return best;
}

}  // namespace killdice::analysis
