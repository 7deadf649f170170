#include "analysis/balance.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "analysis/axes.hpp"
#include "analysis/goal_records.hpp"
#include "model/errors.hpp"

namespace killdice::analysis {
namespace {

constexpr std::uint64_t kFirstRoundTrials = 256;
/// The search has stages from 1 up, one a round.
constexpr std::uint32_t kFinalStage = 1000;
/// The search stops at intervals this much wider than the finalists' are: telling apart settings
/// that are nearer than that would cost more than all the rest.
constexpr double kSearchCoarseness = 2;
/// Up to this many trials cost so little that the search takes as many as the finalists.
constexpr std::uint64_t kCheapTrials = 16'384;

/// Plays rounds of fresh trials, each as long as all before it, on the cells not yet eliminated.
class Search {
 public:
  Search(const BalanceQuestion& question, Executor& executor, double coarseness)
      : question_(question),
        executor_(executor),
        coarseness_(coarseness),
        grid_(balance_grid(question)),
        variants_(question.settings, question.goals),
        records_(question, variants_, grid_.size()) {}

  Elimination eliminate() {
    Elimination elimination(play_first_round(), question_.goals.front(), question_.top);
    result_.settings = elimination.settings();
    std::uint32_t stage = 2;
    while (!executor_.is_exact() && play_on(elimination, stage)) ++stage;
    return elimination;
  }

  Balance judge(const Elimination& elimination) && {
    const std::vector<Candidate> leaders = elimination.leaders();
    const std::vector<std::size_t> hopeful = elimination.hopeful_settings();
    std::set<std::size_t> unlisted(hopeful.begin(), hopeful.end());
    for (const Candidate& leader : leaders) unlisted.erase(leader.setting);
    result_.unlisted_hopefuls = unlisted.size();

    // The reading that each goal of each leader has come to.
    std::vector<std::size_t> chosen;
    for (const Candidate& leader : leaders) {
      Finalist& finalist = result_.finalists.emplace_back(Finalist{leader.cell});
      for (std::size_t goal = 0; goal < question_.goals.size(); ++goal) {
        chosen.push_back(records_.best_reading(leader.cell, goal).cell);
        finalist.goals.push_back({.estimate = records_.estimate_of(leader.cell, chosen.back()),
                                  .choices = variants_.readings[chosen.back()].choices});
      }
    }
    if (!executor_.is_exact()) play_finalists(chosen);
    for (std::size_t i = 0; i < leaders.size(); ++i) {
      hold_to_goals(result_.finalists[i], elimination.choices_of(leaders[i].setting));
    }
    find_idle_axes();
    std::sort(result_.finalists.begin(), result_.finalists.end(),
              [](const Finalist& a, const Finalist& b) {
                return std::pair(a.miss, a.cell) < std::pair(b.miss, b.cell);
              });
    return std::move(result_);
  }

 private:
  /// So many trials of one variant of a cell.
  struct Order {
    std::size_t cell;
    std::size_t variant;
    std::uint64_t trials;
  };

  std::uint64_t most_search_trials() const {
    const std::uint64_t most = final_effort(question_).trials.value_or(kDefaultTrialCap);
    const auto coarser = static_cast<std::uint64_t>(coarseness_ * coarseness_);
    return std::max(most / coarser, std::min(most, kCheapTrials));
  }

  runner::Task task_of(const Order& order, std::uint32_t stage) const {
    const Variants::Variant& variant = variants_.all[order.variant];
    return {variant.applied_to(grid_.settings(order.cell)), variant.expressions, order.trials,
            stage};
  }

  Round round_of(std::string purpose, std::size_t size, runner::TaskSource task) const {
    Round round{std::move(purpose), size, std::move(task)};
    if (variants_.readings.size() == 1) round.metric = variants_.readings.front().metric;
    return round;
  }

  void record(const Order& order, const model::Outcome& outcome) {
    if (const auto* tally = std::get_if<model::Tally>(&outcome)) result_.trials += tally->trials;
    records_.add(order.cell, order.variant, outcome);
  }

  std::vector<Candidate> play_first_round() {
    const auto replies = static_cast<std::size_t>(count_cells(question_.min_over));
    const auto plans = static_cast<std::size_t>(count_cells(question_.max_over));
    const std::size_t variants = variants_.all.size();
    const std::uint64_t trials = std::min(kFirstRoundTrials, most_search_trials());
    const auto order = [&](std::size_t i) {
      return Order{grid_.kept(i / variants), i % variants, trials};
    };
    const auto task = [&](std::size_t i) { return task_of(order(i), 1); };

    std::vector<Candidate> candidates;
    // A plan that does not fit is no choice at all, but one that is refused might be the best.
    std::set<std::size_t> refused_settings;
    model::Problem last_reason;
    const auto enter = [&](std::size_t i, const runner::CellResult& played) {
      const std::size_t cell = order(i).cell;
      Candidate candidate{cell / replies / plans, cell / replies, cell};
      if (played.outcome) {
        record(order(i), *played.outcome);
      } else {
        last_reason = played.skip_reason;
        if (!conflict_in(task(i).settings)) refused_settings.insert(candidate.setting);
      }
      if (order(i).variant + 1 < variants) return;
      if (!records_.is_whole(cell)) return note_skip(cell, last_reason);
      records_.score(candidate);
      candidates.push_back(candidate);
    };
    executor_.play(round_of("round 1", grid_.kept_count() * variants, task), enter);
    for (const Candidate& one : candidates) played_cells_.push_back(one.cell);

    std::erase_if(candidates,
                  [&](const Candidate& one) { return refused_settings.contains(one.setting); });
    if (candidates.empty()) {
      throw model::InputError(result_.skipped > 0
                                  ? result_.first_skip.after("every setting was skipped; with ")
                                  : last_reason.after("every setting was skipped: "));
    }
    result_.refused = refused_settings.size();
    return candidates;
  }

  /// Cells that differ only in an idle axis have the same dice and the same fate, so their means
  /// are the same after any number of rounds.
  void find_idle_axes() {
    for (std::size_t goal = 0; goal < question_.goals.size(); ++goal) {
      std::vector<std::optional<double>> means(grid_.size());
      for (const std::size_t cell : played_cells_)
        means[cell] = records_.best_reading(cell, goal).mean;
      std::vector<std::optional<double>> fresh(grid_.size());
      for (const Finalist& one : result_.finalists) fresh[one.cell] = one.goals[goal].estimate.mean;
      const std::vector<std::size_t> idle = idle_axes(grid_, means);
      if (goal == 0) result_.idle_axes = idle;
      std::erase_if(result_.idle_axes, [&](std::size_t axis) {
        return std::count(idle.begin(), idle.end(), axis) == 0 || moves(grid_, fresh, axis);
      });
    }
  }

  /// Returns false when no cell is worth more trials.
  bool play_on(Elimination& elimination, std::uint32_t stage) {
    std::vector<std::size_t> undecided = elimination.drop_hopeless();
    std::vector<Candidate>& candidates = elimination.candidates();
    std::erase_if(undecided, [&](std::size_t index) {
      const std::size_t cell = candidates[index].cell;
      return records_.trials(cell) >= most_search_trials() || records_.is_known(cell, coarseness_);
    });
    if (undecided.empty()) return false;

    // Threads make tasks while results come in, so the tasks must not read the records.
    std::vector<Order> orders;
    for (const std::size_t index : undecided) {
      const std::size_t cell = candidates[index].cell;
      const std::uint64_t had = records_.trials(cell);
      for (std::size_t variant = 0; variant < variants_.all.size(); ++variant) {
        if (records_.has(cell, variant))
          orders.push_back({cell, variant, std::min(had, most_search_trials() - had)});
      }
    }
    const auto task = [&](std::size_t i) { return task_of(orders[i], stage); };
    executor_.play(round_of(fmt::format("round {}", stage), orders.size(), task),
                   [&](std::size_t i, const runner::CellResult& played) {
                     record(orders[i], outcome_of(played));
                   });
    for (const std::size_t index : undecided) records_.score(candidates[index]);
    return true;
  }

  /// `chosen` has a reading for each goal of each finalist.
  void play_finalists(const std::vector<std::size_t>& chosen) {
    const std::size_t goals = question_.goals.size();
    const double alpha = kAlpha / static_cast<double>(chosen.size());
    // For each finalist and variant, the readings that are wanted of it.
    std::map<std::pair<std::size_t, std::size_t>, std::vector<const Variants::Reading*>> by_variant;
    for (std::size_t i = 0; i < chosen.size(); ++i) {
      const Variants::Reading& reading = variants_.readings[chosen[i]];
      by_variant[{i / goals, reading.variant}].push_back(&reading);
    }
    const std::vector plays(by_variant.begin(), by_variant.end());
    const auto precision_of = [&](const Variants::Reading& reading) {
      const Effort effort = final_effort(question_, reading.goal);
      return Precision{reading.metric, records_.metric(reading.goal), effort.precision.value_or(0),
                       effort.trials.value_or(kDefaultTrialCap), alpha};
    };

    const Effort effort = final_effort(question_);
    const auto task = [&](std::size_t i) {
      const auto [finalist, variant] = plays[i].first;
      runner::Task made = task_of(
          {result_.finalists[finalist].cell, variant, effort.trials.value_or(0)}, kFinalStage);
      std::vector<Precision> wanted;
      for (const Variants::Reading* reading : plays[i].second)
        wanted.push_back(precision_of(*reading));
      if (effort.precision) govern(made, wanted);
      return made;
    };
    executor_.play(
        round_of("finalists", plays.size(), task),
        [&](std::size_t i, const runner::CellResult& played) {
          const model::Outcome& outcome = outcome_of(played);
          result_.trials += std::get<model::Tally>(outcome).trials;
          for (const Variants::Reading* reading : plays[i].second) {
            result_.finalists[plays[i].first.first].goals[reading->goal].estimate =
                estimate(outcome, reading->metric, records_.metric(reading->goal), alpha);
            result_.short_of_precision |= question_.effort.precision && reading->goal == 0 &&
                                          !precision_of(*reading).reached(outcome);
          }
        });
  }

  /// `plans` are the candidates that are left of its setting.
  void hold_to_goals(Finalist& finalist, const std::vector<Candidate>& plans) const {
    for (std::size_t index = 0; index < question_.goals.size(); ++index) {
      const Goal& goal = question_.goals[index];
      GoalResult& found = finalist.goals[index];
      found.gap = found.estimate.mean - goal.middle();
      std::optional<Interval> value = found.estimate.interval;
      if (value) {
        const std::vector<Candidate> own = records_.readings_of(finalist.cell, index);
        value = best_play_given(own, best_play(own).cell, *value);
        if (index == 0) value = best_play_given(plans, finalist.cell, *value);
      }
      found.within = analysis::judge(value, {goal.low, goal.high});
      finalist.miss = std::max(finalist.miss, goal.miss(found.estimate.mean));
      if (finalist.within != Verdict::outside && found.within != Verdict::inside)
        finalist.within = found.within;
    }
  }

  void note_skip(std::size_t cell, const model::Problem& reason) {
    if (result_.skipped++ == 0)
      result_.first_skip = reason.after(describe_cell(grid_, cell) + ": ");
  }

  const BalanceQuestion& question_;
  Executor& executor_;
  const double coarseness_;
  const Grid grid_;
  const Variants variants_;
  GoalRecords records_;
  std::vector<std::size_t> played_cells_;
  Balance result_;
};

}  // namespace

Balance balance(const BalanceQuestion& question, Executor& executor) {
  require_answerable(question, executor.method());
  Search search(question, executor, kSearchCoarseness);
  const Elimination elimination = search.eliminate();
  return std::move(search).judge(elimination);
}

std::vector<Candidate> find_best_play(const BalanceQuestion& question, Executor& executor) {
  return Search(question, executor, 1).eliminate().choices_of(0);
}

}  // namespace killdice::analysis
