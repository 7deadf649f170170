// The suite's own tools: a check that cannot fail, or a scenario that is never drawn, proves
// nothing.
#include <algorithm>
#include <set>

#include "conformance/invariants.hpp"
#include "conformance/play.hpp"
#include "conformance/scenarios.hpp"
#include "games/kinds.hpp"
#include "support/catch.hpp"
#include "support/settings.hpp"

namespace killdice::testing {
namespace {

using model::Type;

const std::vector<model::Metric> kOneMetric = {{"hits", model::MetricType::number, "", "", ""}};

model::Tally tally_of(const model::Histogram& counts, const std::vector<std::uint64_t>& men = {}) {
  model::Tally tally = {0, {counts}, men};
  tally.trials = counts.total();
  return tally;
}

/// A number itself, a choice's place, or a list's length.
double position(const model::Domain& domain, const model::Value& value) {
  const auto& words = domain.words;
  return std::visit(
      [&]<class Held>(const Held& held) -> double {
        if constexpr (std::is_same_v<Held, std::string>) {
          return std::find(words.begin(), words.end(), held) - words.begin();
        } else if constexpr (std::is_arithmetic_v<Held>) {
          return held;
        } else {
          return held.size();
        }
      },
      value);
}

std::set<double> positions_needed(const model::Domain& domain) {
  if (domain.type == Type::flag) return {0, 1};
  if (domain.type == Type::whole || domain.type == Type::decimal) {
    return {domain.ranges[0].low, domain.ranges[0].high};
  }
  std::set<double> needed;
  for (std::size_t word = 0; word < domain.words.size(); ++word) needed.insert(word);
  if (domain.type != Type::word) needed = {1.0 * domain.fewest, 1.0 * domain.most};
  if (domain.may_be_empty) needed.insert(0);
  return needed;
}

}  // namespace

TEST_CASE("a tally is held to odds value by value, by its tails and man by man", "[suite]") {
  const model::Odds odds = {{{0.5, 0, 0.5}}, {0.25}};
  CHECK(disagreement(kOneMetric, tally_of({5100, 0, 4900}, {2450}), odds) == kNothingWrong);
  CHECK(disagreement(kOneMetric, tally_of({5400, 0, 4600}, {2500}), odds) != kNothingWrong);
  CHECK_THAT(disagreement(kOneMetric, tally_of({5000, 1, 4999}, {2500}), odds),
             ContainsSubstring("hits==1 in 1 of 10000"));
  CHECK_THAT(disagreement(kOneMetric, tally_of({5000, 0, 4999, 1}, {2500}), odds),
             ContainsSubstring("hits==3"));
  CHECK_THAT(disagreement(kOneMetric, tally_of({5000, 0, 5000}, {2900}), odds),
             ContainsSubstring("man_1"));

  // No one value of this tail is suspect by itself.
  std::vector<double> chances(101, 1e-6);
  chances[0] = 0.4999;
  chances[1] = 0.5 + 1e-6;
  const model::Odds long_tail = {{chances}, {}};
  std::vector<std::uint64_t> counts(101, 1);
  counts[0] = counts[1] = 5000;
  CHECK_THAT(disagreement(kOneMetric, tally_of(counts), long_tail), ContainsSubstring("hits>=2"));
}

TEST_CASE("two tallies are held to each other", "[suite]") {
  CHECK(disagreement(kOneMetric, tally_of({5100, 4899, 1}), tally_of({20000, 20000})) ==
        kNothingWrong);
  CHECK(disagreement(kOneMetric, tally_of({5500, 4500}), tally_of({20000, 20000})) !=
        kNothingWrong);
  CHECK(disagreement(kOneMetric, tally_of({5000, 4970, 30}), tally_of({20000, 20000})) !=
        kNothingWrong);
  CHECK(all_fair({480, 530}, 1000));
  CHECK_FALSE(all_fair({500, 620}, 1000));
}

TEST_CASE("a tally that breaks the rules is noticed", "[suite]") {
  const model::Settings settings(games::barrage_kind());
  model::Tally tally = play_on(runner::Engine::reference, settings, 100).tally();
  ++tally.items[0];
  CHECK_THAT(broken_invariants(settings.resolve(), {}, tally), ContainsSubstring("add up"));
}

TEST_CASE("a failure's command names all that bears on the counts", "[suite]") {
  const model::Kind& kind = games::assault_kind();
  Play play =
      play_on(runner::Engine::vector, settings_with(kind, "sheet.boxes=[5,100] squad.men=4"), 99,
              {expression_of(kind, "attacker_killed>2")});
  play.method.seed = 7;
  CHECK(play.command() ==
        "killdice run wall-game2 --set squad.men=4 --set 'sheet.boxes=[5,100]' "
        "--metric 'attacker_killed>2' --engine vector --seed 7 --trials 99 --threads 1");
}

TEST_CASE("the random scenarios take every parameter to both ends and between", "[suite]") {
  for_each_kind([](const model::Kind& kind) {
    const std::vector<model::Settings> scenarios = random_scenarios(kind);
    for (const model::Parameter& parameter : kind.parameters) {
      std::set<double> seen;
      std::size_t moved = 0;
      for (const model::Settings& settings : scenarios) {
        const model::Value& value = settings.get(parameter.name);
        if (settings.in_effect(parameter)) seen.insert(position(parameter.domain, value));
        moved += value != parameter.default_value ? 1 : 0;
      }
      const std::set<double> needed = positions_needed(parameter.domain);
      CAPTURE(parameter.name, seen, needed);
      CHECK(std::includes(seen.begin(), seen.end(), needed.begin(), needed.end()));
      CHECK(moved > 2);
    }
  });
}

TEST_CASE("most random scenarios leave the men's lives to the dice", "[suite]") {
  for_each_kind([](const model::Kind& kind) {
    const std::vector<model::Settings> scenarios = random_scenarios(kind);
    const auto open = std::count_if(scenarios.begin(), scenarios.end(), leaves_it_to_the_dice);
    CHECK(3 * open > 2 * std::ssize(scenarios));
  });
}

}  // namespace killdice::testing
