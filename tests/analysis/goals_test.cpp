// Several goals, best play in expectations, and figures given a test.

#include <cmath>
#include <limits>

#include "analysis/balance.hpp"
#include "analysis/check.hpp"
#include "analysis/sweep.hpp"
#include "executors.hpp"
#include "support/catch.hpp"
#include "support/rules_files.hpp"
#include "support/settings.hpp"

namespace killdice::analysis {
namespace {

using testing::Coverage;
using testing::OddsExecutor;
using testing::wall;
using testing::whole_axis;

constexpr double kOpen = std::numeric_limits<double>::infinity();

Goal between(const char* metric, double low, double high, double tolerance = 0.5) {
  return {{metric, {*wall().find_metric(metric)}, low, high}, tolerance};
}

BalanceQuestion walls_with_goals() {
  BalanceQuestion question{
      .settings = model::Settings(wall()),
      .tune = {whole_axis(wall(), "attacker.squads", 1, 3),
               whole_axis(wall(), "defender.hmg", 0, 3),
               whole_axis(wall(), "defender.grenades", 0, 2)},
      .goals = {between("attacker_win", 0.3, 0.5), between("attacker_killed", -kOpen, 3),
                between("attacker_win", 0.5, 0.9)},
      .top = 3};
  question.goals[2].changes = {{*wall().find_parameter("defender.squads"), 1}};
  return question;
}

double truth_of(const Goal& goal, model::Settings settings) {
  settings.apply(goal.changes);
  return testing::exact_mean(settings, goal.measure.metric);
}

TEST_CASE("A miss is 1 at a goal's edge") {
  const Goal range = between("attacker_killed", 6, 10);
  CHECK((range.miss(8.0) == 0 && range.miss(6.0) == 1 && range.miss(13.0) == 2.5));
  CHECK(range.miss(Interval{7, 11}).low == 0);
  CHECK(range.miss(Interval{7, 11}).high == 1.5);
  const Goal floor = between("attacker_killed", 6, kOpen);
  CHECK((floor.miss(5.0) == 3 && floor.miss(6.0) == 1 && floor.miss(6.25) == 0.5 &&
         floor.miss(9.0) == 0));
  CHECK(floor.miss(Interval{5, 9}).low == 0);
  const Goal point = between("attacker_killed", 6, 6);
  CHECK((point.miss(6.0) == 1 && point.miss(5.5) == 2 && point.miss(7.0) == 3));
  CHECK(Goal::near({}, 0.5, 0.125).miss(0.75) == 2);
}

TEST_CASE("Settings are ranked by their worst miss, and all their intervals hold at once") {
  constexpr int kRepeats = 300;
  BalanceQuestion question = walls_with_goals();
  const Grid grid = balance_grid(question);
  std::vector<std::pair<double, std::size_t>> ranked;
  for (std::size_t cell = 0; cell < grid.size(); ++cell) {
    double worst = 0;
    for (const Goal& goal : question.goals)
      worst = std::max(worst, goal.miss(truth_of(goal, grid.settings(cell))));
    ranked.emplace_back(worst, cell);
  }
  std::sort(ranked.begin(), ranked.end());
  OddsExecutor exact;
  const Balance solved = balance(question, exact);
  for (std::size_t rank = 0; rank < question.top; ++rank) {
    CHECK(std::pair(solved.finalists.at(rank).miss, solved.finalists[rank].cell) == ranked[rank]);
  }
  EngineExecutor dice = testing::vector_player(1);
  CHECK(std::abs(balance(question, dice).finalists[0].miss - ranked[0].first) < 0.15);

  question.effort.trials = 1000;
  Coverage all;
  for (int seed = 1; seed <= kRepeats; ++seed) {
    EngineExecutor executor = testing::vector_player(seed);
    bool held = true;
    for (const Finalist& finalist : balance(question, executor).finalists) {
      for (std::size_t goal = 0; goal < question.goals.size(); ++goal) {
        const double truth = truth_of(question.goals[goal], grid.settings(finalist.cell));
        held &= judge(finalist.goals[goal].estimate.interval, {truth, truth}) != Verdict::outside;
      }
    }
    all.add(held);
  }
  CHECK(all.share() >= Coverage::least_share(kRepeats));
  CHECK(all.share() < 1);
}

TEST_CASE("Settings that surely meet an open goal are not played on") {
  BalanceQuestion question = walls_with_goals();
  question.goals = {between("attacker_killed", -kOpen, 50)};
  EngineExecutor executor = testing::vector_player(1);
  const Balance found = balance(question, executor);
  std::uint64_t fresh = 0;
  for (const Finalist& finalist : found.finalists) fresh += *finalist.estimate().trials;
  CHECK(found.trials - fresh == 36 * 256);
}

Claim best_play_claim() {
  model::Expectation expected{"best play", {}, 0, 1};
  expected.max_over = {whole_axis(wall(), "attacker.hmg", 0, 3)};
  expected.min_over = {whole_axis(wall(), "defender.hmg", 0, 2),
                       whole_axis(wall(), "defender.grenades", 0, 1)};
  return {
      "wall",
      std::make_shared<const model::Settings>(testing::settings_with(wall(), "attacker.squads=2")),
      expected};
}

TEST_CASE("An expectation about best play covers the exact value of best play") {
  constexpr int kRepeats = 400;
  const Claim claim = best_play_claim();
  const Grid plans(*claim.settings, claim.expectation.max_over);
  double best = 0;
  for (std::size_t plan = 0; plan < plans.size(); ++plan) {
    const Grid replies(plans.settings(plan), claim.expectation.min_over);
    double worst = 1;
    for (std::size_t reply = 0; reply < replies.size(); ++reply)
      worst = std::min(worst, testing::exact_mean(replies.settings(reply)));
    best = std::max(best, worst);
  }
  OddsExecutor exact;
  CHECK(check({claim}, {}, exact)[0].estimate.mean == best);
  BalanceQuestion as_goal{
      *claim.settings, {whole_axis(wall(), "attacker.squads", 2, 2)}, {Goal{claim.expectation}}};
  CHECK(balance(as_goal, exact).finalists[0].estimate().mean == best);

  Coverage of_choice;
  Coverage of_best;
  for (int seed = 1; seed <= kRepeats; ++seed) {
    EngineExecutor executor = testing::vector_player(seed);
    const Checked found = check({claim}, {.trials = 4000}, executor)[0];
    model::Settings chosen = *claim.settings;
    chosen.apply(found.choices);
    of_choice.add(*found.estimate.interval, testing::exact_mean(chosen));
    of_best.add(*found.estimate.interval, best);
  }
  CHECK(of_choice.share() >= Coverage::least_share(kRepeats));
  CHECK(of_best.share() >= Coverage::least_share(kRepeats));
}

TEST_CASE("Figures given a test cover their exact values") {
  constexpr int kRepeats = 1000;
  const model::Settings firefight(*testing::rules_file("cases/firefight.kd"));
  const model::Kind& kind = firefight.kind();
  const SweepQuestion question{Grid(firefight, {}),
                               {0,
                                {testing::expression_of(kind, "margin * margin - 9"),
                                 testing::given_of(kind, "margin % 4 == 1")}},
                               2000};
  const auto play = [&](EngineExecutor executor) {
    SweptCell cell;
    sweep(question, {}, executor, [&](SweptCell found) { cell = std::move(found); });
    cell.estimates.push_back(*cell.given);
    return cell.estimates;
  };
  const std::vector<Estimate> truth = play(EngineExecutor({.engine = runner::Engine::exact}));
  std::vector<Coverage> each(truth.size());
  for (int seed = 1; seed <= kRepeats; ++seed) {
    const std::vector<Estimate> found = play(testing::vector_player(seed));
    for (std::size_t metric = 0; metric < truth.size(); ++metric)
      each[metric].add(*found[metric].interval, truth[metric].mean);
  }
  for (const Coverage& metric : each) CHECK(metric.share() >= Coverage::least_share(kRepeats));
  CHECK(each.back().share() < 1);
}

}  // namespace
}  // namespace killdice::analysis
