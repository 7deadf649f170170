#include "strategy/policy_gradient.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "strategy/features.hpp"

namespace killdice::strategy {
namespace {

using Form = model::Tactic::Form;

double tune(const char* name, double usual) { const char* v = std::getenv(name); return v ? atof(v) : usual; }
const double kHeadStart = tune("HEAD", 1);
const double kFirstRate = tune("RATE", 0.3);
const double kRateFall = tune("FALL", 50);
const double kMemory = tune("MEM", 0.9);
const double kPriorChoices = tune("PRIOR", 10);
const double kDecay = tune("DECAY", 0.01);
const double kOptimism = tune("OPT", 1);
const double kShareAveraged = tune("AVG", 0.5);
const double kCutoff = tune("CUT", 0.03);
const double kCutoff1 = tune("CUT1", 0.3);
const double kTable = tune("TABLE", 0.3);
const double kBase = tune("BASE", 4);
constexpr std::size_t kMostWeights = 1 << 19;

/// The mean aim of the other trials' choices in each one's scope, drawn towards the mean of all.
/// Taking it from a trial's aim leaves the slope as it was, and makes it less noisy.
class Baselines {
 public:
  Baselines(const Tape& tape, std::span<const double> aims, double mean)
      : scopes_(tape.scopes.size(), {kBase * mean, kBase}) {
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
  std::vector<std::pair<double, double>> scopes_;
};

}  // namespace

Lesson::Lesson(const Tape& tape, std::span<const double> aims, int decision_count)
    : decisions(decision_count) {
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
  for (const Tape::Step& step : tape.steps) {
    const double advantage = aims[step.trial] - baselines.of(step, aims[step.trial]);
    ++decisions[tape.scopes.entries()[step.scope].second].choices;
    for (; option < step.options_end; ++option) {
      const auto [entry, chance] = tape.options[option];
      const double slope = advantage * ((option == step.taken ? 1.0 : 0.0) - chance);
      of_entries[entry].sum += slope;
      of_entries[entry].squares += slope * slope;
    }
  }
  for (const auto& [key, decision] : tape.scopes.entries()) ++decisions[decision].scopes;

  std::uint32_t feature = 0;
  for (std::size_t entry = 0; entry < of_entries.size(); ++entry) {
    const auto [decision, end] = tape.entries[entry];
    for (; feature < end; ++feature) {
      Slope& slope = decisions[decision].slopes[tape.features[feature]];
      slope.sum += model::sign_of(model::side_of(decision)) * of_entries[entry].sum;
      slope.squares += of_entries[entry].squares;
    }
  }
}

PolicyGradient::PolicyGradient(model::Policy start, std::array<bool, model::kSides> learns, int rounds)
    : start_(std::move(start)), learns_(learns), rounds_(rounds), decisions_(start_.hows.size()) {
  for (Decision& decision : decisions_) decision.weights[kUsualFeature].value = kHeadStart;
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
  const auto foreseen = [](const Weight& weight) { return weight.value + kOptimism * weight.last_step; };
  for (int side = 0; side < model::kSides; ++side) {
    if (learns_[side])
      policy->strategies[side] = std::make_shared<model::Strategy>(strategy_of(side, foreseen, 1));
  }
  return policy;
}

void PolicyGradient::take_in(Decision& decision, const Lesson::OfDecision& lesson) {
  // A table is of use only if situations come up again. The first lesson shows whether they do.
  if (!decision.has_chosen_form && lesson.choices > 0) {
    decision.has_chosen_form = true;
    if (lesson.scopes > kTable * lesson.choices && lesson.scopes > 100) decision.form = Form::weights;
  }
  for (const auto& [key, slope] : lesson.slopes.entries()) {
    if (decision.weights.size() >= kMostWeights && decision.weights.find(key) == nullptr) continue;
    Lesson::Slope& own = decision.weights[key].slope;
    own.sum += slope.sum;
    own.squares += slope.squares;
  }
}

int PolicyGradient::first_averaged_round() const {
  return static_cast<int>(rounds_ * (1 - kShareAveraged));
}

void PolicyGradient::step(std::span<const Lesson> lessons) {
  double variance = 0;
  for (const Lesson& lesson : lessons) {
    variance += lesson.variance_of_aim / static_cast<double>(lessons.size());
    for (std::size_t place = 0; place < decisions_.size(); ++place)
      take_in(decisions_[place], lesson.decisions[place]);
  }
  const double rate = kFirstRate / std::sqrt(1 + round_ / kRateFall);
  const double fresh = std::max(1 - kMemory, 1.0 / (round_ + 1));
  const bool is_averaged = round_++ >= first_averaged_round();
  for (Decision& decision : decisions_) {
    for (auto& [key, weight] : decision.weights.entries()) {
      const auto [sum, squares] = std::exchange(weight.slope, {});
      weight.mean_square += fresh * (std::max(sum * sum, squares) - weight.mean_square);
      const double size = std::sqrt(weight.mean_square + kPriorChoices * variance);
      weight.last_step = sum == 0 ? 0 : rate * sum / size;
      weight.value += weight.last_step - (key == kUsualFeature ? 0 : rate * kDecay * weight.value);
      if (is_averaged) weight.total += weight.value;
    }
  }
}

model::Strategy PolicyGradient::strategy(int side) const {
  model::Strategy average = strategy_of(
      side, [](const Weight& weight) { return weight.total; }, 1.0 / (rounds_ - first_averaged_round()));
  for (model::Tactic& tactic : average.tactics) tactic.cutoff = learns_[1 - side] ? kCutoff : kCutoff1;
  return average;
}

}  // namespace killdice::strategy
