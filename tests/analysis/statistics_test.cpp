#include "analysis/statistics.hpp"

#include <cmath>

#include "analysis/precision.hpp"
#include "dice/distributions.hpp"
#include "executors.hpp"
#include "games/kinds.hpp"
#include "support/catch.hpp"

namespace killdice::analysis {
namespace {

using testing::Coverage;
using testing::OddsExecutor;

model::Tally tally_of(const model::Histogram& counts) { return {counts.total(), {counts}, {}}; }

const model::Metric kCount{"count", model::MetricType::number, "", "", "", {0, 1'000'000}};
const model::Metric kChance{"chance", model::MetricType::yes_no, "", "", ""};

TEST_CASE("Wilson's interval has the values that Newcombe published in 1998") {
  struct Published {
    std::uint64_t successes, trials;
    double low, high;
  };
  for (const Published& row : {Published{81, 263, 0.2553, 0.3662},
                               {15, 148, 0.0624, 0.1605},
                               {0, 20, 0, 0.1611},
                               {1, 29, 0.0061, 0.1718}}) {
    const Interval found = wilson_interval(row.successes, row.trials);
    CHECK_THAT(found.low, WithinAbs(row.low, 5e-5));
    CHECK_THAT(found.high, WithinAbs(row.high, 5e-5));
  }
  CHECK(wilson_interval(0, 20).low == 0);
  CHECK(wilson_interval(20, 20).high == 1);
}

TEST_CASE("A count below zero has the mirror image of the figures above it") {
  const model::Metric margin{"margin", model::MetricType::number, "", "",
                             "",       {-1'000'000, 1'000'000}};
  model::Histogram above;
  model::Histogram below;
  for (const auto& [value, count] :
       {std::pair(0, 6'000'000'000'000), {3, 5}, {1'000'000, 3'000'000'000'000}}) {
    above.add(value, count);
    below.add(-value, count);
  }
  const Estimate up = estimate(tally_of(above), 0, margin);
  const Estimate down = estimate(tally_of(below), 0, margin);
  CHECK(down.mean == -up.mean);
  CHECK(down.sd == up.sd);
  CHECK_THAT(*down.sd, WithinRel(1e6 * std::sqrt(2.0) / 3, 1e-9));
  CHECK_THAT(down.interval->low, WithinRel(-up.interval->high, 1e-12));
  CHECK(percentile(tally_of(below), 0, 5) == -1'000'000);
  CHECK(frequencies(tally_of(below), 0).at(1).value == -3);
  CHECK(estimate(tally_of({100}), 0, margin).interval->low < 0);
}

TEST_CASE("Moments keep their digits over the most trials of the largest count") {
  std::vector<std::uint64_t> counts(2401);
  counts[2399] = counts[2400] = 5'000'000'000'000;
  const Estimate found = estimate(tally_of(counts), 0, kCount);
  CHECK(found.mean == 2399.5);
  CHECK_THAT(*found.sd, WithinRel(0.5, 1e-12));
  CHECK_THAT(found.interval->high - found.mean, WithinRel(1.959964 * 0.5 / std::sqrt(1e13), 1e-4));
}

TEST_CASE("Little evidence gives a wide interval or none") {
  const Estimate one_count = estimate(tally_of({0, 0, 1}), 0, kCount);
  CHECK(one_count.mean == 2);
  CHECK_FALSE(one_count.sd);
  CHECK_FALSE(one_count.interval);
  CHECK(estimate(tally_of({1}), 0, kChance).interval->high > 0.75);

  const Interval never = *estimate(tally_of({100}), 0, kCount).interval;
  CHECK(never.low == 0);
  CHECK(never.high > 0.03);
  CHECK(estimate(tally_of({2, 0, 0, 0, 0, 1}), 0, kCount).interval->low == 0);
}

TEST_CASE("A percentile is the least value that reaches it") {
  CHECK(percentile(tally_of({5, 0, 45, 45, 5}), 0, 5) == 0);
  CHECK(percentile(tally_of({5, 0, 45, 45, 5}), 0, 50) == 2);
  CHECK(percentile(tally_of({5, 0, 45, 45, 5}), 0, 95) == 3);
  CHECK(percentile(tally_of({4'999'999'999'999, 5'000'000'000'001}), 0, 50) == 1);
  CHECK(percentile(model::Odds{{dice::Distribution(10, 0.1)}, {}}, 0, 80) == 7);
}

TEST_CASE("Frequencies list the values that occurred") {
  const std::vector<Frequency> counted = frequencies(tally_of({1, 0, 3}), 0);
  REQUIRE(counted.size() == 2);
  CHECK(counted[0].at_least == 1);
  CHECK((counted[1].value == 2 && counted[1].count == 3 && counted[1].at_least == 0.75));

  const model::Odds odds{{{0, 1, 1e-30}}, {}};
  REQUIRE(frequencies(odds, 0).size() == 2);
  CHECK(frequencies(odds, 0)[1].at_least == 1e-30);
  const Estimate exact = estimate(odds, 0, kCount);
  CHECK((!exact.trials && exact.interval->low == 1 && exact.interval->high == 1));
}

TEST_CASE("The interval of every metric of a wall covers its exact mean") {
  constexpr int kRepeats = 1000;
  const std::uint64_t trials = GENERATE(5, 30, 2000);
  const model::Settings wall(games::assault_kind());
  const model::Outcome odds = testing::exact_odds(wall, {});
  const std::vector<model::Metric>& metrics = wall.kind().metrics;
  std::vector<Coverage> coverage(metrics.size());
  for (int seed = 1; seed <= kRepeats; ++seed) {
    const auto outcome =
        OddsExecutor(seed, OddsExecutor::Dice::shared).play_one({wall, {}, trials});
    for (std::size_t i = 0; i < metrics.size(); ++i) {
      coverage[i].add(*estimate(outcome, i, metrics[i]).interval,
                      estimate(odds, i, metrics[i]).mean);
    }
  }
  for (std::size_t i = 0; i < metrics.size(); ++i) {
    CAPTURE(trials, metrics[i].name);
    // With a handful of trials, Wilson's coverage jumps about with the true chance.
    const bool coarse = metrics[i].is_yes_no() && trials < 100;
    CHECK(coverage[i].share() >= (coarse ? 0.85 : Coverage::least_share(kRepeats)));
    if (trials > 100 && *estimate(odds, i, metrics[i]).sd > 0.1) CHECK(coverage[i].share() < 0.99);
  }
}

TEST_CASE("A precision looks at 4096 trials, at each doubling and at the cap") {
  runner::Task task{model::Settings(games::assault_kind())};
  govern(task, {{0, kChance, 0.001, 10'000}});
  CHECK(task.trials == 4096);
  CHECK(task.next_goal(tally_of({2048, 2048})) == 8192);
  CHECK(task.next_goal(tally_of({4096, 4096})) == 10'000);
  CHECK_FALSE(task.next_goal(tally_of({5000, 5000})));
  CHECK_FALSE(task.next_goal(tally_of({4096})));
}

TEST_CASE("Stopping on precision keeps the coverage") {
  constexpr int kRepeats = 4000;
  const model::Settings wall(games::assault_kind());
  const std::size_t metric = *wall.kind().find_metric(GENERATE("attacker_win", "attacker_killed"));
  const model::Metric& declared = wall.kind().metrics[metric];
  const Estimate truth = estimate(testing::exact_odds(wall, {}), metric, declared);
  // At just the width of one look, luck decides where a run stops. That is the worst case, and
  // costs up to two points. Anywhere else, nearly every run stops at the same look.
  const double trials_needed = GENERATE(8192, 6000, 100'000);
  const double worst_case_loss = trials_needed == 8192 ? 0.02 : 0;
  const Precision precision{metric, declared, 1.96 * *truth.sd / std::sqrt(trials_needed)};
  runner::Task task{wall};
  govern(task, {precision});

  Coverage coverage;
  Coverage reached;
  for (int seed = 1; seed <= kRepeats; ++seed) {
    const auto outcome = OddsExecutor(seed, OddsExecutor::Dice::shared).play_one(task, metric);
    coverage.add(*estimate(outcome, metric, declared).interval, truth.mean);
    reached.add(precision.reached(outcome));
  }
  CAPTURE(metric, trials_needed);
  CHECK(reached.share() == 1);
  CHECK(coverage.share() >= Coverage::least_share(kRepeats) - worst_case_loss);
  CHECK(coverage.share() < 0.97);
}

}  // namespace
}  // namespace killdice::analysis
