#include "executors.hpp"

#include <algorithm>
#include <boost/random/binomial_distribution.hpp>
#include <cmath>
#include <limits>
#include <map>

#include "dice/address.hpp"
#include "dice/distributions.hpp"
#include "exact/engine.hpp"
#include "games/kinds.hpp"
#include "model/errors.hpp"

namespace killdice::testing {
namespace {

/// The random words of one address, as a generator.
struct Words {
  using result_type = std::uint64_t;
  static constexpr result_type min() { return 0; }
  static constexpr result_type max() { return std::numeric_limits<result_type>::max(); }
  result_type operator()() { return dice::seed_words(address, next++)[0]; }

  dice::Address address;
  std::uint32_t next = 0;
};

void draw(const dice::Distribution& odds, std::uint64_t trials, Words& words, std::size_t metric,
          model::Tally& tally) {
  double rest = 1;
  for (std::size_t value = 0; value < odds.size() && trials > 0; ++value) {
    if (odds[value] <= 0) continue;
    std::uint64_t count = trials;
    if (value + 1 < odds.size() && odds[value] < rest) {
      const auto left = static_cast<std::int64_t>(trials);
      count = boost::random::binomial_distribution<std::int64_t>(left, odds[value] / rest)(words);
    }
    tally.add(metric, static_cast<int>(value), count);
    trials -= count;
    rest -= odds[value];
  }
}

model::Parameter toy_parameter(const std::string& name) {
  return {name, model::inches(-100, 100), 0.0, model::Source::assumed, name, name};
}

}  // namespace

model::Odds exact_odds(const model::Settings& settings, const model::Expressions& expressions) {
  static std::map<std::string, model::Odds> solved;
  const model::Settings defaults(settings.kind());
  std::string key = settings.kind().name;
  for (std::size_t i = 0; i < settings.values().listed().size(); ++i) {
    if (settings.values()[i] == defaults.values()[i]) continue;
    key += " " + std::to_string(i) + "=" + model::to_text(settings.values()[i]);
  }
  for (const model::Expression& test : expressions) key += " " + test.text;
  if (!solved.contains(key)) solved.emplace(key, exact::solve(settings.resolve(), expressions));
  return solved.at(key);
}

double exact_mean(const model::Settings& settings, std::size_t metric) {
  return analysis::estimate(exact_odds(settings, {}), metric, settings.kind().metrics[metric]).mean;
}

OddsExecutor::OddsExecutor(OddsOf odds, std::uint64_t seed)
    : Executor({.engine = runner::Engine::exact, .seed = seed}), odds_(std::move(odds)) {}

OddsExecutor::OddsExecutor(std::uint64_t seed, Dice dice, OddsOf odds)
    : Executor({.seed = seed}), odds_(std::move(odds)), dice_(dice) {}

void OddsExecutor::play(const analysis::Round& round, const Receiver& receive) {
  for (std::size_t i = 0; i < round.size; ++i) {
    runner::CellResult result;
    try {
      result.outcome = play_one(round.task(i), round.metric);
    } catch (const model::InputError& error) {
      result.skip_reason = error.problem();
    }
    receive(i, std::move(result));
  }
}

model::Outcome OddsExecutor::play_one(const runner::Task& task,
                                      std::optional<std::size_t> only_metric) {
  const model::Odds odds = odds_(task.settings, task.expressions);
  if (is_exact()) return odds;
  Words words{{method().seed, task.stage, dice_ == Dice::shared ? 0 : ++tasks_}};
  model::Tally tally;
  tally.histograms.resize(odds.distributions.size());
  for (std::optional goal = task.trials; goal;
       goal = task.next_goal ? task.next_goal(tally) : std::nullopt) {
    for (std::size_t metric = 0; metric < odds.distributions.size(); ++metric) {
      if (only_metric.value_or(metric) != metric) continue;
      draw(odds.distributions[metric].from_zero(), *goal - tally.trials, words, metric, tally);
    }
    tally.trials = *goal;
  }
  return tally;
}

const model::Kind& toy_kind() {
  static const model::SharedKind kind = model::Kind::declare(
      {"toy",
       "A known function",
       {toy_parameter("x"), toy_parameter("y"), toy_parameter("z")},
       {{"number", model::MetricType::number, "", "", "", {0, 1000}},
        {"chance", model::MetricType::yes_no, "", "", ""}},
       [](const model::Kind& self, const model::Values&) {
         // Any rules will do, if the exact engine would not refuse them.
         return model::Scenario{self.shared_from_this(),
                                model::Settings(games::assault_kind()).resolve().rules};
       }});
  return *kind;
}

OddsOf toy_odds(std::size_t metric, std::function<double(double, double, double)> mean) {
  return
      [metric, mean = std::move(mean)](const model::Settings& settings, const model::Expressions&) {
        const auto at = [&](std::size_t i) { return std::get<double>(settings.values()[i]); };
        const double wanted = mean(at(0), at(1), at(2));
        const auto below = static_cast<std::size_t>(wanted);
        model::Odds odds{{{1.0}, {1.0}}, {}};
        dice::Distribution chances(below + 2);
        chances[below + 1] = wanted - static_cast<double>(below);
        chances[below] = 1 - chances[below + 1];
        odds.distributions[metric] = chances;
        return odds;
      };
}

model::Axis axis(const model::Kind& kind, const std::string& name,
                 const std::vector<model::Value>& values) {
  return {{kind.find_parameter(name).value()}, {values.begin(), values.end()}};
}

model::Axis whole_axis(const model::Kind& kind, const std::string& name, int first, int last) {
  std::vector<model::Value> values;
  for (int value = first; value <= last; ++value) values.emplace_back(value);
  return axis(kind, name, values);
}

model::Axis toy_axis(const std::string& name, double low, double high, int steps) {
  std::vector<model::Value> values(steps);
  for (int step = 0; step < steps; ++step) values[step] = low + (high - low) * (step + 0.5) / steps;
  return axis(toy_kind(), name, values);
}

void Coverage::add(bool held) {
  held_ += held ? 1 : 0;
  ++count_;
}

void Coverage::add(const analysis::Interval& interval, double truth) {
  add(interval.low <= truth && truth <= interval.high);
}

double Coverage::least_share(int repeats) { return 0.95 - 3.5 * std::sqrt(0.95 * 0.05 / repeats); }

}  // namespace killdice::testing
