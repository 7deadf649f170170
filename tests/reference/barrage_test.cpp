#include "games/kinds.hpp"
#include "script.hpp"
#include "support/catch.hpp"

namespace killdice::reference {
namespace {

const Script kRoundSeen = d100({80});
const Script kRoundUnseen = d100({81});

/// Ranging alone, from a spread of 7.2 inches.
Trial ranging(const Changes& changes, const Script& script) {
  return {games::barrage_kind(), Changes{{"mortar.rounds", 0}} + changes, script};
}

/// One bomb on the aim point, with men on the inner edge, on the outer edge and just beyond it.
Trial one_bomb(const Changes& changes, const Script& script) {
  const Changes bomb = {{"ranging.registered", true},
                        {"mortar.rounds", 1},
                        {"template.spacing", 0.0},
                        {"target.positions", model::Rows{{1, 0}, {0, -2}, {2.001, 0}}}};
  return {games::barrage_kind(), bomb + changes, d6({1, 2, 3}) + script};
}

TEST_CASE("the observer corrects only from rounds that he sees") {
  const Trial trial =
      ranging({}, draw(-1) + kRoundSeen + draw(0) + kRoundUnseen + draw(0.7) + kRoundSeen);
  const auto rounds = trial.all<event::RangingRound>();
  REQUIRE(rounds.size() == 3);
  CHECK(rounds[0].miss == -7);
  CHECK(rounds[1].spread == Approx(2.1));
  CHECK(rounds[2].spread == Approx(2.1));
  CHECK(trial["miss"] == 1);
  CHECK(trial["ranging_moves"] == 3);
}

TEST_CASE("a miss is held within the range, and the observer gives up") {
  const auto limit = GENERATE(as<std::string>(), "ranging.max_moves", "mortar.move_limit");
  const Trial trial = ranging({{limit, 2}}, draw(3) + kRoundUnseen + draw(-9) + kRoundSeen);
  CHECK(trial["miss"] == 48);
  CHECK(trial["moves"] == 2);
}

TEST_CASE("the template goes on the last miss, and the clock cuts the fire short") {
  const Trial trial(games::barrage_kind(),
                    {{"ranging.max_moves", 1}, {"mortar.move_limit", 2}, {"mortar.tubes", 2}},
                    draw(2) + kRoundUnseen + d6({1, 1, 1, 6, 6, 6, 1, 2, 3, 5, 5, 5}));
  const auto bombs = trial.all<event::Bomb>();
  REQUIRE(bombs.size() == 4);
  CHECK((bombs[0].at.x == -1.875 && bombs[0].at.y == 15.875));
  CHECK((bombs[1].at.x == 1.875 && bombs[1].at.y == 12.125));
  CHECK((bombs[2].at.x == 1.875 && bombs[2].at.y == 15.875));
  CHECK((bombs[3].at.x == -1.875 && bombs[3].at.y == 12.125));
  CHECK(trial["moves"] == 2);
}

TEST_CASE("a ground burst gives no save in the inner circle, and 5 or 6 in the outer") {
  CHECK(one_bomb({}, d6({5}))["killed"] == 1);
  CHECK(one_bomb({}, d6({4}))["killed"] == 2);
}

TEST_CASE("a bomb in a cover shape bursts in the air without a throw for the canopy") {
  const Changes tree = {{"cover.circles", model::Rows{{0, 1, 1}}}, {"cover.canopy_chance", 10}};
  CHECK(one_bomb(tree, d6({5, 3}))["killed"] == 0);
  CHECK(one_bomb(tree, d6({4, 2}))["killed"] == 2);
}

TEST_CASE("the canopy bursts a bomb in the air on its chance") {
  const Changes wood = {{"cover.canopy_chance", 10}};
  CHECK(one_bomb(wood, d100({10}) + d6({5, 3}))["air_bursts"] == 1);
  CHECK(one_bomb(wood, d100({11}) + d6({5}))["air_bursts"] == 0);
}

TEST_CASE("every bomb is fired, but dead men make no saves") {
  const Trial trial = one_bomb({{"mortar.rounds", 2}, {"target.positions", model::Rows{{0, 2}}}},
                               d6({1}) + d6({1, 2, 3}));
  CHECK(trial["wiped_out"] == 1);
  CHECK(trial["bombs"] == 2);
}

}  // namespace
}  // namespace killdice::reference
