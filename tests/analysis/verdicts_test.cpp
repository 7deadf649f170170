// How often a command's verdict is false, on the sorts of game that mislead trials. The truth is
// the exact engine's.
#include <algorithm>
#include <functional>

#include "analysis/balance.hpp"
#include "analysis/check.hpp"
#include "analysis/compare.hpp"
#include "executors.hpp"
#include "support/catch.hpp"
#include "support/rules_files.hpp"

namespace killdice::analysis {
namespace {

constexpr int kVerdictSeeds = 200;
constexpr int kAwkwardPlans = 4;

struct AwkwardGame {
  const char* name;
  /// Of `play`, which reads a parameter `a` from 1 to 4.
  const char* body;
  /// A difference in the result that would matter to its designer.
  double step;
};

constexpr AwkwardGame kAwkwardGames[] = {
    {"a rare large result", "return result(x=50 * a if roll(d2000) == 1 else 0)", 0.02},
    {"one among ordinary luck",
     "return result(x=roll(d3) + (2000 * (a % 2) if roll(d4000) == 777 else 0))", 0.3},
    {"a rare large loss", "return result(x=10 - (100 * a if roll(3d6) == 3 else 0))", 0.4},
    {"one late in a long fight",
     "t, x = 0, 0\n    while chance(75):\n        t += 1\n"
     "        if t > 9 and chance(1):\n            x += 100 * a\n    return result(x=x)",
     0.2},
    {"a fire that spreads",
     "x, burning = roll(d2), roll(d1000) <= a\n    while burning:\n        x += 1\n"
     "        burning = chance(97)\n    return result(x=x)",
     0.1},
    {"draws", "r = roll(d20)\n    return result(x=(r <= a) - (r == 20))", 0.04},
    {"ties", "return result(x=[roll(d6) for i in range(a)][-1])", 0.2},
    {"no variation", "return result(x=a // 2)", 0.5},
    {"a lopsided fight", "return result(x=roll(d2000) <= a)", 0.001},
};

/// One of those, with the true mean for each value of `a`.
class Awkward {
 public:
  explicit Awkward(const AwkwardGame& game)
      : kind_(testing::rules_from_text(std::string("a = param(1, 1, 4)\ndef play():\n    ") +
                                       game.body + "\n")),
        step(game.step) {
    EngineExecutor exact({.engine = runner::Engine::exact, .threads = 1});
    for (int a = 1; a <= kAwkwardPlans; ++a) truths_.push_back(mean_of(a, {}, exact).mean);
  }

  model::Settings with(int a) const {
    model::Settings settings(*kind_);
    settings.set("a", a);
    return settings;
  }
  model::Axis plans() const { return testing::whole_axis(*kind_, "a", 1, kAwkwardPlans); }
  double truth(int a) const { return truths_[a - 1]; }
  double best() const { return *std::max_element(truths_.begin(), truths_.end()); }

  Estimate mean_of(int a, const Effort& effort, Executor& executor) const {
    const Gauge gauge(*kind_, {});
    Estimate found;
    executor.play({"", 1, [&](std::size_t) { return gauge.task(with(a), effort, 0); }},
                  [&](std::size_t, const runner::CellResult& played) {
                    found = gauge.read(outcome_of(played));
                  });
    return found;
  }

 private:
  model::SharedKind kind_;
  std::vector<double> truths_;

 public:
  const double step;
};

/// `is_true` plays a command, and says whether all that it concludes is so. Over all the games at
/// most one verdict in twenty may be false, and on no one game more than chance allows.
void hold_to_one_in_twenty(const std::function<bool(const Awkward&, Executor&)>& is_true) {
  testing::Coverage overall;
  for (const AwkwardGame& declared : kAwkwardGames) {
    const Awkward game(declared);
    testing::Coverage right;
    for (int seed = 1; seed <= kVerdictSeeds; ++seed) {
      EngineExecutor executor = testing::vector_player(seed);
      const bool held = is_true(game, executor);
      right.add(held);
      overall.add(held);
    }
    CAPTURE(declared.name);
    CHECK(right.share() >= testing::Coverage::least_share(kVerdictSeeds));
  }
  CHECK(overall.share() >= 0.95);
}

bool agrees(Verdict verdict, double truth, double low, double high) {
  return verdict == Verdict::unsure || verdict == judge(Interval{truth, truth}, {low, high});
}

TEST_CASE("A figure that is played to a precision is that near the truth", "[verdicts]") {
  hold_to_one_in_twenty([](const Awkward& game, Executor& executor) {
    const double precision = game.step / 2;
    return std::abs(game.mean_of(3, {.precision = precision}, executor).mean - game.truth(3)) <=
           precision;
  });
}

TEST_CASE("A game is not found to differ from itself, nor from another wrongly", "[verdicts]") {
  const int other = GENERATE(3, 4);
  const bool to_a_precision = GENERATE(false, true);
  CAPTURE(other, to_a_precision);
  hold_to_one_in_twenty([&](const Awkward& game, Executor& executor) {
    const Effort effort = to_a_precision ? Effort{.precision = game.step} : Effort{2000};
    const Interval found = compare({game.with(3), game.with(other), {}, effort}, executor)
                               .differences[0]
                               .interval.value();
    const double truth = game.truth(other) - game.truth(3);
    return found.low <= truth + kRounding && truth - kRounding <= found.high;
  });
}

TEST_CASE("An expectation of best play is not passed or failed wrongly", "[verdicts]") {
  // The true value is just inside the bounds, or just above them.
  const double beyond = GENERATE(0.5, -0.5);
  const std::uint64_t trials = GENERATE(500, 20'000);
  CAPTURE(beyond, trials);
  hold_to_one_in_twenty([&](const Awkward& game, Executor& executor) {
    const double high = game.best() + beyond * game.step;
    const double low = high - (beyond > 0 ? 1 : 100) * game.step;
    const Claim claim{
        "game",
        std::make_shared<model::Settings>(game.with(1)),
        {.name = "claim", .measure = {}, .low = low, .high = high, .max_over = {game.plans()}}};
    return agrees(check({claim}, {trials}, executor)[0].verdict, game.best(), low, high);
  });
}

TEST_CASE("A search neither denies a setting that will do nor passes one that will not",
          "[verdicts]") {
  const std::uint64_t trials = GENERATE(500, 20'000);
  CAPTURE(trials);
  hold_to_one_in_twenty([&](const Awkward& game, Executor& executor) {
    const Goal goal = Goal::near({}, game.truth(3), 0.75 * game.step);
    const Balance found = balance({.settings = game.with(1),
                                   .tune = {game.plans()},
                                   .goals = {goal},
                                   .top = 1,
                                   .effort = {trials}},
                                  executor);
    const Finalist& best = found.finalists[0];
    const bool denies_all = best.within == Verdict::outside && found.unlisted_hopefuls == 0;
    return !denies_all &&
           agrees(best.within, game.truth(static_cast<int>(best.cell) + 1), goal.low, goal.high);
  });
}

TEST_CASE("By default a search finds the plan or the setting with the rare large result",
          "[verdicts]") {
  const model::SharedKind kind = testing::rules_from_text(R"(a = param(1, 0, 99)
def play():
    if a == 20:
        return result(damage=432 if roll(3d6) == 18 else 0)
    return result(damage=roll(d3) - 1 - chance(a))
)");
  const model::Axis all = testing::whole_axis(*kind, "a", 1, 40);
  const auto engine = GENERATE(runner::Engine::vector, runner::Engine::reference);
  const int seeds = engine == runner::Engine::vector ? 10 : 2;
  for (int seed = 1; seed <= seeds; ++seed) {
    EngineExecutor executor(
        {.engine = engine, .seed = static_cast<std::uint64_t>(seed), .threads = 1});
    const Claim claim{"game",
                      std::make_shared<model::Settings>(*kind),
                      {.name = "claim", .measure = {}, .low = 0.9, .high = 1.1, .max_over = {all}}};
    CHECK(check({claim}, {50'000}, executor)[0].verdict == Verdict::outside);
    const Balance found = balance({.settings = model::Settings(*kind),
                                   .tune = {all},
                                   .goals = {Goal::near({}, 2, 0.7)},
                                   .top = 1},
                                  executor);
    CHECK(found.finalists[0].cell == 19);
    CHECK(found.finalists[0].within == Verdict::inside);
  }
}

TEST_CASE("Results that never vary do not widen a comparison", "[verdicts]") {
  const auto margin_with = [](int constants) {
    std::string text = "def play():\n    return result(x=roll(d6)";
    for (int i = 0; i < constants; ++i) text += ", same" + std::to_string(i) + "=3";
    const model::Settings settings(*testing::rules_from_text(text + ")\n"));
    EngineExecutor executor = testing::vector_player(1);
    const Difference row = compare({settings, settings, {}, {10'000}}, executor).differences[0];
    return row.interval->longer_arm(row.difference);
  };
  CHECK(margin_with(40) == margin_with(0));
}

TEST_CASE("Room for rare results costs an ordinary game under a fifth more trials", "[verdicts]") {
  std::vector<model::Settings> ordinary = {model::Settings(games::assault_kind()),
                                           model::Settings(games::town_kind()),
                                           model::Settings(games::barrage_kind())};
  for (const char* file : {"firefight", "invasion", "axis-allies", "wall", "skirmish"})
    ordinary.emplace_back(*testing::rules_file(std::string("cases/") + file + ".kd"));
  ordinary.emplace_back(*testing::rules_from_text(R"(def play():
    damage = 0
    for attack in range(100):
        if roll(d6) >= 4 and roll(d6) >= 5 and roll(d6) < 3:
            damage += roll(d6)
    return result(damage=damage)
)"));
  for (const model::Settings& settings : ordinary) {
    // The fewest trials that a precision ever takes.
    const auto tally =
        std::get<model::Tally>(runner::run_one({.threads = 1}, {settings, {}, 4096}));
    model::Tally bare = settings.resolve().empty_tally({});
    for (std::size_t i = 0; i < bare.histograms.size(); ++i) {
      for (const auto& [value, count] : tally.histograms[i].bins()) bare.add(i, value, count);
      const model::Metric& metric = settings.kind().metrics[i];
      const Estimate with = estimate(tally, i, metric);
      const Estimate without = estimate(bare, i, metric);
      if (without.sd == 0.0) continue;
      CAPTURE(settings.kind().name, metric.name);
      CHECK(std::pow(
                with.interval->longer_arm(with.mean) / without.interval->longer_arm(without.mean),
                2) <= 1.2);
    }
  }
}

}  // namespace
}  // namespace killdice::analysis
