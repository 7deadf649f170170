#pragma once

#include <functional>
#include <string>
#include <vector>

#include "analysis/executor.hpp"
#include "analysis/statistics.hpp"
#include "games/kinds.hpp"
#include "model/question.hpp"

// Stand-ins for the engines, which make thousands of repeats cheap.
namespace killdice::testing {

inline const model::Kind& wall() { return games::assault_kind(); }

using OddsOf = std::function<model::Odds(const model::Settings&, const model::Expressions&)>;

/// The exact engine, which works out each scenario once.
model::Odds exact_odds(const model::Settings& settings, const model::Expressions& expressions);
double exact_mean(const model::Settings& settings, std::size_t metric = 0);

/// Answers each task from known odds: with the odds themselves, or with counts drawn from them.
class OddsExecutor : public analysis::Executor {
 public:
  /// Whether the tasks of one stage draw the same random numbers, as on an engine, or unrelated
  /// ones, as when a parameter changes the order in which dice are thrown.
  enum class Dice { shared, unrelated };

  explicit OddsExecutor(OddsOf odds = exact_odds, std::uint64_t seed = 1);
  OddsExecutor(std::uint64_t seed, Dice dice, OddsOf odds = exact_odds);

  void play(const analysis::Round& round, const Receiver& receive) override;
  model::Outcome play_one(const runner::Task& task, std::optional<std::size_t> only_metric = {});

 private:
  OddsOf odds_;
  Dice dice_ = Dice::shared;
  std::uint64_t tasks_ = 0;
};

/// The real engine, on one thread.
inline analysis::EngineExecutor vector_player(std::uint64_t seed) {
  return analysis::EngineExecutor({.seed = seed, .threads = 1});
}

/// A kind that no engine knows, with decimal parameters x, y and z, a number and a yes/no metric.
const model::Kind& toy_kind();
inline constexpr std::size_t kToyNumber = 0;
inline constexpr std::size_t kToyChance = 1;

/// The toy kind's odds, when a metric's mean is this function of x, y and z.
OddsOf toy_odds(std::size_t metric, std::function<double(double, double, double)> mean);

model::Axis axis(const model::Kind& kind, const std::string& name,
                 const std::vector<model::Value>& values);
model::Axis whole_axis(const model::Kind& kind, const std::string& name, int first, int last);
/// The middles of equal parts of a range.
model::Axis toy_axis(const std::string& name, double low, double high, int steps);

/// Counts the intervals that hold the truth.
class Coverage {
 public:
  void add(bool held);
  void add(const analysis::Interval& interval, double truth);

  double share() const { return held_ / count_; }
  /// Honest 95% intervals give a lower share in fewer than 1 in 2,000 sets of independent repeats.
  static double least_share(int repeats);

 private:
  double held_ = 0;
  double count_ = 0;
};

}  // namespace killdice::testing
