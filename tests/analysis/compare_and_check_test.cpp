#include "analysis/check.hpp"
#include "analysis/compare.hpp"
#include "executors.hpp"
#include "games/kinds.hpp"
#include "support/catch.hpp"

namespace killdice::analysis {
namespace {

using testing::Coverage;
using testing::OddsExecutor;

constexpr int kComparisons = 1000;

model::Settings wall_with(int squads) {
  model::Settings wall(games::assault_kind());
  wall.set("attacker.squads", squads);
  return wall;
}

Claim claim(int squads, double low, double high, std::size_t metric = 0) {
  const std::size_t parameter = *games::assault_kind().find_parameter("attacker.squads");
  return {"wall",
          std::make_shared<model::Settings>(wall_with(1)),
          {"claim", {metric}, low, high, {{parameter, squads}}}};
}

TEST_CASE("Comparing a scenario with itself cries wolf at most one time in twenty") {
  const std::uint64_t trials = GENERATE(50, 5000);
  Coverage calm;
  for (int seed = 1; seed <= kComparisons; ++seed) {
    EngineExecutor executor = testing::vector_player(seed);
    bool alarm = false;
    for (const Difference& row :
         compare({wall_with(3), wall_with(3), {}, {trials}}, executor).differences) {
      alarm |= row.differs;
    }
    calm.add(!alarm);
  }
  CAPTURE(trials);
  CHECK(calm.share() >= Coverage::least_share(kComparisons));
  // With no alarm at all, the two sides would be sharing their dice.
  CHECK(calm.share() < 1);
}

TEST_CASE("The intervals of a comparison hold all the exact differences at once") {
  OddsExecutor exact;
  const auto truth = compare({wall_with(3), wall_with(2)}, exact).differences;
  CHECK(truth[0].difference ==
        testing::exact_mean(wall_with(2)) - testing::exact_mean(wall_with(3)));
  CHECK(truth[0].interval->low == truth[0].interval->high);

  Coverage joint;
  Coverage noticed;
  for (int seed = 1; seed <= kComparisons; ++seed) {
    EngineExecutor executor = testing::vector_player(seed);
    const auto found = compare({wall_with(3), wall_with(2), {}, {2000}}, executor).differences;
    bool held = true;
    for (std::size_t i = 0; i < found.size(); ++i) {
      held &= found[i].interval->low <= truth[i].difference &&
              truth[i].difference <= found[i].interval->high;
    }
    joint.add(held);
    noticed.add(found[0].differs);
  }
  CHECK(joint.share() >= Coverage::least_share(kComparisons));
  CHECK(joint.share() < 0.99);
  CHECK(noticed.share() == 1);
}

TEST_CASE("A comparison's precision is that of the difference") {
  OddsExecutor executor(1, OddsExecutor::Dice::shared);
  const Comparison found = compare({wall_with(3), wall_with(2), {}, {.precision = 0.01}}, executor);
  const Interval interval = *found.differences[0].interval;
  CHECK(interval.high - interval.low <= 0.02);
  CHECK(interval.high - interval.low > 0.01);
  CHECK_FALSE(found.short_of_precision);
  CHECK(compare({wall_with(3), wall_with(2), {}, {100, 0.01}}, executor).short_of_precision);
}

TEST_CASE("Scenarios of different kinds are not compared") {
  OddsExecutor executor;
  CHECK_THROWS_WITH(compare({wall_with(3), model::Settings(games::town_kind())}, executor),
                    ContainsSubstring("one kind"));
}

TEST_CASE("A check passes, fails or is unsure by the whole interval") {
  const double truth = testing::exact_mean(wall_with(3));
  const std::vector<Claim> claims = {claim(3, truth - 0.1, truth + 0.1), claim(3, truth + 0.1, 1),
                                     claim(3, truth, truth)};
  OddsExecutor dice(1, OddsExecutor::Dice::shared);
  const std::vector<Checked> found = check(claims, {10'000}, dice);
  CHECK(found[0].verdict == Verdict::inside);
  CHECK(found[1].verdict == Verdict::outside);
  CHECK(found[2].verdict == Verdict::unsure);
  for (const Checked& one : found) CHECK(one.estimate.trials == 10'000);

  OddsExecutor exact;
  CHECK(check(claims, {}, exact)[2].verdict == Verdict::inside);
}

TEST_CASE("True claims are all spared a failure nineteen times in twenty") {
  std::vector<Claim> claims;
  for (int squads = 1; squads <= 3; ++squads) {
    for (const std::size_t metric : {0, 5, 6}) {
      const double truth = testing::exact_mean(wall_with(squads), metric);
      claims.push_back(claim(squads, truth, truth, metric));
    }
  }
  Coverage joint;
  for (int seed = 1; seed <= kComparisons; ++seed) {
    OddsExecutor executor(seed, OddsExecutor::Dice::unrelated);
    bool held = true;
    for (const Checked& one : check(claims, {3000}, executor))
      held &= one.verdict != Verdict::outside;
    joint.add(held);
  }
  CHECK(joint.share() >= Coverage::least_share(kComparisons));
  CHECK(joint.share() < 0.98);
}

TEST_CASE("A claim that does not fit together is named") {
  Claim bad = claim(3, 0, 1);
  model::Settings changed = *bad.settings;
  changed.set("defender.hmg", 7);
  bad.settings = std::make_shared<model::Settings>(changed);
  OddsExecutor executor;
  CHECK_THROWS_WITH(check({claim(3, 0, 1), bad}, {}, executor),
                    ContainsSubstring("wall: expectation 'claim': defender.hmg"));
}

}  // namespace
}  // namespace killdice::analysis
