#include "games/kinds.hpp"
#include "script.hpp"
#include "support/catch.hpp"

namespace killdice::reference {
namespace {

/// Three rifles against three rifles. The attacker fires on 50 or less, and is seen on 70 or less.
const Changes kDuel = {{"attacker.squads", 1},   {"support.squads", 0},    {"defender.squads", 1},
                       {"attacker.grenades", 0}, {"defender.grenades", 0}, {"defender.hmg", 0}};

const Script kSeen = d100({70});
const Script kUnseen = d100({71});
const Script kFires = d100({50});
const Script kHoldsFire = d100({51});
/// The duel comes to the melee without a scratch.
const Script kQuietCharge = kUnseen + kill_dice(3, 0) + kHoldsFire;

Trial duel(const Changes& changes, const Script& script) {
  return {games::assault_kind(), kDuel + changes, script};
}

std::vector<int> hits_taken(const Trial& trial) {
  std::vector<int> hits;
  for (const auto& circled : trial.all<event::Circled>()) hits.push_back(circled.hits);
  return hits;
}

TEST_CASE("five hits on a fresh squad kill one man, and a 10% chance another") {
  const int roll = GENERATE(10, 11);
  const Trial trial = duel({{"defender.hmg", 1}},
                           kUnseen + kill_dice(5, 5) + kHoldsFire + d100({roll}) + d100({71}));
  CHECK(trial["attacker_killed"] == (roll == 10 ? 2 : 1));
  CHECK(trial["stopped_by_fire"] == 1);
}

TEST_CASE("two hits give a 20% chance, and one more in a later volley 30%") {
  const Trial trial = duel({}, kSeen + kill_dice(3, 2) + d100({21}) +           // opening fire
                                   kill_dice(3, 1) + kHoldsFire + d100({30}) +  // close fire
                                   d100({71}));
  const auto rolls = trial.all<event::BoxRoll>();
  REQUIRE(rolls.size() == 2);
  CHECK(rolls[0].chance.needed == 20);
  CHECK(rolls[1].chance.needed == 30);
  CHECK(trial["attacker_killed"] == 1);
}

TEST_CASE("a kill strikes out the rest of its row, and a finished row needs no die") {
  const Trial trial = duel({{"defender.hmg", 1}}, kSeen + kill_dice(5, 2) + d100({20}) +
                                                      kill_dice(5, 4) + kHoldsFire + d100({71}));
  CHECK(trial["attacker_killed"] == 2);
  CHECK(trial.all<event::BoxRoll>().size() == 1);
}

TEST_CASE("there is no close fire at dead men, and hits past the last are lost") {
  const Trial trial = duel({{"sheet.boxes", model::Numbers{100}},
                            {"defender.hmg", 1},
                            {"defender.grenades", 3},
                            {"support.squads", 1}},
                           kSeen + kill_dice(5, 5));
  CHECK(trial["attacker_killed"] == 3);
  CHECK(trial["defender_grenades_used"] == 0);
  CHECK(trial["stopped_by_fire"] == 1);
}

TEST_CASE("a kill die hits on the firer's own number or less") {
  const Trial trial =
      duel({}, kUnseen + d10({3, 4, 5}) + kFires + d10({3, 4, 5}) + d100({99, 99, 71, 1}));
  CHECK(hits_taken(trial) == std::vector{2, 1});
}

TEST_CASE("the weakest weapons give way to grenades, and none that is as good as one") {
  const Trial trial = duel({{"defender.hmg", 1},
                            {"defender.lmg", 1},
                            {"defender.grenades", 3},
                            {"grenades.per_round", GENERATE(2, 3)}},
                           kUnseen + kill_dice(9, 0) + kHoldsFire + d10({2, 1}) + d100({1, 1}));
  const auto shots = trial.all<event::Shot>();
  REQUIRE(shots.size() == 3);
  CHECK((shots[0].weapon == games::Weapon::rifle && shots[0].grenade));
  CHECK((shots[1].weapon == games::Weapon::lmg && shots[1].grenade));
  CHECK((shots[2].weapon == games::Weapon::hmg && !shots[2].grenade));
  CHECK(trial["defender_grenades_used"] == 2);
}

TEST_CASE("a squad that has lost men keeps its best weapons") {
  const Trial trial =
      duel({{"attacker.hmg", 1}, {"sheet.boxes", model::Numbers{100}}},
           kSeen + kill_dice(3, 2) + kill_dice(3, 0) + kFires + kill_dice(3, 0) + d100({71}));
  CHECK(trial.all<event::Shot>().back().weapon == games::Weapon::hmg);
}

TEST_CASE("both sides can be gone at once, which stops the assault") {
  const Trial trial = duel({{"sheet.boxes", model::Numbers{100}}},
                           kUnseen + kill_dice(3, 3) + kFires + kill_dice(3, 3));
  CHECK(trial["attacker_killed"] == 3);
  CHECK(trial["defender_killed"] == 3);
  CHECK(trial["stopped_by_fire"] == 1);
  CHECK(trial["attacker_win"] == 0);
}

TEST_CASE("spread hits go round the targets, from one firer on to the next") {
  const Trial trial = duel({{"attacker.squads", 3}, {"defender.squads", 2}},
                           kUnseen + kill_dice(3, 2) + kill_dice(3, 2) + kHoldsFire + kHoldsFire +
                               kHoldsFire + d100({99, 99, 99}) + d100({71, 71, 71}));
  CHECK(hits_taken(trial) == std::vector{2, 1, 1});
  CHECK(trial["attacker_fell_back"] == 3);
}

TEST_CASE("paired fire skips a squad that holds its fire, but not one without dice") {
  const Trial trial = duel({{"fire.targeting", "paired"},
                            {"attacker.squads", 2},
                            {"attacker.revolvers", 6},
                            {"dice.revolver", 0},
                            {"support.squads", 1},
                            {"defender.squads", 3}},
                           kUnseen + kill_dice(9, 0) + kHoldsFire + kFires + kill_dice(3, 1) +
                               d100({99}) + d100({1}) + d10({10, 1}) + d100({1, 1, 1, 1, 1}));
  const auto circled = trial.all<event::Circled>();
  REQUIRE(circled.size() == 1);
  CHECK(circled[0].squad == SquadId{Force::defender, 2});
}

TEST_CASE("a test must be above a threshold, and counts the men lost") {
  const auto stance_on = [](int roll, const Script& melee) {
    return duel({{"reaction.per_man_lost", 15}},
                kUnseen + kill_dice(3, 1) + kHoldsFire + d100({10, roll}) + melee)
        .all<event::ReactionTest>()
        .front()
        .stance;
  };
  CHECK(stance_on(55, d10({10, 1}) + d100({1, 1})) == Stance::stands);
  CHECK(stance_on(56, {}) == Stance::falls_back);
  CHECK(stance_on(85, {}) == Stance::falls_back);
  CHECK(stance_on(86, {}) == Stance::surrenders);
}

TEST_CASE("a tied melee is settled as the scenario says") {
  const Script tie = kQuietCharge + d10({5, 5});
  const Script tests = d100({1, 1});
  CHECK(duel({}, tie + d10({4, 5}) + tests)["held_in_melee"] == 1);
  CHECK(duel({{"melee.ties", "attacker"}}, tie + tests)["taken_in_melee"] == 1);
  CHECK(duel({{"melee.ties", "defender"}}, tie + tests)["held_in_melee"] == 1);
}

TEST_CASE("the result stands when the winner leaves, and the loser goes on any total") {
  const Trial trial = duel({}, kQuietCharge + d10({6, 5}) + d100({71, 1}));
  CHECK(trial["taken_in_melee"] == 1);
  CHECK(trial["attacker_fell_back"] == 1);
  CHECK(trial["defender_fell_back"] == 1);
}

TEST_CASE("the loser's penalty can count every squad that fought") {
  const Script script = kUnseen + kill_dice(6, 0) + kHoldsFire + d10({10, 1}) + d100({1, 61, 61});
  const Changes two = {{"defender.squads", 2}};
  CHECK(duel(two, script)["defender_surrendered"] == 0);
  CHECK(duel(two + Changes{{"reaction.loser_per_squad", true}}, script)["defender_surrendered"] ==
        2);
}

}  // namespace
}  // namespace killdice::reference
