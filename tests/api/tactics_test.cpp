#include <killdice/killdice.hpp>

#include "support/catch.hpp"

namespace killdice {
namespace {

/// The best of two dice is to keep a first throw of 4 or more.
Scenario second_chance() {
  return Scenario::from_rules(R"(wants_high = "player"

def play():
    face = roll(d6)
    if choose("player", ["keep", "throw again"], "second throw", face=face) == "throw again":
        face = roll(d6)
    return result(score=face)
)");
}

double exact_score(Options options) {
  options.engine = "exact";
  double score = 0;
  run({.scenario = second_chance(), .options = std::move(options)},
      [&](const Cell& cell) { score = cell.tally.value().mean("score").value; });
  return score;
}

TEST_CASE("tactics gives the best play, and what a decision is worth") {
  const Tactics found = tactics(second_chance(), {.engine = "exact"});
  CHECK(found.optimal);
  CHECK_THAT(found.plays.at(0).estimate.value().value, WithinAbs(4.25, 1e-9));
  const Decision& decision = found.decisions.at(0);
  CHECK(decision.name == "second throw");
  CHECK_THAT(decision.worth.value().value, WithinAbs(0.75, 1e-9));
  CHECK(decision.advice.size() >= 3);
}

TEST_CASE("a learned strategy is played again from its text") {
  const Tactics found = tactics(second_chance(), {.trials = 1000, .practice = 50'000});
  CHECK_FALSE(found.optimal);
  CHECK_THAT(exact_score({.play = {"saved"}, .strategy = found.strategy}), WithinAbs(4.25, 1e-9));
  CHECK_THAT(exact_score({.play = {"player=usual"}}), WithinAbs(3.5, 1e-9));
  CHECK_THROWS_AS(exact_score({.play = {"saved"}}), Error);
}

}  // namespace
}  // namespace killdice
