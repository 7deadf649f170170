#include "run/cross_check.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <type_traits>

#include "model/errors.hpp"
#include "run/players.hpp"

namespace killdice::runner {
namespace {

/// Quick rules are given more: one part in `kPartsOfBlock` of a block, which takes a few
/// milliseconds.
constexpr std::uint64_t kFewestInterpretedTrials = 256;
constexpr std::uint64_t kPartsOfBlock = 4;
/// Fewer compiled trials than this would hide a mistake in their own noise.
constexpr std::uint64_t kFewestCompiledTrials = 4096;
/// A block is short if its trials are slow, so this bounds the time.
constexpr std::uint64_t kMostBlocks = 4;
/// No analysis comes to these stages, so the trials are independent of any that are checked.
constexpr std::uint32_t kInterpretedStage = 0xC000'0000;
constexpr std::uint32_t kCompiledStage = kInterpretedStage + 1;

/// The negative logarithm of the chance that one comparison fails by luck. There are at most two
/// for each trial and metric, so even with 1,000 metrics they add up to less than 1e-9.
constexpr double kMostSurprise = 36;
/// The exact engine leaves out courses that are far rarer than this.
constexpr double kLeastChance = 1e-9;

/// Chernoff's bound for `count` of `trials` when each has this chance, as a negative logarithm.
/// Hoeffding showed that it also holds for draws without replacement.
double surprise_at(double count, double trials, double chance) {
  const auto term = [&](double seen, double share) {
    return seen > 0 ? seen * std::log(seen / (trials * std::max(share, kLeastChance))) : 0;
  };
  return term(count, chance) + term(trials - count, 1 - chance);
}

/// Compares the shares that are below, and at or below, each value that the trials had. Against
/// counts it is a permutation test: the trials should look like a draw from both put together.
template <class Weight>
bool is_unlike(const model::Histogram& seen, const model::BasicHistogram<Weight>& claimed) {
  if (claimed.empty()) return false;  // it was not counted, or no trial fitted the given test
  constexpr double kPooled = std::is_integral_v<Weight> ? 1 : 0;
  const auto trials = static_cast<double>(seen.total());
  const double whole = static_cast<double>(claimed.total()) + kPooled * trials;
  const auto bins = claimed.bins();
  auto next = bins.begin();
  double count = 0;
  double weight = 0;
  const auto is_unlike_below = [&](int value) {
    for (; next != bins.end() && next->value < value; ++next)
      weight += static_cast<double>(next->weight);
    return surprise_at(count, trials, (weight + kPooled * count) / whole) > kMostSurprise;
  };
  for (const auto& [value, times] : seen.bins()) {
    if (is_unlike_below(value)) return true;
    count += static_cast<double>(times);
    if (is_unlike_below(value + 1)) return true;
  }
  return false;
}

model::Tally sample_of(Engine engine, const model::Scenario& scenario, const Task& task,
                       std::uint32_t stage, std::uint64_t fewest) {
  const auto sampler = prepare({engine}, scenario, task.expressions);
  const std::uint64_t trials = engine == Engine::reference
                                   ? std::max(fewest, sampler->block_trials() / kPartsOfBlock)
                                   : fewest;
  model::Tally tally = scenario.empty_tally(task.expressions);
  for (std::uint64_t block = 0; block < kMostBlocks && tally.trials < trials; ++block) {
    sampler->play({.stage = stage, .block = block},
                  std::min(trials - tally.trials, sampler->block_trials()), tally);
  }
  return tally;
}

/// The last are kept, since a run comes in many parts. Players may differ with the seed.
const model::Tally& interpreted_trials(const model::Scenario& scenario, const Task& task) {
  thread_local std::optional<Task> last;
  thread_local model::Tally trials;
  const auto same = [](const model::Expression& a, const model::Expression& b) {
    return a.identity == b.identity && a.is_given == b.is_given;
  };
  if (!last || !scenario.kind->choices.empty() || last->settings != task.settings ||
      !std::equal(last->expressions.begin(), last->expressions.end(), task.expressions.begin(),
                  task.expressions.end(), same)) {
    trials =
        sample_of(Engine::reference, scenario, task, kInterpretedStage, kFewestInterpretedTrials);
    last = Task{task.settings, task.expressions};
  }
  return trials;
}

}  // namespace

bool contradicts(const model::Tally& trials, const model::Outcome& outcome) {
  return model::with_histograms(outcome, [&](const auto& claimed) {
    for (std::size_t metric = 0; metric < claimed.size(); ++metric) {
      if (is_unlike(trials.histograms[metric], claimed[metric])) return true;
    }
    return false;
  });
}

bool is_miscompiled(const Method& method, const Task& task, const CellResult& result) {
  if (!result.outcome || task.settings.kind().is_built_in()) return false;
  const auto* const tally = std::get_if<model::Tally>(&*result.outcome);
  if (tally != nullptr && (result.instruction_set.empty() || tally->trials == 0)) return false;
  try {
    const model::Scenario scenario = with_players(method, task.settings.resolve());
    const bool was_interpreted =
        tally != nullptr &&
        prepare({Engine::vector}, scenario, task.expressions)->interprets(task.trials);
    if (was_interpreted) return false;
    const model::Tally& interpreted = interpreted_trials(scenario, task);
    if (tally == nullptr || tally->trials >= kFewestCompiledTrials)
      return contradicts(interpreted, *result.outcome);
    // The compiled cell is still kept, so this plays the very plan that gave the result.
    return contradicts(interpreted, sample_of(Engine::vector, scenario, task, kCompiledStage,
                                              kFewestCompiledTrials));
  } catch (const model::Fault&) {
    // A fault counts only if the job's own trials meet it. And a trial may be too long for the
    // interpreter alone.
    return false;
  }
}

}  // namespace killdice::runner
