#include <fmt/core.h>

#include "games/kinds/scenery.hpp"
#include "games/kinds/wall_parameters.hpp"
#include "model/errors.hpp"

namespace killdice::games {
namespace {

using enum Source;

/// Every pair of houses, both ways round, with room to spare for repeats.
constexpr int kMostLinks = 2000;
constexpr int kMostTurns = 200;

Range house_number() { return {1, kMostHouses, true, "house"}; }

void declare_town(Declarations<Town>& table) {
  const Rows map = {{1, 2}, {1, 3}, {1, 4}, {2, 4}, {2, 5}, {3, 4},
                    {3, 6}, {4, 5}, {4, 6}, {4, 7}, {5, 7}, {6, 7}};
  const Domain rooms = whole(1, kRooms, "rooms");
  // clang-format off
  table.parameter({"defender.walls", rooms, 1, assumed, "Manned rooms a house",
                   "The rooms manned in every house; 256 defending squads at most.", {1, 2, 4}},
                  KILLDICE_FIELD(manned_rooms));
  table.parameter({"town.houses", whole(1, kMostHouses, "houses"), 7, printed, "Houses",
                   "The houses in the town, each with four rooms."},
                  KILLDICE_FIELD(houses));
  table.parameter({"town.links", rows({house_number(), house_number()}, 1, kMostLinks), map,
                   assumed, "Map",
                   "Pairs of adjacent houses; every house needs a way to the Armory."},
                  KILLDICE_FIELD(links));
  table.parameter({"town.entry", whole(1, kMostHouses), 1, assumed, "Entry house",
                   "The first house attacked; at most town.houses."},
                  KILLDICE_FIELD(entry));
  table.parameter({"town.armory", whole(1, kMostHouses), 7, assumed, "Armory house",
                   "The house that the attacker must take; at most town.houses."},
                  KILLDICE_FIELD(armory));
  table.parameter({"town.room_holds", whole(1, kMostSquads, "squads"), 4, assumed, "A room holds",
                   "No squad falls back into a room with this many, except in the Armory."},
                  KILLDICE_FIELD(room_holds));
  table.parameter({"town.stay_chance", percent(), 50, assumed, "Chance to stay in the house",
                   "The chance that a squad falling back tries another room before the next house.",
                   {0, 50, 100}},
                  KILLDICE_FIELD(stay_chance));
  table.parameter({"town.last_stand", percent(), 25, assumed, "Losses before the last stand",
                   "The share of his men lost at which the defender pulls back to the Armory.",
                   {15, 25, 50}},
                  KILLDICE_FIELD(last_stand));
  table.parameter({"town.house_rooms", rooms, 4, assumed, "Rooms to take a house",
                   "The rooms that the attacker must take to take a house.", {1, 2, 4}},
                  KILLDICE_FIELD(house_rooms));
  table.parameter({"town.armory_rooms", rooms, 1, assumed, "Rooms to take the Armory",
                   "The rooms of the Armory that the attacker must take to win.", {1, 2, 4}},
                  KILLDICE_FIELD(armory_rooms));
  table.parameter({"town.turns", whole(1, kMostTurns, "turns"), 30, assumed, "Turn limit",
                   "The turns that the attacker has."},
                  KILLDICE_FIELD(turns));
  // clang-format on
}

void declare_plan(Declarations<Town>& table) {
  const Domain houses = {.type = Type::numbers,
                         .ranges = {house_number()},
                         .fewest = 1,
                         .most = kMostHouses,
                         .may_be_empty = true};
  // clang-format off
  table.parameter({"plan.route", houses, Numbers{}, assumed, "Route",
                   "Linked houses from the entry to the Armory; empty for the shortest way."},
                  KILLDICE_FIELD(plan.route));
  table.parameter({"plan.walls", whole(1, kRooms, "walls"), 2, assumed, "Walls assaulted a turn",
                   "The most walls that are assaulted in one turn."},
                  KILLDICE_FIELD(plan.walls));
  table.parameter({"plan.squads_per_wall", whole(1, kMostSquads, "squads"), 3, printed,
                   "Assault squads a wall", "The most squads that charge one wall."},
                  KILLDICE_FIELD(plan.squads_per_wall));
  table.parameter({"plan.support_per_wall", whole(0, kMostSquads, "squads"), 1, assumed,
                   "Support squads a wall", "The most squads that support the charge on one wall."},
                  KILLDICE_FIELD(plan.support_per_wall));
  table.parameter({"plan.quit_below", percent(), 50, assumed, "Attacker quits below",
                   "The attack breaks when less than this share of its men is in play.",
                   {0, 25, 50}},
                  KILLDICE_FIELD(plan.quit_below));
  // clang-format on
}

void declare_metrics(Declarations<Town>& table) {
  using namespace town_metric;
  using enum MetricType;
  // clang-format off
  table.metric(attacker_win, {"attacker_win", ending, "Attacker wins", "",
               "The Armory is taken."});
  table.metric(attack_broken, {"attack_broken", ending, "Attack broken", "",
               "The attacker has too few men in play to go on."});
  table.metric(out_of_time, {"out_of_time", ending, "Out of time", "",
               "The last turn passes with the Armory still held."});
  table.metric(last_stand, {"last_stand", yes_no, "Last stand", "",
               "The defender pulls back to the Armory."});
  table.metric(turns, {"turns", number, "Turns fought", "turns",
               "The turns that are fought.",
               {0, kMostTurns}});
  table.metric(assaults, {"assaults", number, "Walls assaulted", "assaults",
               "Assaults on a wall, over all turns.",
               {0, kMostTurns * kRooms}});
  table.metric(melees, {"melees", number, "Melees fought", "melees",
               "Assaults that come to a melee.",
               {0, kMostTurns * kRooms}});
  table.metric(houses_taken, {"houses_taken", number, "Houses taken", "houses",
               "Houses of the route that are taken, the Armory too.",
               {0, kMostHouses}});
  table.metric(attacker_killed, {"attacker_killed", number, "Attackers killed", "men",
               "The attacker's men who are killed.",
               {0, kMostSquads * kMostMen}, /*featured=*/true});
  table.metric(defender_killed, {"defender_killed", number, "Defenders killed", "men",
               "The defender's men who are killed.",
               {0, kMostDefenders * kMostMen}, /*featured=*/true});
  table.metric(attacker_surrendered, {"attacker_surrendered", number, "Attackers surrendering",
               "squads", "The attacker's squads that surrender.",
               {0, kMostSquads}});
  table.metric(defender_surrendered, {"defender_surrendered", number, "Defenders surrendering",
               "squads", "The defender's squads that surrender.",
               {0, kMostDefenders}});
  table.metric(surrendered, {"surrendered", number, "Squads surrendering", "squads",
               "Squads of both sides that surrender.",
               {0, kMostSquads + kMostDefenders}});
  table.metric(defender_fled, {"defender_fled", number, "Defenders fleeing", "squads",
               "Defending squads that must fall back and have nowhere to go.",
               {0, kMostDefenders}});
  // clang-format on
}

void check(const Town& town, Scenario& scenario) {
  check_weapons("attacker", town.attacker, town.wall);
  check_weapons("defender", town.defender, town.wall);
  check_hit_numbers(town.wall.fire);
  if (town.defending_squads() > kMostDefenders) {
    throw Conflict(fmt::format(
        "town.houses = {}, defender.walls = {} and defender.squads = {} make {} defending squads, "
        "and a town holds {}; lower one of them",
        town.houses, town.manned_rooms, town.defender.squads, town.defending_squads(),
        kMostDefenders));
  }
  survey(town);

  // One lucky break can let a hopeless attack go on to the next house.
  using namespace town_metric;
  const int garrison = town.manned_rooms * town.defender.squads;
  scenario.leaps = {{attacker_killed, town.attacker.squads * town.wall.squad_men},
                    {defender_killed, garrison * town.wall.squad_men},
                    {attacker_surrendered, town.attacker.squads},
                    {defender_surrendered, garrison},
                    {surrendered, town.attacker.squads + garrison},
                    {defender_fled, garrison}};
}

KindDeclaration declare_town_kind() {
  Declarations<Town> table;
  declare_squads(table);
  declare_attacker(table, 10, "The whole attacking force.");
  declare_defender(table, "The squads in each manned room.", " a room");
  declare_fighting(table);
  declare_town(table);
  declare_plan(table);
  table.forces({"attacker.squads", "attacker.hmg", "attacker.grenades", "defender.squads",
                "defender.hmg", "defender.grenades"});
  declare_metrics(table);
  KindDeclaration kind =
      table.finish("town", "The whole battle for the Armory, house by house", check);
  kind.example = "town";
  kind.scenery = [](const Scenario& scenario) {
    return scenery_of(std::get<Town>(rules_of(scenario)));
  };
  return kind;
}

}  // namespace

const Kind& town_kind() {
  static const SharedKind kind = Kind::declare(declare_town_kind());
  return *kind;
}

}  // namespace killdice::games
