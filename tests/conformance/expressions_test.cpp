// Expressions and given tests, on every engine.

#include <fmt/core.h>

#include <random>

#include "games/kinds.hpp"
#include "language/expression/evaluator.hpp"
#include "play.hpp"
#include "support/catch.hpp"
#include "support/rules_files.hpp"
#include "support/settings.hpp"
#include "vector/engine.hpp"

namespace killdice::testing {
namespace {

using runner::Engine;

/// Text that cannot fault, over whole numbers with these names.
class RandomExpression {
 public:
  RandomExpression(std::vector<std::string> names, unsigned seed)
      : names_(std::move(names)), random_(seed) {}

  std::string next() { return fmt::format("int({} + {}) % 100000", names_[0], part(3)); }

 private:
  std::string part(int depth) {
    static const std::vector<std::string> forms = {"({0} + {1})",
                                                   "({0} - {1})",
                                                   "({0} % 31 * ({1} % 300))",
                                                   "({0} // (abs({1}) + 1))",
                                                   "({0} % {1} if {1} else {2})",
                                                   "({0} < {1})",
                                                   "({0} >= {1} > {2})",
                                                   "({0} == {1})",
                                                   "({0} != {1})",
                                                   "({0} and {1})",
                                                   "({0} or {1})",
                                                   "(not {0})",
                                                   "({0} if {1} else {2})",
                                                   "min({0}, {1})",
                                                   "max({0}, {1}, {2})",
                                                   "(-{0})",
                                                   "({0} in [1, {1}])",
                                                   "(({0} % 5) ** 3)",
                                                   "round(10 * {0} / (abs({1}) + 1))",
                                                   "floor({0} * 0.3)",
                                                   "ceil({0} / 4 - {1})",
                                                   "int({0} / 3 - 2.5)",
                                                   "({1} != 0 and {0} / {1} > 0.5)",
                                                   "round(sqrt(abs({0})))"};
    if (depth == 0 || random_() % 5 == 0) {
      return random_() % 4 == 0 ? std::to_string(random_() % 7) : names_[random_() % names_.size()];
    }
    const std::string& form = forms[random_() % forms.size()];
    const std::array parts = {part(depth - 1), part(depth - 1), part(depth - 1)};
    return fmt::format(fmt::runtime(form), parts[0], parts[1], parts[2]);
  }

  std::vector<std::string> names_;
  std::mt19937 random_;
};

model::SharedKind three_dice(const std::string& own) {
  return rules_with_slips(
      "bonus = param(2, -9, 9)\ndef play():\n  a = roll(d6) - 3\n  b = roll(2d4)\n  c = "
      "chance(30)\n"
      "  return result(a=a, b=b, c=c, own=" +
      own + ")\n");
}

model::Outcome outcome_on(Engine engine, const model::Settings& settings,
                          const model::Expressions& expressions) {
  const Play play = play_on(engine, settings, 3001, expressions);
  return runner::run_one(play.method, play.task);
}

/// Each kind on byte lanes, and on wide ones.
std::vector<model::Settings> built_in_cases() {
  return {settings_with(games::assault_kind(), "attacker.squads=3"),
          settings_with(games::assault_kind(),
                        "attacker.squads=12 defender.squads=12 squad.men=12 attacker.grenades=20"),
          settings_with(games::town_kind(), "attacker.squads=12"),
          settings_with(games::town_kind(), "attacker.squads=24 squad.men=12"),
          settings_with(games::barrage_kind(), "cover.canopy_chance=30"),
          settings_with(games::barrage_kind(),
                        "mortar.rounds=140 mortar.tubes=2 medium.rate=10 cover.canopy_chance=30")};
}

std::vector<std::string> counts_of(const model::Kind& kind) {
  std::vector<std::string> names;
  for (const model::Metric& metric : kind.metrics) {
    if (!metric.is_yes_no()) names.push_back(metric.name);
  }
  return names;
}

std::int64_t sum_of(const model::Histogram& counts) {
  std::int64_t sum = 0;
  for (const auto& [value, count] : counts.bins()) sum += value * static_cast<std::int64_t>(count);
  return sum;
}

TEST_CASE("an expression has the values that the same text has in a rules file", "[joint]") {
  for (unsigned seed = 0; seed < 150; ++seed) {
    const std::string text = RandomExpression({"a", "b", "c", "bonus"}, seed).next();
    CAPTURE(text);
    const model::Settings settings(*three_dice(text));
    const model::Expressions own = {expression_of(settings.kind(), text)};
    for (const Engine engine : {Engine::reference, Engine::vector}) {
      const auto tally = std::get<model::Tally>(outcome_on(engine, settings, own));
      CHECK(tally.histograms[4] == tally.histograms[3]);
    }
    const auto odds = std::get<model::Odds>(outcome_on(Engine::exact, settings, own));
    CHECK(difference({own[0].as_metric()}, {{odds.distributions[4]}, {}},
                     {{odds.distributions[3]}, {}})
              .empty());
  }
}

// The trials with each pair of values are counted first, by an expression that only packs them.
TEST_CASE("a built-in's lanes give an expression the value that one trial at a time does",
          "[joint]") {
  unsigned seed = 0;
  for (const model::Settings& settings : built_in_cases()) {
    const model::Kind& kind = settings.kind();
    for (int repeat = 0; repeat < 12; ++repeat) {
      const std::vector<std::string> counts = counts_of(kind);
      const std::vector<std::string> two = {counts[repeat % counts.size()],
                                            counts[(repeat + 1) % counts.size()]};
      const model::Expressions own = {
          expression_of(kind, two[0] + " % 400 * 2500 + " + two[1]),
          expression_of(kind, RandomExpression({"(" + two[0] + " % 400)", two[1]}, ++seed).next())};
      CAPTURE(kind.name, own[1].text);
      const model::Tally tally = play_on(Engine::vector, settings, 3001, own).tally();
      language::ExpressionEvaluator evaluator(settings.values());
      model::Histogram expected;
      model::Histogram second;
      for (const auto& [packed, count] : tally.histograms[kind.metrics.size()].bins()) {
        std::vector<int> trial(kind.metrics.size());
        trial[*kind.find_metric(two[0])] = packed / 2500;
        trial[*kind.find_metric(two[1])] = packed % 2500;
        expected.add(evaluator.value_of(own[1], trial), count);
        second.add(packed % 2500, count);
      }
      CHECK(second == tally.histograms[*kind.find_metric(two[1])]);
      CHECK(tally.histograms.back() == expected);
    }
  }
}

TEST_CASE("the trials that fit a test and those that do not add up to them all", "[joint][simd]") {
  std::vector<model::Settings> cases = built_in_cases();
  cases.emplace_back(*rules_file("cases/firefight.kd"));
  for (const model::Settings& settings : cases) {
    const model::Kind& kind = settings.kind();
    const std::vector<std::string> counts = counts_of(kind);
    const std::string test = fmt::format("({} + {}) % 2 == 1", counts.front(), counts.back());
    const model::Expression gap = expression_of(kind, counts.front() + " - 3 * " + counts.back());
    const auto check_on = [&](Engine engine, const std::string& instruction_set) {
      CAPTURE(kind.name, test, instruction_set);
      const auto play = [&](const model::Expressions& expressions) {
        Play one = play_on(engine, settings, engine == Engine::vector ? 4001 : 301, expressions);
        one.method.instruction_set = instruction_set;
        return one.tally();
      };
      const model::Tally whole = play({gap});
      model::Tally parts = play({gap, given_of(kind, test)});
      const std::uint64_t fitting = parts.histograms.back()[1];
      CHECK((fitting > 0 && fitting < whole.trials && parts.histograms[0].total() == fitting));
      parts += play({gap, given_of(kind, "not " + test)});
      CHECK(parts.histograms.back() == model::Histogram{whole.trials, whole.trials});
      parts.histograms.pop_back();
      CHECK((parts.histograms == whole.histograms && parts.items == whole.items));
      CHECK(sum_of(whole.histograms.back()) ==
            sum_of(whole.histograms[*kind.find_metric(counts.front())]) -
                3 * sum_of(whole.histograms[*kind.find_metric(counts.back())]));
      CHECK(whole.histograms[0] == play({}).histograms[0]);
    };
    check_on(Engine::reference, "");
    for (const std::string& instruction_set : vector::instruction_sets())
      check_on(Engine::vector, instruction_set);
  }
}

TEST_CASE("exact odds given a test are those of the throws that fit it") {
  const model::Settings settings(*three_dice("a * b"));
  const model::Kind& kind = settings.kind();
  // Of the 96 throws of a and b, 4 have a sum of 10 or more: (2, 8), (3, 8) and (3, 7) twice.
  auto odds =
      std::get<model::Odds>(outcome_on(Engine::exact, settings, {given_of(kind, "a + b >= 10")}));
  CHECK(std::abs(odds.distributions.back()[1] - 4.0 / 96) < 1e-15);
  CHECK(std::abs(odds.distributions[0][3] - 0.75) < 1e-15);
  CHECK(std::abs(odds.distributions[3][21] - 0.5) < 1e-15);
  odds =
      std::get<model::Odds>(outcome_on(Engine::exact, settings, {given_of(kind, "a + b >= 12")}));
  CHECK((odds.distributions[0].empty() && odds.distributions.back()[0] == 1));
}

TEST_CASE("a division by zero is a fault on every engine, unless the given test rules it out") {
  const model::Settings rules(*three_dice("0"));
  const model::Settings wall(games::assault_kind());
  for (const Engine engine : {Engine::reference, Engine::vector, Engine::exact}) {
    for (const auto& [settings, divisor] : {std::pair(rules, "a"), {wall, "attacker_fell_back"}}) {
      const model::Expression ratio =
          expression_of(settings.kind(), fmt::format("6 // {}", divisor));
      const std::string said = "'" + ratio.text + "', column 3: this divides by zero";
      CHECK_THROWS_WITH(outcome_on(engine, settings, {ratio}), ContainsSubstring(said));
      if (engine == Engine::exact && settings.kind().is_built_in()) continue;
      CHECK_NOTHROW(outcome_on(
          engine, settings, {ratio, given_of(settings.kind(), fmt::format("{} != 0", divisor))}));
    }
  }
}

}  // namespace
}  // namespace killdice::testing
