#include "strategy/policy_gradient.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "strategy/features.hpp"

namespace killdice::strategy {
namespace {

using Form = model::Tactic::Form;

/// Weights are in doublings of an option's odds. The usual option begins with twice the others'.
constexpr double kHeadStart = 1;
/// The most that a weight moves in the first round.
constexpr double kFirstRate = 0.4;
/// The share of a slope's mean square that comes from the last round.
constexpr double kShareOfLastRound = 0.1;
/// A slope is doubted as if it had the noise of so many choices more.
constexpr double kDoubt = 10;

struct Temper {
  /// After so many rounds the rate has fallen by the root of 2.
  double patience;
  /// Of a weight in a round, as a share of the rate. It keeps options from being given up for good.
  double decay;
  /// Tactic::cutoff, with a table and without. A table's mixes are exact enough to be meant.
  double cutoff_with_table;
  double cutoff;
};
/// Against a fixed opponent there is nothing to circle round, and seldom a reason to mix.
constexpr Temper kAlone = {50, 0.01, 0.5, 0.5};
constexpr Temper kTogether = {20, 0.2, 0.02, 0.3};

/// One entry of a table alone does the work of about so many features, so it decays the less.
constexpr double kFeaturesToAnEntry = 10;

constexpr std::size_t kMostWeights = 1 << 19;

/// The mean aim of the other trials' choices in each one's scope, drawn towards the mean of all.
/// Taking it from a trial's aim leaves the slope as it was, and makes it less noisy.
class Baselines {
 public:
  Baselines(const Tape& tape, std::span<const double> aims, double mean)
      : scopes_(tape.scopes.size(), {kChoicesAtTheMean * mean, kChoicesAtTheMean}) {
    for (const Tape::Step& step : tape.steps) {
      scopes_[step.scope].first += aims[step.trial];
      ++scopes_[step.scope].second;
    }
  }

  double of(const Tape::Step& step, double aim) const {
    const auto [total, count] = scopes_[step.scope];
    return (total - aim) / (count - 1);
  }

 private:
  static constexpr double kChoicesAtTheMean = 4;
  /// The total of the aim, and the choices.
  std::vector<std::pair<double, double>> scopes_;
};

}  // namespace

Lesson::Lesson(const Tape& tape, std::span<const double> aims, int decisions) : slopes(decisions) {
  const auto trials = static_cast<double>(aims.size());
  double mean = 0;
  for (const double aim : aims) mean += aim;
  mean /= trials;
  for (const double aim : aims) variance_of_aim += (aim - mean) * (aim - mean) / trials;
  const Baselines baselines(tape, aims, mean);

  // The slope of the logarithm of the taken option's chance is, for each option's own odds, whether
  // it was taken less its chance.
  std::vector<Slope> of_entries(tape.entries.size());
  std::uint32_t option = 0;
  std::uint32_t factor = 0;
  for (const Tape::Step& step : tape.steps) {
    const double advantage =
        step.weight * (aims[step.trial] - baselines.of(step, aims[step.trial]));
    for (; option < step.options_end; ++option) {
      const auto [factors_end, chance] = tape.options[option];
      const double slope = advantage * ((option == step.taken ? 1.0 : 0.0) - chance);
      for (; factor < factors_end; ++factor) {
        of_entries[tape.factors[factor]].sum += slope;
        of_entries[tape.factors[factor]].squares += slope * slope;
      }
    }
  }

  std::uint32_t feature = 0;
  for (std::size_t entry = 0; entry < of_entries.size(); ++entry) {
    const auto [decision, end] = tape.entries[entry];
    for (; feature < end; ++feature) {
      Slope& slope = slopes[decision][tape.features[feature]];
      slope.sum += model::sign_of(model::side_of(decision)) * of_entries[entry].sum;
      slope.squares += of_entries[entry].squares;
    }
  }
}

PolicyGradient::PolicyGradient(model::Policy start, std::array<bool, model::kSides> learns,
                               int rounds)
    : start_(std::move(start)), learns_(learns), rounds_(rounds), decisions_(start_.hows.size()) {
  for (Decision& decision : decisions_) decision.weights[kUsualFact.hash()].value = kHeadStart;
}

model::Strategy PolicyGradient::strategy_of(int side, double (*number)(const Weight&),
                                            double scale) const {
  model::Strategy strategy;
  for (std::size_t place = side; place < decisions_.size(); place += model::kSides) {
    model::Tactic& tactic = strategy.tactics.emplace_back(model::Tactic{decisions_[place].form});
    for (const auto& [key, weight] : decisions_[place].weights.entries())
      tactic.numbers[key] = number(weight) * scale;
  }
  return strategy;
}

std::shared_ptr<const model::Policy> PolicyGradient::policy() const {
  auto policy = std::make_shared<model::Policy>(start_);
  const auto foreseen = [](const Weight& weight) { return weight.value + weight.last_step; };
  for (int side = 0; side < model::kSides; ++side) {
    if (learns_[side])
      policy->strategies[side] = std::make_shared<model::Strategy>(strategy_of(side, foreseen, 1));
  }
  return policy;
}

void PolicyGradient::choose_forms(const Tape& tape) {
  constexpr std::uint64_t kFewSituations = 100;
  constexpr std::uint64_t kLeastRepeats = 3;
  constexpr std::uint64_t kManyRepeats = 10;
  std::vector<std::uint64_t> situations(decisions_.size());
  std::vector<std::uint64_t> choices(decisions_.size());
  for (const auto& [key, decision] : tape.scopes.entries()) ++situations[decision];
  for (const Tape::Step& step : tape.steps) ++choices[tape.scopes.entries()[step.scope].second];
  for (std::size_t place = 0; place < decisions_.size(); ++place) {
    const bool are_few = situations[place] <= kFewSituations;
    if (!are_few && kLeastRepeats * situations[place] > choices[place])
      decisions_[place].form = Form::weights;
    if (are_few && kManyRepeats * situations[place] < choices[place])
      decisions_[place].form = Form::table;
  }
}

void PolicyGradient::take_in(Decision& decision, const model::KeyMap<Lesson::Slope>& slopes) {
  for (const auto& [key, slope] : slopes.entries()) {
    if (decision.weights.size() >= kMostWeights && decision.weights.find(key) == nullptr) continue;
    Lesson::Slope& own = decision.weights[key].slope;
    own.sum += slope.sum;
    own.squares += slope.squares;
  }
}

void PolicyGradient::step(std::span<const Lesson> lessons) {
  double variance = 0;
  for (const Lesson& lesson : lessons) {
    variance += lesson.variance_of_aim / static_cast<double>(lessons.size());
    for (std::size_t place = 0; place < decisions_.size(); ++place)
      take_in(decisions_[place], lesson.slopes[place]);
  }
  const Temper& temper = learns_[0] && learns_[1] ? kTogether : kAlone;
  const double rate = kFirstRate / std::sqrt(1 + round_ / temper.patience);
  const double fresh = std::max(kShareOfLastRound, 1.0 / (round_ + 1));
  const bool is_averaged = round_++ >= rounds_ / 2;
  for (Decision& decision : decisions_) {
    const double decay = temper.decay / (decision.form == Form::table ? kFeaturesToAnEntry : 1);
    for (auto& [key, weight] : decision.weights.entries()) {
      const auto [sum, squares] = std::exchange(weight.slope, {});
      weight.mean_square += fresh * (std::max(sum * sum, squares) - weight.mean_square);
      const double size = std::sqrt(weight.mean_square + kDoubt * variance);
      weight.last_step = sum == 0 ? 0 : rate * sum / size;
      weight.value +=
          weight.last_step - (key == kUsualFact.hash() ? 0 : rate * decay * weight.value);
      if (is_averaged) weight.total += weight.value;
    }
  }
}

model::Strategy PolicyGradient::strategy(int side) const {
  const int averaged = rounds_ - rounds_ / 2;
  const Temper& temper = learns_[1 - side] ? kTogether : kAlone;
  model::Strategy average = strategy_of(
      side, [](const Weight& weight) { return weight.total; }, 1.0 / averaged);
  for (model::Tactic& tactic : average.tactics)
    tactic.cutoff = tactic.form == Form::weights ? temper.cutoff : temper.cutoff_with_table;
  return average;
}

}  // namespace killdice::strategy
