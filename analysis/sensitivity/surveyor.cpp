#include "analysis/sensitivity/surveyor.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "analysis/axes.hpp"
#include "model/errors.hpp"

namespace killdice::analysis {
namespace {

constexpr std::size_t kPilotCombinations = 64;
/// So many trials that all go one way show a chance to be within 2% of certain, even when the error
/// is shared among 100,000 combinations.
constexpr std::uint64_t kFewestFirstTrials = 768;
constexpr std::uint64_t kCutShortTrials = 64;
/// Cutting short adds a variance of about 1 / (768 * 64) at most to a combination's mean. It is
/// done only where the combinations' own is hundreds of times that, and many are foregone.
constexpr double kLeastVariance = 0.01;
constexpr double kLeastForegoneShare = 0.25;

/// Three eighths. A product of parts of this size is only 7% noisier than one of halves.
std::uint64_t first_part_of(std::uint64_t trials) {
  return std::max(kFewestFirstTrials, trials / 8 * 3);
}

bool is_foregone(double chance) { return chance == 0 || chance == 1; }

/// Clopper and Pearson's (1934) exact interval, when so many trials all gave `mean`.
Interval foregone_interval(double mean, std::uint64_t trials, double alpha) {
  const double sure = std::pow(alpha / 2, 1 / static_cast<double>(trials));
  return mean == 0 ? Interval{0, 1 - sure} : Interval{sure, 1};
}

/// Bonferroni's share of the error for each combination.
double joint_alpha(const Sampling& sampling) {
  return kAlpha / static_cast<double>(sampling.size());
}

int leap_in(const model::Outcome& outcome, std::size_t metric) {
  return model::with_histograms(
      outcome, [&](const auto& all) { return all[metric].reach().value_or(model::Reach{}).leap; });
}

void describe(Survey& survey, const Sampling& sampling, const std::vector<double>& means,
              std::optional<std::uint64_t> trials) {
  for (const double mean : means) {
    survey.rounding = std::max(survey.rounding, kRounding * std::abs(mean));
  }
  if (trials) survey.trials = static_cast<double>(*trials);
  survey.independent_samples = sampling.independent_samples();
}

}  // namespace

void reject_combination(const Grid& grid, std::uint64_t cell, const model::Problem& reason) {
  throw model::InputError(fmt::format("a combination cannot be played: {}. It has {}", reason.text,
                                      describe_cell(grid, cell)),
                          reason.advice);
}

std::vector<std::uint64_t> pilot_cells(const Sampling& sampling) {
  const std::size_t size = std::min(kPilotCombinations, sampling.size());
  std::vector<std::uint64_t> cells(size);
  for (std::size_t i = 0; i < size; ++i) {
    cells[i] = sampling.cell(i * (sampling.size() - 1) / std::max<std::size_t>(1, size - 1));
  }
  return cells;
}

std::vector<Estimate> Surveyor::look_at(const std::vector<std::uint64_t>& cells,
                                        std::uint64_t trials, std::string purpose) const {
  const auto task = [&](std::size_t i) {
    return gauge_.task(grid_.settings(cells[i]), {trials}, 0);
  };
  std::vector<Estimate> estimates;
  executor_.play({std::move(purpose), cells.size(), task, gauge_.index()},
                 [&](std::size_t i, const runner::CellResult& played) {
                   estimates.push_back(gauge_.read(outcome_in(cells[i], played)));
                 });
  return estimates;
}

runner::Task Surveyor::equal_part(const Sampling& sampling, std::size_t number,
                                  std::optional<std::uint64_t> trials) const {
  const std::size_t parts = trials ? sampling.parts() : 1;
  const std::size_t index = number / parts;
  const std::size_t part = number % parts;
  return gauge_.task(grid_.settings(sampling.cell(index)), {(trials.value_or(0) + part) / parts},
                     sampling.stage(index, part));
}

bool Surveyor::has_begun(const Sampling& sampling, std::uint64_t trials) const {
  return executor_.has_saved(equal_part(sampling, 0, trials));
}

Survey Surveyor::play(const Sampling& sampling, Design design,
                      std::optional<std::uint64_t> trials) const {
  const std::size_t parts = trials ? sampling.parts() : 1;
  const auto task = [&](std::size_t i) { return equal_part(sampling, i, trials); };
  Survey survey{.design = design};
  std::vector<double> means;
  model::Outcome pooled;
  const Interval anything = span_of(gauge_.metric().bounds);
  executor_.play({"combinations", sampling.size() * parts, task, gauge_.index()},
                 [&](std::size_t i, const runner::CellResult& played) {
                   const std::uint64_t cell = sampling.cell(i / parts);
                   const model::Outcome& outcome = outcome_in(cell, played);
                   means.push_back(gauge_.read(outcome).mean);
                   survey.leap = std::max(survey.leap, leap_in(outcome, gauge_.index()));
                   if (i % parts == 0) {
                     pooled = outcome;
                   } else {
                     pool(pooled, outcome);
                   }
                   if (i % parts + 1 < parts) return;
                   survey.joint_intervals[cell] =
                       gauge_.read(pooled, joint_alpha(sampling)).interval.value_or(anything);
                 });
  survey.views = sampling.views(means);
  describe(survey, sampling, means, trials);
  return survey;
}

bool Surveyor::two_stages_pay(const SobolPoints& points, std::uint64_t trials) const {
  if (!gauge_.yes_no() || trials < 2 * kFewestFirstTrials) return false;
  const std::vector<Estimate> pilot = look_at(pilot_cells(points), first_part_of(trials), "pilot");
  const double each = 1 / static_cast<double>(pilot.size());
  double foregone = 0;
  double mean = 0;
  double mean_square = 0;
  for (const Estimate& seen : pilot) {
    foregone += is_foregone(seen.mean) ? each : 0;
    mean += each * seen.mean;
    mean_square += each * seen.mean * seen.mean;
  }
  return foregone >= kLeastForegoneShare && mean_square - mean * mean >= kLeastVariance;
}

Survey Surveyor::play_in_two_stages(const SobolPoints& points, std::uint64_t trials) const {
  const std::uint64_t first_trials = first_part_of(trials);
  const double first_share = static_cast<double>(first_trials) / static_cast<double>(trials);
  const double alpha = joint_alpha(points);
  const auto task = [&](std::size_t index, std::size_t part, std::uint64_t part_trials) {
    return gauge_.task(grid_.settings(points.cell(index)), {part_trials},
                       points.stage(index, part));
  };

  std::vector<double> means(2 * points.size());
  const auto first_task = [&](std::size_t index) { return task(index, 0, first_trials); };
  executor_.play({"combinations", points.size(), first_task, gauge_.index()},
                 [&](std::size_t index, const runner::CellResult& played) {
                   means[2 * index] = gauge_.read(outcome_in(points.cell(index), played)).mean;
                 });

  Survey survey{.design = Design::sobol};
  const auto second_task = [&](std::size_t index) {
    return task(index, 1, is_foregone(means[2 * index]) ? kCutShortTrials : trials - first_trials);
  };
  const auto receive_second = [&](std::size_t index, const runner::CellResult& played) {
    const std::uint64_t cell = points.cell(index);
    const double first = means[2 * index];
    const double second = means[2 * index + 1] = gauge_.read(outcome_in(cell, played)).mean;
    const double mean = first_share * first + (1 - first_share) * second;
    Interval interval = foregone_interval(first, first_trials, alpha);
    if (is_foregone(first)) {
      ++survey.cut_short;
    } else {
      const auto successes = std::llround(mean * static_cast<double>(trials));
      interval = wilson_interval(static_cast<std::uint64_t>(successes), trials, alpha);
    }
    survey.joint_intervals[cell] = {std::min(interval.low, mean), std::max(interval.high, mean)};
  };
  executor_.play({"doubtful combinations", points.size(), second_task, gauge_.index()},
                 receive_second);
  survey.views = points.views(means, first_share);
  describe(survey, points, means, trials);
  return survey;
}

const model::Outcome& Surveyor::outcome_in(std::uint64_t cell,
                                           const runner::CellResult& played) const {
  if (!played.outcome) reject_combination(grid_, cell, played.skip_reason);
  if (!model::was_counted(*played.outcome, gauge_.index())) {
    reject_combination(grid_, cell, {"too few of its trials fit the test that they are given"});
  }
  return *played.outcome;
}

/// Adds up the parts of one combination. Exact odds have only one.
void Surveyor::pool(model::Outcome& pooled, const model::Outcome& more) const {
  auto& sum = std::get<model::Tally>(pooled);
  const auto& part = std::get<model::Tally>(more);
  sum.trials += part.trials;
  sum.histograms[gauge_.index()] += part.histograms[gauge_.index()];
}

}  // namespace killdice::analysis
