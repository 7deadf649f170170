#include "analysis/matchups/matchups.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "analysis/matchups/matrix_game.hpp"
#include "analysis/matchups/payoffs.hpp"
#include "analysis/mixture.hpp"
#include "analysis/verdict.hpp"

namespace killdice::analysis {
namespace {

/// By default, for all the pairs together, and again for all the fresh trials.
constexpr double kPairsTrials = 1e8;
constexpr std::uint64_t kFewestPairTrials = 10'000;

class GameOfChoices {
 public:
  GameOfChoices(const MatchupsQuestion& question, const Choices& choices, Executor& executor)
      : question_(question),
        choices_(choices),
        executor_(executor),
        gauge_(question.settings.kind(), question.measure) {}

  Matchups play() && {
    const Payoffs payoffs(choices_, result_.pairs, play_pairs());
    for (const std::size_t side : {kOurs, kTheirs})
      result_.choices[side] = dominated_choices(payoffs, side);
    find_mixes(payoffs);
    for (const std::size_t side : {kOurs, kTheirs}) {
      find_answers(payoffs, side);
      mark_dominated_by_mixes(payoffs, side, result_.choices[side]);
    }
    result_.must_mix = payoffs.surely_has_no_saddle();
    measure_choices();
    advise(payoffs, result_);
    return std::move(result_);
  }

 private:
  Effort effort_for(std::size_t cells) const {
    if (question_.effort.trials || question_.effort.precision) return question_.effort;
    return {shared_trials(kPairsTrials, cells, kFewestPairTrials, executor_.method().engine)};
  }

  /// Gives each pair an interval that holds jointly with all the others.
  std::vector<Interval> play_pairs() {
    std::vector<Interval> joint;
    const Effort effort = effort_for(choices_.pairs());
    const auto task = [&](std::size_t pair) {
      return gauge_.task(choices_.settings(pair), effort, 0);
    };
    const auto take = [&](std::size_t pair, const runner::CellResult& played) {
      const auto [found, problem] = read_result(played, gauge_);
      if (!found) throw model::InputError(problem.after("with " + choices_.describe(pair) + ": "));
      result_.pairs.push_back(*found);
      result_.trials += result_.pairs.back().trials.value_or(0);
      result_.short_of_precision |= gauge_.falls_short(outcome_of(played), effort);
      joint.push_back(
          gauge_.read(outcome_of(played), kAlpha / static_cast<double>(choices_.pairs()))
              .interval.value_or(span_of(gauge_.metric().bounds)));
    };
    executor_.play({"pairs", choices_.pairs(), task, gauge_.index()}, take);
    return joint;
  }

  // Leaving out dominated choices loses no value, and keeps them out of a mix where they would tie.
  void find_mixes(const Payoffs& payoffs) {
    std::array<std::vector<std::size_t>, 2> open;
    for (const std::size_t side : {kOurs, kTheirs}) {
      for (std::size_t choice = 0; choice < choices_.count(side); ++choice) {
        if (!result_.choices[side][choice].dominated_by) open[side].push_back(choice);
      }
    }
    std::array<std::size_t, 2> safest{};
    std::array<double, 2> floors{};
    for (const std::size_t side : {kOurs, kTheirs}) {
      safest[side] = *std::max_element(
          open[side].begin(), open[side].end(), [&](std::size_t a, std::size_t b) {
            return payoffs.worst_mean(side, a) < payoffs.worst_mean(side, b);
          });
      floors[side] = payoffs.worst_mean(side, safest[side]);
    }
    if (floors[kOurs] + floors[kTheirs] >= -payoffs.rounding()) {  // a saddle point
      for (const std::size_t side : {kOurs, kTheirs}) result_.choices[side][safest[side]].share = 1;
      return;
    }
    MatrixGame game{open[kOurs].size(), open[kTheirs].size()};
    for (const std::size_t ours : open[kOurs]) {
      for (const std::size_t theirs : open[kTheirs])
        game.payoffs.push_back(payoffs.mean(kOurs, ours, theirs));
    }
    const Equilibrium found = solve(game);
    for (const std::size_t side : {kOurs, kTheirs}) {
      const std::vector<double>& shares = side == kOurs ? found.rows : found.columns;
      for (std::size_t i = 0; i < shares.size(); ++i)
        result_.choices[side][open[side][i]].share = shares[i];
    }
  }

  void find_answers(const Payoffs& payoffs, std::size_t side) {
    const std::vector<std::size_t> answers = result_.mix_of(1 - side);
    for (std::size_t own = 0; own < choices_.count(side); ++own) {
      const std::size_t best =
          *std::min_element(answers.begin(), answers.end(), [&](std::size_t a, std::size_t b) {
            return payoffs.mean(side, own, a) < payoffs.mean(side, own, b);
          });
      const auto is_no_better = [&](std::size_t other) {
        return other == best || payoffs.least_lead(1 - side, best, other, own) >= 0;
      };
      if (std::all_of(answers.begin(), answers.end(), is_no_better))
        result_.choices[side][own].answer = best;
    }
  }

  std::vector<Estimate> estimates_of(std::vector<Mixture> mixtures) {
    std::vector<Estimate> estimates;
    estimates.reserve(mixtures.size());
    if (executor_.is_exact()) {
      for (const Mixture& mixture : mixtures) {
        double mean = 0;
        for (const Ingredient& part : mixture) mean += part.share * result_.pairs[part.key].mean;
        estimates.push_back({.mean = mean, .interval = Interval{mean, mean}});
      }
      return estimates;
    }
    const std::size_t count = mixtures.size();
    const MixtureResults played =
        play_mixtures({"fresh trials", std::move(mixtures),
                       [&](std::size_t pair) { return choices_.settings(pair); }, effort_for(count),
                       1, kAlpha / static_cast<double>(count)},
                      gauge_, executor_);
    result_.short_of_precision |= played.short_of_precision;
    for (const std::optional<Estimate>& found : played.estimates) {
      if (!found) throw model::InputError(played.first_skip);
      estimates.push_back(*found);
      result_.trials += found->trials.value_or(0);
    }
    return estimates;
  }

  void measure_choices() {
    std::vector<Mixture> mixtures;
    for (const std::size_t side : {kOurs, kTheirs}) {
      const std::vector<std::size_t> others = result_.mix_of(1 - side);
      for (std::size_t own = 0; own < choices_.count(side); ++own) {
        Mixture& mixture = mixtures.emplace_back();
        for (const std::size_t other : others) {
          mixture.push_back(
              {result_.choices[1 - side][other].share, choices_.pair(side, own, other)});
        }
      }
    }
    const std::vector<Estimate> estimates = estimates_of(std::move(mixtures));

    Interval value{std::numeric_limits<double>::infinity(),
                   -std::numeric_limits<double>::infinity()};
    double mean = 0;
    auto next = estimates.begin();
    for (const std::size_t side : {kOurs, kTheirs}) {
      for (ChoiceResult& choice : result_.choices[side]) {
        choice.estimate = *next++;
        const Interval own = choice.estimate.interval.value_or(Interval{});
        mean += choice.share * choice.estimate.mean / 2;
        if (side == kOurs) value.high = std::max(value.high, own.high);
        if (side == kTheirs) value.low = std::min(value.low, own.low);
      }
    }
    if (executor_.is_exact()) value = {mean, mean};
    result_.value = {.mean = mean,
                     .interval = Interval{std::min(value.low, mean), std::max(value.high, mean)},
                     .trials = estimates.front().trials};
  }

  const MatchupsQuestion& question_;
  const Choices& choices_;
  Executor& executor_;
  const Gauge gauge_;
  Matchups result_;
};

}  // namespace

std::vector<std::size_t> Matchups::mix_of(std::size_t side) const {
  const std::vector<ChoiceResult>& all = choices[side];
  std::vector<std::size_t> mix;
  for (std::size_t choice = 0; choice < all.size(); ++choice) {
    if (all[choice].share > 0) mix.push_back(choice);
  }
  std::stable_sort(mix.begin(), mix.end(), [&](std::size_t a, std::size_t b) {
    return all[a].share > all[b].share + kRounding;
  });
  return mix;
}

void require_answerable(const MatchupsQuestion& question, const Choices& choices,
                        const runner::Method& method) {
  model::at_place("with " + choices.describe(0), [&] {
    runner::check_playable(method, choices.settings(0).resolve(), question.measure.expressions);
  });
}

Matchups matchups(const MatchupsQuestion& question, const Choices& choices, Executor& executor) {
  return GameOfChoices(question, choices, executor).play();
}

}  // namespace killdice::analysis
