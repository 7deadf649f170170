#include "analysis/matchups/matchups.hpp"

#include <algorithm>
#include <limits>
#include <numeric>
#include <utility>

#include "analysis/matchups/dominance.hpp"
#include "analysis/matchups/matrix_game.hpp"
#include "analysis/mixture.hpp"
#include "analysis/verdict.hpp"

namespace killdice::analysis {
namespace {

/// By default, for all the pairs together, and again for all the fresh trials.
constexpr double kPairsTrials = 1e8;
constexpr std::uint64_t kFewestPairTrials = 10'000;
/// A share that is under this part of the largest is noise.
constexpr double kNegligibleShare = 0.001;

class GameOfChoices {
 public:
  GameOfChoices(const MatchupsQuestion& question, const Choices& choices, Executor& executor)
      : question_(question),
        choices_(choices),
        executor_(executor),
        gauge_(question.settings.kind(), question.measure) {}

  Matchups play() && {
    const Payoffs payoffs(choices_, result_.pairs, play_pairs(), gauge_.yes_no());
    for (const std::size_t side : {kOurs, kTheirs})
      result_.choices[side] = dominated_choices(payoffs, side);
    find_mixes(payoffs);
    for (const std::size_t side : {kOurs, kTheirs}) {
      find_answers(payoffs, side);
      mark_dominated_by_mixes(payoffs, side, result_.choices[side]);
    }
    result_.must_mix = payoffs.surely_has_no_saddle();
    measure_choices();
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
    const model::Bounds limits = gauge_.metric().bounds;
    const auto task = [&](std::size_t pair) {
      return gauge_.task(choices_.settings(pair), effort, 0);
    };
    const auto take = [&](std::size_t pair, const runner::CellResult& played) {
      if (!played.outcome)
        throw model::InputError(played.skip_reason.after("with " + choices_.describe(pair) + ": "));
      result_.pairs.push_back(gauge_.read(*played.outcome));
      result_.trials += result_.pairs.back().trials.value_or(0);
      result_.short_of_precision |= gauge_.falls_short(*played.outcome, effort);
      joint.push_back(gauge_.read(*played.outcome, kAlpha / static_cast<double>(choices_.pairs()))
                          .interval.value_or(Interval{1.0 * limits.least, 1.0 * limits.greatest}));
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
    MatrixGame game{open[kOurs].size(), open[kTheirs].size()};
    for (const std::size_t ours : open[kOurs]) {
      for (const std::size_t theirs : open[kTheirs])
        game.payoffs.push_back(payoffs.mean(kOurs, ours, theirs));
    }
    const Equilibrium found = solve(game);
    set_mix(payoffs, kOurs, open[kOurs], found.rows, found.value);
    set_mix(payoffs, kTheirs, open[kTheirs], found.columns, -found.value);
  }

  /// Takes one choice if that does as well as the mix, and otherwise drops the shares that are
  /// noise.
  void set_mix(const Payoffs& payoffs, std::size_t side, const std::vector<std::size_t>& open,
               std::vector<double> shares, double value) {
    std::vector<double> floors(open.size(), std::numeric_limits<double>::infinity());
    for (std::size_t i = 0; i < open.size(); ++i) {
      for (std::size_t other = 0; other < choices_.count(1 - side); ++other) {
        floors[i] = std::min(floors[i], payoffs.mean(side, open[i], other));
      }
    }
    const auto safest = std::max_element(floors.begin(), floors.end());
    if (*safest >= value - payoffs.negligible()) {
      result_.choices[side][open[safest - floors.begin()]].share = 1;
      return;
    }
    const double least = executor_.is_exact()
                             ? 0
                             : kNegligibleShare * *std::max_element(shares.begin(), shares.end());
    for (double& share : shares) share = share > least ? share : 0;
    const double sum = std::accumulate(shares.begin(), shares.end(), 0.0);
    for (std::size_t i = 0; i < open.size(); ++i)
      result_.choices[side][open[i]].share = shares[i] / sum;
  }

  void find_answers(const Payoffs& payoffs, std::size_t side) {
    const std::vector<std::size_t> answers = result_.mix_of(1 - side);
    for (std::size_t own = 0; own < choices_.count(side); ++own) {
      result_.choices[side][own].answer =
          *std::min_element(answers.begin(), answers.end(), [&](std::size_t a, std::size_t b) {
            return payoffs.mean(side, own, a) < payoffs.mean(side, own, b);
          });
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
