#include "games/kinds.hpp"
#include "script.hpp"
#include "support/catch.hpp"

namespace killdice::reference {
namespace {

/// Two houses, the second the Armory, with one squad of three riflemen in each and one to attack.
/// A hit kills a man, and the battle lasts one turn.
const Changes kHamlet = {{"town.houses", 2},       {"town.links", model::Rows{{1, 2}}},
                         {"town.armory", 2},       {"town.turns", 1},
                         {"town.last_stand", 100}, {"sheet.boxes", model::Numbers{100}},
                         {"attacker.squads", 1},   {"attacker.grenades", 0},
                         {"defender.squads", 1},   {"defender.grenades", 0},
                         {"defender.hmg", 0}};
const Changes kArmoryAlone = {{"town.entry", 2}};

const Script kUnspotted = d100({71});
const Script kTriesAnotherRoom = d100({50});
const Script kTriesNextHouse = d100({51});

/// One squad charges one, and nobody is hit. The winner tests with `winner_roll`.
Script melee(int attacker_roll, int defender_roll, int winner_roll = 1) {
  return kUnspotted + kill_dice(3, 0) + d100({51}) + d10({attacker_roll, defender_roll}) +
         d100({winner_roll, 1});
}
const Script kTaken = melee(10, 1);
const Script kHeld = melee(1, 10);

/// One squad and another shoot each other dead.
const Script kBothDie = kUnspotted + kill_dice(3, 3) + d100({1}) + kill_dice(3, 3);

Trial hamlet(const Changes& changes, const Script& script) {
  return {games::town_kind(), kHamlet + changes, script};
}

void check_fell_back(const Trial& trial, Way way, Place to) {
  const auto moves = trial.all<event::FallsBack>();
  REQUIRE(!moves.empty());
  CHECK(moves.back().way == way);
  CHECK(moves.back().to == to);
}

TEST_CASE("a beaten squad dices for its way out, even on the last turn") {
  check_fell_back(hamlet({}, kTaken + kTriesAnotherRoom), Way::another_room, {0, 1});
  const Trial trial = hamlet({}, kTaken + kTriesNextHouse);
  check_fell_back(trial, Way::next_house, {1, 0});
  CHECK(trial["houses_taken"] == 1);  // the empty house costs no turn
  CHECK(trial["out_of_time"] == 1);
}

TEST_CASE("no squad leaves the Armory, whose rooms hold any number") {
  const Trial trial = hamlet(kArmoryAlone + Changes{{"defender.walls", 2}, {"town.room_holds", 1}},
                             kTaken + kTriesNextHouse);
  check_fell_back(trial, Way::another_room, {1, 1});
  CHECK(trial["attacker_win"] == 1);
  CHECK(trial["houses_taken"] == 1);
}

TEST_CASE("with nowhere to fall back to, a squad stays if its room is held and flees if not") {
  const Changes cramped = {{"town.houses", 3},
                           {"town.links", model::Rows{{1, 2}, {2, 3}}},
                           {"town.armory", 3},
                           {"defender.walls", 4},
                           {"town.room_holds", 1}};
  const Trial held = hamlet(cramped, melee(1, 10, 71) + kTriesNextHouse);
  check_fell_back(held, Way::stays, {0, 0});
  CHECK(held["defender_fled"] == 0);

  const Trial taken = hamlet(cramped, kTaken + kTriesNextHouse);
  check_fell_back(taken, Way::flees, {0, 0});
  CHECK(taken["defender_fled"] == 1);
  CHECK(taken["defender_killed"] == 0);
}

TEST_CASE("a defender who wins and leaves gives up an empty house, but no room is taken") {
  const Trial trial = hamlet({}, melee(1, 10, 71) + kTriesNextHouse);
  CHECK(trial.all<event::RoomTaken>().empty());
  REQUIRE(trial.all<event::HouseTaken>().size() == 1);
  CHECK(trial.all<event::HouseTaken>().front().empty);
}

TEST_CASE("an attacker who wins and leaves keeps the room, and fights again next turn") {
  const Trial trial = hamlet({{"town.turns", 2}}, melee(10, 1, 71) + kTriesAnotherRoom + kHeld);
  const auto assaults = trial.all<event::AssaultBegins>();
  REQUIRE(assaults.size() == 2);
  CHECK(assaults[1].place == Place{0, 1});
  CHECK(trial.all<event::RoomTaken>().size() == 1);
  CHECK(trial["melees"] == 2);
}

TEST_CASE("a house taken with defenders still in it turns them all out") {
  const Trial trial = hamlet({{"defender.walls", 3}, {"town.house_rooms", 1}},
                             kTaken + kTriesAnotherRoom + kTriesAnotherRoom + kTriesAnotherRoom);
  const auto moves = trial.all<event::FallsBack>();
  REQUIRE(moves.size() == 3);
  for (int squad = 0; squad < 3; ++squad) {
    CHECK(moves[squad].from == Place{0, squad});
    CHECK(moves[squad].to == Place{1, 0});
  }
  CHECK_FALSE(trial.all<event::HouseTaken>().front().empty);
}

TEST_CASE("a room that was assaulted this turn is closed, though it held") {
  const Trial trial =
      hamlet({{"defender.walls", 2}, {"attacker.squads", 2}}, kTaken + kHeld + kTriesAnotherRoom);
  check_fell_back(trial, Way::another_room, {0, 2});
  CHECK(trial["assaults"] == 2);
}

TEST_CASE("a last stand on the first turn fills the Armory's emptiest rooms") {
  const Trial trial = hamlet({{"town.last_stand", 0}, {"defender.walls", 2}}, kHeld);
  const auto moves = trial.all<event::Rallies>();
  REQUIRE(moves.size() == 2);
  CHECK(moves[0].to == Place{1, 2});
  CHECK(moves[1].to == Place{1, 3});
  CHECK(trial.all<event::TurnBegins>().front().house == 1);
  CHECK(trial["last_stand"] == 1);
  CHECK(trial["houses_taken"] == 1);
}

TEST_CASE("a last stand counts from its very threshold, even if nobody has to move") {
  const Script script = kUnspotted + kill_dice(3, 0) + d100({1}) + kill_dice(3, 3);
  CHECK(hamlet({{"town.last_stand", 50}}, script)["last_stand"] == 1);
  CHECK(hamlet({{"town.last_stand", 51}}, script)["last_stand"] == 0);
}

TEST_CASE("both sides gone at once is a broken attack, though the Armory stands empty") {
  const Trial trial = hamlet(kArmoryAlone + Changes{{"plan.quit_below", 0}}, kBothDie);
  CHECK(trial["attack_broken"] == 1);
  CHECK(trial["houses_taken"] == 0);
  CHECK(trial["attacker_killed"] == 3);
  CHECK(trial["defender_killed"] == 3);
}

TEST_CASE("an attacker with exactly his quitting strength left walks into the empty Armory") {
  const Changes reserve =
      kArmoryAlone +
      Changes{{"attacker.squads", 2}, {"plan.squads_per_wall", 1}, {"plan.support_per_wall", 0}};
  CHECK(hamlet(reserve, kBothDie)["attacker_win"] == 1);
  CHECK(hamlet(reserve + Changes{{"plan.quit_below", 51}}, kBothDie)["attack_broken"] == 1);
}

TEST_CASE("the strongest squads are dealt round the walls, and the next ones support") {
  const model::Scenario scenario =
      scenario_of(games::town_kind(), {{"attacker.squads", 8}, {"plan.squads_per_wall", 2}});
  Attack attack(std::get<games::Town>(games::rules_of(scenario)));
  attack.reset();
  const auto squads = attack.deal(1).front().assault;
  squads[0]->lose_man();
  squads[1]->grenades = 0;

  std::vector<int> dealt;
  for (const Attack::Wave& wave : attack.deal(4)) {
    for (const Squad* squad : wave.assault + wave.support) dealt.push_back(squad->id.number);
  }
  CHECK(dealt == std::vector{3, 5, 7, 4, 6, 8});
}

}  // namespace
}  // namespace killdice::reference
