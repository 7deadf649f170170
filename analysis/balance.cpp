#include "analysis/balance.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <set>
#include <utility>

#include "analysis/axes.hpp"
#include "analysis/race.hpp"
#include "rules/errors.hpp"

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

bool fits_together(const rules::Settings& settings) {
  try {
    settings.resolve();
    return true;
  } catch (const rules::Conflict&) {
    return false;
  }
}

/// Plays rounds of fresh trials, each as long as all before it, on the cells still in the race.
class Search {
 public:
  Search(const BalanceQuestion& question, Player& player)
      : question_(question),
        player_(player),
        grid_(balance_grid(question)),
        gauge_(question.settings.kind(), question.measure),
        effort_(final_effort(question)),
        tallies_(player.is_exact() ? 0 : grid_.size()) {}

  Balance run() {
    const std::uint64_t trials = std::min(kFirstRoundTrials, most_search_trials());
    Race race(play_first_round(trials), question_.target, question_.top);
    result_.settings = race.settings();
    if (player_.is_exact()) {
      for (const Entrant& leader : race.leaders()) {
        add_finalist(leader.cell, {.mean = leader.mean, .interval = leader.bounds});
      }
      return std::move(result_);
    }
    std::uint32_t stage = 2;
    while (play_on(race, stage)) ++stage;
    play_finalists(race.leaders());
    return std::move(result_);
  }

 private:
  std::uint64_t most_search_trials() const {
    const std::uint64_t most = effort_.trials.value_or(kDefaultTrialCap);
    const auto coarser = static_cast<std::uint64_t>(kSearchCoarseness * kSearchCoarseness);
    return std::max(most / coarser, std::min(most, kCheapTrials));
  }

  std::vector<Entrant> play_first_round(std::uint64_t trials) {
    const auto replies = static_cast<std::size_t>(count_cells(question_.min_over));
    const auto plans = static_cast<std::size_t>(count_cells(question_.max_over));
    const auto task = [&](std::size_t cell) {
      return gauge_.task(grid_.settings(cell), {trials}, 1);
    };
    std::vector<Entrant> entrants;
    std::vector<std::optional<double>> means(grid_.size());
    // A plan that does not fit is no choice at all, but one that is refused might be the best.
    std::set<std::size_t> refused_settings;
    const auto enter = [&](std::size_t cell, const runner::CellResult& played) {
      Entrant entrant{cell / replies / plans, cell / replies, cell};
      if (!played.outcome) {
        if (fits_together(grid_.settings(cell))) refused_settings.insert(entrant.setting);
        return note_skip(cell, played.skip_reason);
      }
      update(entrant, *played.outcome);
      means[cell] = entrant.mean;
      entrants.push_back(entrant);
    };
    player_.play({"round 1", grid_.size(), task, gauge_.place()}, enter);

    std::erase_if(entrants,
                  [&](const Entrant& one) { return refused_settings.contains(one.setting); });
    if (entrants.empty()) {
      throw rules::InputError("every setting was skipped; with " + result_.first_skip);
    }
    result_.refused = refused_settings.size();
    result_.idle_axes = idle_axes(grid_, means);
    return entrants;
  }

  /// Returns false when no cell is worth more trials.
  bool play_on(Race& race, std::uint32_t stage) {
    std::vector<std::size_t> places = race.drop_hopeless();
    std::vector<Entrant>& entrants = race.entrants();
    std::erase_if(places, [&](std::size_t place) { return has_had_enough(entrants[place].cell); });
    if (places.empty()) return false;

    // Threads make tasks while results come in, so the tasks must not read the tallies.
    std::vector<std::pair<std::size_t, std::uint64_t>> orders;
    for (const std::size_t place : places) {
      const std::uint64_t had = tallies_[entrants[place].cell].trials;
      orders.emplace_back(entrants[place].cell, std::min(had, most_search_trials() - had));
    }
    const auto task = [&](std::size_t i) {
      return gauge_.task(grid_.settings(orders[i].first), {orders[i].second}, stage);
    };
    player_.play({fmt::format("round {}", stage), places.size(), task, gauge_.place()},
                 [&](std::size_t i, const runner::CellResult& played) {
                   update(entrants[places[i]], outcome_of(played));
                 });
    return true;
  }

  bool has_had_enough(std::size_t cell) const {
    const rules::Tally& tally = tallies_[cell];
    if (tally.trials >= most_search_trials()) return true;
    return effort_.precision &&
           Precision{0, gauge_.yes_no(), *effort_.precision * kSearchCoarseness}.reached(tally);
  }

  /// Pools a round's trials with the cell's earlier ones.
  void update(Entrant& entrant, const rules::Outcome& outcome) {
    Estimate found;
    if (const auto* tally = std::get_if<rules::Tally>(&outcome)) {
      result_.trials += tally->trials;
      tallies_[entrant.cell] += {tally->trials, {tally->histograms[gauge_.place()]}, {}};
      found = estimate(tallies_[entrant.cell], 0, gauge_.yes_no(), kSearchAlpha);
    } else {
      found = gauge_.read(outcome);
    }
    entrant.mean = found.mean;
    entrant.bounds = found.interval.value_or(Interval{0, std::numeric_limits<double>::max()});
  }

  void play_finalists(const std::vector<Entrant>& leaders) {
    const double alpha = kAlpha / static_cast<double>(leaders.size());
    const auto task = [&](std::size_t i) {
      return gauge_.task(grid_.settings(leaders[i].cell), effort_, kFinalStage, alpha);
    };
    player_.play({"finalists", leaders.size(), task, gauge_.place()},
                 [&](std::size_t i, const runner::CellResult& played) {
                   const rules::Outcome& outcome = outcome_of(played);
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

  void note_skip(std::size_t cell, const std::string& reason) {
    if (result_.skipped++ == 0) result_.first_skip = describe_cell(grid_, cell) + ": " + reason;
  }

  /// For a cell that has been played before, and so is not skipped.
  static const rules::Outcome& outcome_of(const runner::CellResult& played) {
    if (!played.outcome) throw rules::InputError(played.skip_reason);
    return *played.outcome;
  }

  const BalanceQuestion& question_;
  Player& player_;
  const Grid grid_;
  const Gauge gauge_;
  const Effort effort_;
  /// Each cell's trials in the search, with the measure as their only metric.
  std::vector<rules::Tally> tallies_;
  Balance result_;
};

}  // namespace

Balance balance(const BalanceQuestion& question, Player& player) {
  require_answerable(question, player.method());
  return Search(question, player).run();
}

}  // namespace killdice::analysis
