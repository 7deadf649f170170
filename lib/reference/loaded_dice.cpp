#include "reference/loaded_dice.hpp"

#include <memory>

#include "language/player.hpp"
#include "model/errors.hpp"

namespace killdice::reference {
namespace {

/// Half of its throws are fair. The rest come up at an end: in turn always the first face, always
/// the last, or either. Rules keep their rare events there.
class LoadedThrower final : public language::Thrower {
 public:
  void begin_trial(int trial) { leaning_ = static_cast<Leaning>(trial % 3); }

  int roll(const language::Die& die) override {
    if (toss()) return fair_->roll(die);
    const bool first = leans_first();
    int place = first ? 0 : die.faces() - 1;
    while (die.count == 0 && die.chances[place] == 0) place += first ? 1 : -1;
    return place;
  }

  language::ChanceSample chance(double percent) override {
    return toss() ? fair_->chance(percent) : language::ChanceSample{leans_first()};
  }

 private:
  enum class Leaning { first, last, either };

  bool toss() { return fair_->chance(50).made; }
  bool leans_first() { return leaning_ == Leaning::either ? toss() : leaning_ == Leaning::first; }

  std::unique_ptr<language::Thrower> fair_ = language::random_thrower({});
  Leaning leaning_ = Leaning::first;
};

}  // namespace

std::vector<model::Reach> reach_with_loaded_dice(const games::RulesFile& rules) {
  constexpr int kLoadedTrials = 96;
  constexpr std::int64_t kMostLoadedSteps = 1'000'000;
  language::Player player(*rules.setup);
  LoadedThrower dice;
  std::vector<model::Reach> all;
  std::int64_t steps = 0;
  for (int trial = 0; trial < kLoadedTrials && steps < kMostLoadedSteps; ++trial) {
    dice.begin_trial(trial);
    try {
      const std::span<const int> metrics = player.play(dice);
      for (std::size_t i = 0; i < metrics.size(); ++i) {
        const model::Reach seen{metrics[i], metrics[i]};
        if (i == all.size()) all.push_back(seen);
        all[i] = all[i].joined(seen);
        all[i].leap = all[i].greatest - all[i].least;
      }
    } catch (const model::Fault&) {
      // It counts only if a trial of the run itself reaches it.
    }
    steps += player.steps_taken();
  }
  all.resize(rules.setup->rulebook->metrics.size());
  // What these trials never moved may yet move either way.
  constexpr int kUnknownLeap = 100;
  for (model::Reach& reach : all) {
    if (reach.leap == 0)
      reach = {reach.least - kUnknownLeap, reach.greatest + kUnknownLeap, kUnknownLeap};
  }
  return all;
}

}  // namespace killdice::reference
