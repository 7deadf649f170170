#include "analysis/goal_records.hpp"

#include <algorithm>

namespace killdice::analysis {
namespace {

/// The search's bounds. A setting is lost only if its own bounds and its rivals' are wrong at once.
constexpr double kSearchAlpha = 0.01;

}  // namespace

GoalRecords::GoalRecords(const BalanceQuestion& question, const Variants& variants,
                         std::size_t cells)
    : question_(question), variants_(variants), outcomes_(cells * variants.readings.size()) {
  for (const Goal& goal : question.goals)
    metrics_.push_back(goal.measure.describe(question.settings.kind()));
}

void GoalRecords::add(std::size_t cell, std::size_t variant, const model::Outcome& outcome) {
  for (const std::size_t reading : variants_.all[variant].readings) {
    const std::size_t metric = variants_.readings[reading].metric;
    std::optional<model::Outcome>& own = outcomes_[place(cell, reading)];
    if (const auto* tally = std::get_if<model::Tally>(&outcome)) {
      if (!own) own = model::Tally{};
      std::get<model::Tally>(*own) += {tally->trials, {tally->histograms[metric]}, {}};
    } else {
      own = model::Odds{{std::get<model::Odds>(outcome).distributions[metric]}, {}};
    }
  }
}

bool GoalRecords::has(std::size_t cell, std::size_t variant) const {
  return outcomes_[place(cell, variants_.all[variant].readings.front())].has_value();
}

bool GoalRecords::is_whole(std::size_t cell) const {
  std::vector<bool> played(metrics_.size());
  for (const Variants::Reading& reading : variants_.readings) {
    if (has(cell, reading.variant)) played[reading.goal] = true;
  }
  return std::find(played.begin(), played.end(), false) == played.end();
}

std::uint64_t GoalRecords::trials(std::size_t cell) const {
  for (std::size_t reading = 0; reading < variants_.readings.size(); ++reading) {
    if (const auto& own = outcomes_[place(cell, reading)])
      return std::get<model::Tally>(*own).trials;
  }
  return 0;
}

bool GoalRecords::is_known(std::size_t cell, double coarseness) const {
  for (std::size_t reading = 0; reading < variants_.readings.size(); ++reading) {
    const std::optional<model::Outcome>& own = outcomes_[place(cell, reading)];
    const std::size_t goal = variants_.readings[reading].goal;
    const std::optional<double> precision = final_effort(question_, goal).precision;
    if (!precision || (own && !Precision{0, metrics_[goal], *precision * coarseness}.reached(*own)))
      return false;
  }
  return true;
}

Estimate GoalRecords::estimate_of(std::size_t cell, std::size_t reading) const {
  const std::optional<model::Outcome>& own = outcomes_[place(cell, reading)];
  if (!own) return {.mean = kNoFigure};
  return estimate(*own, 0, metrics_[variants_.readings[reading].goal], kSearchAlpha);
}

std::vector<Candidate> GoalRecords::readings_of(std::size_t cell, std::size_t goal) const {
  const Interval anything = span_of(metrics_[goal].bounds);
  std::vector<Candidate> choices;
  for (std::size_t index = 0; index < variants_.readings.size(); ++index) {
    const Variants::Reading& reading = variants_.readings[index];
    if (reading.goal != goal || !has(cell, reading.variant)) continue;
    const Estimate found = estimate_of(cell, index);
    choices.push_back({.plan = reading.plan,
                       .cell = index,
                       .mean = found.exists() ? found.mean : anything.low,
                       .bounds = found.interval.value_or(anything),
                       .miss = question_.goals[goal].miss(found.mean)});
  }
  return choices;
}

void GoalRecords::score(Candidate& candidate) const {
  const Candidate first = best_reading(candidate.cell, 0);
  candidate.mean = first.mean;
  candidate.bounds = first.bounds;
  candidate.miss = first.miss;
  candidate.other_misses = {};
  for (std::size_t goal = 1; goal < metrics_.size(); ++goal) {
    const Candidate other = best_reading(candidate.cell, goal);
    const Interval miss = question_.goals[goal].miss(other.bounds);
    candidate.miss = std::max(candidate.miss, other.miss);
    candidate.other_misses = {std::max(candidate.other_misses.low, miss.low),
                              std::max(candidate.other_misses.high, miss.high)};
  }
}

}  // namespace killdice::analysis
