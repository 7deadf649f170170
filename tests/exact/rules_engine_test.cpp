// The exact engine's ways with loops, faults, tests and its budget, on rules files whose odds have
// a closed form.
#include <fmt/core.h>

#include <chrono>
#include <cmath>
#include <future>
#include <thread>

#include "exact/engine.hpp"
#include "exact/rules/problem.hpp"
#include "games/kinds.hpp"
#include "model/errors.hpp"
#include "support/agreement.hpp"
#include "support/catch.hpp"
#include "support/every_throw.hpp"
#include "support/rules_files.hpp"
#include "support/settings.hpp"

namespace killdice::testing {
namespace {

/// The body's first line is line 2.
model::Scenario playing(const std::string& body) {
  return model::Settings(*rules_from_text("def play():" + body)).resolve();
}

std::vector<model::Probabilities> odds_of_play(const std::string& body) {
  return exact::solve(playing(body), {}).distributions;
}

/// "LINE: MESSAGE", or nothing if there is no fault.
std::string fault_of_play(const std::string& body) {
  try {
    odds_of_play(body);
  } catch (const model::Fault& fault) {
    const std::string text = fault.what();
    const std::size_t line = text.find(':') + 1;
    const std::size_t message = text.find(' ');
    return text.substr(line, text.find(':', line) + 1 - line) +
           text.substr(message, text.find('\n') - message);
  }
  return {};
}

model::Odds solve_within(const model::Scenario& scenario, exact::rules::Work most_work) {
  const exact::RulesProblem problem(std::get<games::RulesFile>(games::rules_of(scenario)), {});
  return problem.solve({}, most_work);
}

TEST_CASE("a loop that comes back to its states has the gambler's odds", "[rules]") {
  // The widest takes too long to be sure of by linear algebra, and is followed round by round.
  const int goal = GENERATE(12, 40, 90);
  const auto odds = odds_of_play(fmt::format(R"(
    purse = 10
    while 0 < purse < {}:
        purse += 1 if chance(49) else -1
    return result(won=purse > 0))",
                                             goal));
  const double against = 51.0 / 49;
  CHECK_THAT(odds[0][1],
             WithinRel((std::pow(against, 10) - 1) / (std::pow(against, goal) - 1), 1e-12));
}

TEST_CASE("rounds in which nothing happens are solved, and not played", "[rules]") {
  const model::Scenario duel = playing(R"(
    ours = theirs = 2
    while ours and theirs:
        if chance(percent=0.2):
            theirs -= 1
        elif chance(percent=0.4):
            ours -= 1
    return result(won=ours > 0))");
  const double first = 0.002 / (0.002 + 0.998 * 0.004);
  // To play the 7,000 rounds that exhaust it would take more work than this.
  CHECK_THAT(solve_within(duel, 400'000).distributions[0][1],
             WithinRel(first * first * (3 - 2 * first), 1e-13));
}

TEST_CASE("a loop with no end to its states is exhausted", "[rules]") {
  const auto odds = odds_of_play(R"(
    ground = 1
    while ground > 0:
        ground += 1 if chance(20) else -1
        if ground == 0 and chance(25):
            return result(held=True)
    return result(held=False))");
  CHECK_THAT(odds[0][1], WithinAbs(0.25, 1e-15));
}

TEST_CASE("a counter has its whole distribution, whether or not its loop looks at it", "[rules]") {
  const auto odds = odds_of_play(fmt::format(R"(
    tries = roll(d2) * 1000
    debt = hits = 0
    while hits < 2{}:
        tries += 1
        if roll(d6) == 6:
            hits += 1
        else:
            debt -= 2
    return result(tries=tries, debt=debt))",
                                             GENERATE("", " and tries + debt != 99999")));
  for (int misses = 0; misses < 100; ++misses) {
    const double chance = (misses + 1) * std::pow(5.0 / 6, misses) / 36;
    CHECK_THAT(odds[0][1002 + misses], WithinRel(chance / 2, 1e-12));
    CHECK_THAT(odds[0][2002 + misses], WithinRel(chance / 2, 1e-12));
    CHECK_THAT(odds[1][-2 * misses], WithinRel(chance, 1e-12));
  }
}

TEST_CASE("loops in loops keep what waits for them", "[rules]") {
  const model::Scenario scenario = playing(R"(
    side = roll(d2)
    men = roll(d6) - 1
    score = 0
    while men > 0:
        shots = roll(d2) + men // 3
        while shots > 0:
            shots -= 1 + chance(30 * side)
            score += side
        men -= 2 + chance(40)
    return result(score=score * side + men))");
  const model::Odds walked = walk_every_throw(scenario, 100'000).value_or(model::Odds{{{}}, {}});
  CHECK(difference(scenario.kind->metrics, exact::solve(scenario, {}), walked, 1e-14) ==
        kNothingWrong);
}

TEST_CASE("a fault counts if its chance is above 1e-12", "[rules]") {
  constexpr const char* kRare = R"(
    if chance(percent={}):
        assert roll(d2) == 1, "too rare to see"
    return result(fine=True))";
  CHECK_THAT(fault_of_play(fmt::format(kRare, "0.0000000003")), ContainsSubstring("3: "));
  CHECK(odds_of_play(fmt::format(kRare, "0.0000000001"))[0] == model::Probabilities{0.0, 1.0});
}

TEST_CASE("a trial ends at its first fault, whether or not the value is used", "[rules]") {
  CHECK_THAT(fault_of_play(R"(
    men = roll(d6) - 1
    while chance(50):
        unused = 6 // men
        spare = [1, 2, 3, 4, 5][5 - men]
        while men == 0:
            men *= roll(d2)
    return result(men=men))"),
             Catch::Matchers::StartsWith("4: "));
}

TEST_CASE("a while that may go round 100,000 times is a fault", "[rules]") {
  constexpr const char* kWaiting = R"(
    while not chance(percent={}):
        pass
    return result(done=True))";
  // The chances of so long a wait are 1.4e-11 and 9e-14.
  CHECK_THAT(fault_of_play(fmt::format(kWaiting, "0.025")), ContainsSubstring("2: this while"));
  CHECK(fault_of_play(fmt::format(kWaiting, "0.03")).empty());

  CHECK_THAT(fault_of_play(R"(
    place = roll(d20)
    while place < 3:
        place = roll(d2)
    return result(place=place))"),
             ContainsSubstring("may never end"));

  constexpr const char* kCounting = R"(
    left = {} - roll(d2)
    while left > 0:
        left -= 1
    return result(left=left))";
  CHECK(fault_of_play(fmt::format(kCounting, 100'001)).empty());
  CHECK_THAT(fault_of_play(fmt::format(kCounting, 100'002)), ContainsSubstring("3: this while"));
}

TEST_CASE("a test may join a rules file's metrics", "[rules]") {
  const model::Scenario scenario = playing(R"(
    low, high = sorted(pool(2, d6))
    return result(low=low, high=high))");
  const model::Kind& kind = *scenario.kind;
  const auto odds = exact::solve(scenario, {expression_of(kind, "low>=3 and high<6 and high!=4"),
                                            expression_of(kind, "low>4 and high<4")})
                        .distributions;
  CHECK_THAT(odds[2][1], WithinRel(6.0 / 36, 1e-14));
  CHECK(odds[3] == model::Probabilities{1.0});
}

TEST_CASE("metrics whose joint states are too many are solved apart", "[rules]") {
  const model::Scenario scenario = playing(R"(
    a = b = c = d = 0
    while chance(50):
        a += roll(d20)
        b += roll(d20)
        c += roll(d20)
        d += roll(d20)
    return result(a=a, b=b, c=c, d=d))");
  for (const auto& odds : solve_within(scenario, 100'000'000).distributions) {
    CHECK_THAT(odds[0], WithinRel(0.5, 1e-14));
    CHECK_THAT(odds[2], WithinRel(0.25 / 20 + 0.125 / 400, 1e-14));
  }
}

TEST_CASE("a fault is found when metrics are solved apart", "[rules]") {
  const model::Scenario scenario = playing(R"(
    a = b = c = d = 0
    while chance(50):
        a += roll(d20)
        b += roll(d20)
        c += roll(d20)
        d += roll(d20)
    share = 100 // (c - 7)
    return result(a=a, b=b, c=c, d=d))");
  CHECK_THROWS_WITH(solve_within(scenario, 100'000'000), ContainsSubstring("rules.kd:8:"));
}

TEST_CASE("a round with many ways to go is played from all its states together", "[rules]") {
  // Each of the 1,024 states can go on to most of the others.
  const model::Scenario scenario = playing(R"(
    lamps = [chance(20) for _ in range(10)]
    rounds = 0
    while True:
        rounds += 1
        lamps = [lit != chance(10) for lit in lamps]
        if chance(90):
            return result(lit=sum(lamps) + 100 * rounds))");
  const model::Odds odds = solve_within(scenario, 500'000'000);
  for (int rounds = 1; rounds < 6; ++rounds) {
    const double lit = 0.5 - 0.3 * std::pow(0.8, rounds);
    CHECK_THAT(odds.distributions[0][100 * rounds + 1],
               WithinRel(0.9 * std::pow(0.1, rounds - 1) * 10 * lit * std::pow(1 - lit, 9), 1e-12));
  }
}

TEST_CASE("what comes from before a loop is kept for as long as the loop may read it", "[rules]") {
  const model::Scenario scenario = playing(R"(
    men = [roll(d2), roll(d3)]
    score = 0
    turns, calm, fresh = roll(d3), roll(d2), roll(d2)
    enraged = tired = False
    while turns > 0:
        turns -= 1
        score += men[0] * men[1] + (9 if enraged else calm) + (-20 if tired else fresh)
        enraged = enraged or chance(30)
        tired = not tired
        if chance(40):
            men = [men[1], roll(d2) + 3]
    return result(score=score, first=men[0]))");
  const model::Odds walked =
      walk_every_throw(scenario, 100'000).value_or(model::Odds{{{}, {}}, {}});
  CHECK(difference(scenario.kind->metrics, exact::solve(scenario, {}), walked, 1e-14) ==
        kNothingWrong);
}

TEST_CASE("the best of many dice take few states", "[rules]") {
  const model::Scenario scenario = playing(R"(
    return result(best=sum(pool(20, d10)[:3])))");
  const double fewer_than_three_tens =
      std::pow(0.9, 20) + 20 * 0.1 * std::pow(0.9, 19) + 190 * 0.01 * std::pow(0.9, 18);
  CHECK_THAT(solve_within(scenario, 20'000'000).distributions[0][30],
             WithinRel(1 - fewer_than_three_tens, 1e-13));
}

TEST_CASE("rules that pass the budget are refused when they do, and not before", "[rules]") {
  const model::Scenario town = model::Settings(*rules_file("cases/town.kd")).resolve();
  CHECK_NOTHROW(exact::check_solvable(town, {}));
  try {
    solve_within(town, 300'000'000);
    FAIL("it was solved");
  } catch (const model::Refusal& refusal) {
    CHECK_THAT(refusal.what(), ContainsSubstring("too much time"));
    CHECK(refusal.problem().advice.subject == "vector");
  }

  exact::rules::Budget budget({});
  exact::rules::Store<char> bytes(budget);
  CHECK_THROWS_AS(bytes.resize(exact::kMostBytes + 1), exact::rules::OverBudget);
}

TEST_CASE("a rules file that is stopped gives no answer", "[rules]") {
  const model::Scenario town = model::Settings(*rules_file("cases/town.kd")).resolve();
  const exact::RulesProblem problem(std::get<games::RulesFile>(games::rules_of(town)), {});
  std::stop_source source;
  const std::jthread stopper([&] {
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
    source.request_stop();
  });
  CHECK_THROWS_AS(problem.solve(source.get_token()), exact::Stopped);
}

TEST_CASE("threads that solve one rules file get the same odds to the bit", "[rules]") {
  const model::Scenario scenario = model::Settings(*rules_file("cases/axis-allies.kd")).resolve();
  auto other = std::async(std::launch::async, [&] { return exact::solve(scenario, {}); });
  const model::Odds own = exact::solve(scenario, {});
  CHECK(own == other.get());
}

}  // namespace
}  // namespace killdice::testing
