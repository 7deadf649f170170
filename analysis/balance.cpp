#include "analysis/balance.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "analysis/axes.hpp"
#include "analysis/elimination.hpp"
#include "model/errors.hpp"

namespace killdice::analysis {
namespace {

constexpr std::uint64_t kFirstRoundTrials = 256;
/// The search's bounds. A setting is lost only if its own bounds and its rivals' are wrong at once.
constexpr double kSearchAlpha = 0.01;
/// The search has stages from 1 up, one a round.
constexpr std::uint32_t kFinalStage = 1000;
/// The search stops at intervals this much wider than the finalists' are: telling apart settings
/// that are nearer than that would cost more than all the rest.
constexpr double kSearchCoarseness = 2;
/// Up to this many trials cost so little that the search takes as many as the finalists.
constexpr std::uint64_t kCheapTrials = 16'384;

bool fits_together(const model::Settings& settings) {
  try {
    settings.resolve();
    return true;
  } catch (const model::Conflict&) {
    return false;
  }
}

/// Plays rounds of fresh trials, each as long as all before it, on the cells not yet eliminated.
class Search {
 public:
  Search(const BalanceQuestion& question, Executor& executor)
      : question_(question),
        executor_(executor),
        grid_(balance_grid(question)),
        gauge_(question.settings.kind(), question.measure),
        effort_(final_effort(question)),
        tallies_(executor.is_exact() ? 0 : grid_.size()) {}

  Balance run() {
    const std::uint64_t trials = std::min(kFirstRoundTrials, most_search_trials());
    Elimination elimination(play_first_round(trials), question_.target, question_.top);
    result_.settings = elimination.settings();
    if (executor_.is_exact()) {
      for (const Candidate& leader : elimination.leaders()) {
        add_finalist(leader.cell, {.mean = leader.mean, .interval = leader.bounds});
      }
      return std::move(result_);
    }
    std::uint32_t stage = 2;
    while (play_on(elimination, stage)) ++stage;
    play_finalists(elimination.leaders());
    return std::move(result_);
  }

 private:
  std::uint64_t most_search_trials() const {
    const std::uint64_t most = effort_.trials.value_or(kDefaultTrialCap);
    const auto coarser = static_cast<std::uint64_t>(kSearchCoarseness * kSearchCoarseness);
    return std::max(most / coarser, std::min(most, kCheapTrials));
  }

  std::vector<Candidate> play_first_round(std::uint64_t trials) {
    const auto replies = static_cast<std::size_t>(count_cells(question_.min_over));
    const auto plans = static_cast<std::size_t>(count_cells(question_.max_over));
    const auto task = [&](std::size_t cell) {
      return gauge_.task(grid_.settings(cell), {trials}, 1);
    };
    std::vector<Candidate> candidates;
    std::vector<std::optional<double>> means(grid_.size());
    // A plan that does not fit is no choice at all, but one that is refused might be the best.
    std::set<std::size_t> refused_settings;
    const auto enter = [&](std::size_t cell, const runner::CellResult& played) {
      Candidate candidate{cell / replies / plans, cell / replies, cell};
      if (!played.outcome) {
        if (fits_together(grid_.settings(cell))) refused_settings.insert(candidate.setting);
        return note_skip(cell, played.skip_reason);
      }
      update(candidate, *played.outcome);
      means[cell] = candidate.mean;
      candidates.push_back(candidate);
    };
    executor_.play({"round 1", grid_.size(), task, gauge_.index()}, enter);

    std::erase_if(candidates,
                  [&](const Candidate& one) { return refused_settings.contains(one.setting); });
    if (candidates.empty()) {
      throw model::InputError(result_.first_skip.after("every setting was skipped; with "));
    }
    result_.refused = refused_settings.size();
    result_.idle_axes = idle_axes(grid_, means);
    return candidates;
  }

  /// Returns false when no cell is worth more trials.
  bool play_on(Elimination& elimination, std::uint32_t stage) {
    std::vector<std::size_t> undecided = elimination.drop_hopeless();
    std::vector<Candidate>& candidates = elimination.candidates();
    std::erase_if(undecided,
                  [&](std::size_t index) { return has_had_enough(candidates[index].cell); });
    if (undecided.empty()) return false;

    // Threads make tasks while results come in, so the tasks must not read the tallies.
    std::vector<std::pair<std::size_t, std::uint64_t>> orders;
    for (const std::size_t index : undecided) {
      const std::uint64_t had = tallies_[candidates[index].cell].trials;
      orders.emplace_back(candidates[index].cell, std::min(had, most_search_trials() - had));
    }
    const auto task = [&](std::size_t i) {
      return gauge_.task(grid_.settings(orders[i].first), {orders[i].second}, stage);
    };
    executor_.play({fmt::format("round {}", stage), undecided.size(), task, gauge_.index()},
                   [&](std::size_t i, const runner::CellResult& played) {
                     update(candidates[undecided[i]], outcome_of(played));
                   });
    return true;
  }

  bool has_had_enough(std::size_t cell) const {
    const model::Tally& tally = tallies_[cell];
    if (tally.trials >= most_search_trials()) return true;
    return effort_.precision &&
           Precision{0, gauge_.metric(), *effort_.precision * kSearchCoarseness}.reached(tally);
  }

  /// Pools a round's trials with the cell's earlier ones.
  void update(Candidate& candidate, const model::Outcome& outcome) {
    Estimate found;
    if (const auto* tally = std::get_if<model::Tally>(&outcome)) {
      result_.trials += tally->trials;
      tallies_[candidate.cell] += {tally->trials, {tally->histograms[gauge_.index()]}, {}};
      found = estimate(tallies_[candidate.cell], 0, gauge_.metric(), kSearchAlpha);
    } else {
      found = gauge_.read(outcome);
    }
    candidate.mean = found.mean;
    const model::Bounds widest = gauge_.metric().bounds;
    candidate.bounds = found.interval.value_or(
        Interval{static_cast<double>(widest.least), static_cast<double>(widest.greatest)});
  }

  void play_finalists(const std::vector<Candidate>& leaders) {
    const double alpha = kAlpha / static_cast<double>(leaders.size());
    const auto task = [&](std::size_t i) {
      return gauge_.task(grid_.settings(leaders[i].cell), effort_, kFinalStage, alpha);
    };
    executor_.play({"finalists", leaders.size(), task, gauge_.index()},
                   [&](std::size_t i, const runner::CellResult& played) {
                     const model::Outcome& outcome = outcome_of(played);
                     result_.short_of_precision |=
                         gauge_.falls_short(outcome, question_.effort, alpha);
                     add_finalist(leaders[i].cell, gauge_.read(outcome, alpha));
                   });
    std::sort(result_.finalists.begin(), result_.finalists.end(),
              [](const Finalist& a, const Finalist& b) {
                return std::pair(std::abs(a.gap), a.cell) < std::pair(std::abs(b.gap), b.cell);
              });
  }

  void add_finalist(std::size_t cell, const Estimate& found) {
    const Interval wanted{question_.target - question_.tolerance,
                          question_.target + question_.tolerance};
    result_.trials += found.trials.value_or(0);
    result_.finalists.push_back(
        {cell, found, found.mean - question_.target, judge(found.interval, wanted)});
  }

  void note_skip(std::size_t cell, const model::Problem& reason) {
    if (result_.skipped++ == 0)
      result_.first_skip = reason.after(describe_cell(grid_, cell) + ": ");
  }

  /// For a cell that has been played before, and so is not skipped.
  static const model::Outcome& outcome_of(const runner::CellResult& played) {
    if (!played.outcome) throw model::InputError(played.skip_reason);
    return *played.outcome;
  }

  const BalanceQuestion& question_;
  Executor& executor_;
  const Grid grid_;
  const Gauge gauge_;
  const Effort effort_;
  /// Each cell's trials in the search, with the measure as their only metric.
  std::vector<model::Tally> tallies_;
  Balance result_;
};

}  // namespace

Balance balance(const BalanceQuestion& question, Executor& executor) {
  require_answerable(question, executor.method());
  return Search(question, executor).run();
}

}  // namespace killdice::analysis
