#pragma once

#include <string>

#include "games/kinds/declarations.hpp"

// The parameters that an assault and a town share. `Rules` has a `WallRules wall`.
namespace killdice::games {

/// How a group is named in parameters (`attacker`) and in labels (`Attacking`).
struct GroupName {
  std::string key;
  std::string adjective;
  /// " a room", if the numbers are for each of a town's rooms and not for the whole side.
  std::string each{};
};

/// Throws Conflict if the group has more special weapons than men.
void check_weapons(const std::string& key, const Group& group, const WallRules& wall);

/// Throws Conflict if a hit number is more than the die's faces.
void check_hit_numbers(const FireRules& fire);

template <class Rules>
void declare_squads(Declarations<Rules>& table) {
  using enum Source;
  const Domain chances = {.type = Type::numbers,
                          .unit = "%",
                          .ranges = {{0, 100, true, "chance"}},
                          .fewest = 1,
                          .most = kMostBoxes,
                          .last = 100};
  const Numbers printed_boxes = {10, 20, 30, 100};
  const Domain dice = whole(0, kMostDice, "dice");
  // clang-format off
  table.parameter({"squad.men", whole(1, kMostMen, "men"), 3, printed, "Men in a squad",
                   "The figures in a full squad."},
                  KILLDICE_FIELD(wall.squad_men));
  table.parameter({"sheet.boxes", chances, printed_boxes, printed, "Data sheet boxes",
                   "One man's row of the data sheet: the chance that he is killed at each box.",
                   {printed_boxes, Numbers{0, 0, 0, 100}}},
                  KILLDICE_FIELD(wall.boxes));
  table.parameter({"dice.revolver", dice, 1, printed, "Revolver dice",
                   "Kill dice for a revolver."},
                  KILLDICE_FIELD(wall.dice.revolver));
  table.parameter({"dice.rifle", dice, 1, printed, "Rifle dice",
                   "Kill dice for a rifle."},
                  KILLDICE_FIELD(wall.dice.rifle));
  table.parameter({"dice.lmg", dice, 2, printed, "LMG dice",
                   "Kill dice for a light machine gun."},
                  KILLDICE_FIELD(wall.dice.lmg));
  table.parameter({"dice.hmg", dice, 3, printed, "HMG dice",
                   "Kill dice for a heavy machine gun."},
                  KILLDICE_FIELD(wall.dice.hmg));
  table.parameter({"dice.grenade", dice, 3, printed, "Grenade dice",
                   "Kill dice for a grenade."},
                  KILLDICE_FIELD(wall.dice.grenade));
  table.parameter({"grenades.per_round", whole(0, kMostMen, "grenades"), 3, assumed,
                   "Grenades a volley", "The most grenades that a squad throws in one volley.",
                   {1, 2, 3}},
                  KILLDICE_FIELD(wall.grenades.per_round));
  table.parameter({"grenades.opening_fire", flag(), false, assumed, "Grenades in the opening fire",
                   "Whether defenders may throw grenades at 10 inches.", {false, true}},
                  KILLDICE_FIELD(wall.grenades.opening_fire));
  // clang-format on
}

template <class Rules>
void declare_weapons(Declarations<Rules>& table, const GroupName& name, Group Rules::*group,
                     int default_hmg) {
  const std::string squads = name.each.empty() ? "these squads" : "the squads of each manned room";
  const auto declare = [&](const std::string& key, int Group::*field, int default_count,
                           const std::string& label, const std::string& weapons) {
    table.parameter({name.key + "." + key,
                     whole(0, kMostSquads * kMostMen),
                     default_count,
                     Source::assumed,
                     name.adjective + " " + label + name.each,
                     weapons + " dealt round " + squads + "; no more weapons than men.",
                     {},
                     {},
                     name.each},
                    [=](Rules& typed) { return &(typed.*group.*field); });
  };
  declare("hmg", &Group::hmg, default_hmg, "HMGs", "Heavy machine guns");
  declare("lmg", &Group::lmg, 0, "LMGs", "Light machine guns");
  declare("revolvers", &Group::revolvers, 0, "revolvers", "Revolvers");
}

/// The squads, weapons and grenades of the attacker or the defender.
template <class Rules>
void declare_side(Declarations<Rules>& table, const GroupName& name, Group Rules::*group,
                  const Group& defaults, const std::string& squads_help) {
  table.parameter({name.key + ".squads",
                   whole(1, kMostSquads, "squads"),
                   defaults.squads,
                   Source::printed,
                   name.adjective + " squads" + name.each,
                   squads_help,
                   {},
                   {},
                   name.each},
                  [=](Rules& typed) { return &(typed.*group).squads; });
  declare_weapons(table, name, group, defaults.hmg);
  table.parameter({name.key + ".grenades", whole(0, kMostGrenades, "grenades"), defaults.grenades,
                   Source::printed, name.adjective + " grenades a squad",
                   "The grenades that each of these squads starts with."},
                  [=](Rules& typed) { return &(typed.*group).grenades; });
}

template <class Rules>
void declare_attacker(Declarations<Rules>& table, int squads, const std::string& squads_help) {
  declare_side(table, {"attacker", "Attacking"}, &Rules::attacker,
               {.squads = squads, .grenades = 3}, squads_help);
}

template <class Rules>
void declare_defender(Declarations<Rules>& table, const std::string& squads_help,
                      const std::string& each = "") {
  declare_side(table, {"defender", "Defending", each}, &Rules::defender,
               {.squads = 2, .hmg = 2, .grenades = 3}, squads_help);
}

/// Fire, reaction and melee.
template <class Rules>
void declare_fighting(Declarations<Rules>& table) {
  using enum Source;
  // clang-format off
  table.parameter({"fire.sides", whole(2, 100, "faces"), 10, printed, "Faces of a kill die",
                   "The faces of a kill die."},
                  KILLDICE_FIELD(wall.fire.sides));
  table.parameter({"fire.attacker_hit", whole(0, 100), 3, printed, "Attacker's hit number",
                   "An attacker's kill die hits on this or less; at most fire.sides."},
                  KILLDICE_FIELD(wall.fire.attacker_hit));
  table.parameter({"fire.defender_hit", whole(0, 100), 4, printed, "Defender's hit number",
                   "A defender's kill die hits on this or less; at most fire.sides."},
                  KILLDICE_FIELD(wall.fire.defender_hit));
  table.parameter({"fire.spot_chance", percent(), 70, printed, "Chance to spot the attack",
                   "The chance that the defenders see the attack and fire at 10 inches."},
                  KILLDICE_FIELD(wall.fire.spot_chance));
  table.parameter({"fire.assault_chance", percent(), 50, printed, "Chance that assaulters fire",
                   "Each assault squad's chance to join in the fire at 4 inches."},
                  KILLDICE_FIELD(wall.fire.assault_chance));
  table.parameter({"fire.targeting", one_of({"spread", "paired"}), "spread", assumed, "Targeting",
                   "Hits are dealt round all targets (spread), or each firer has one (paired).",
                   {"spread", "paired"}},
                  KILLDICE_FIELD(wall.fire.targeting));
  table.parameter({"reaction.fall_back_above", whole(0, 400), 70, assumed, "Fall back above",
                   "A squad whose test is above this falls back.", {50, 60, 70, 80}},
                  KILLDICE_FIELD(wall.reaction.fall_back_above));
  table.parameter({"reaction.surrender_above", whole(0, 400), 100, printed, "Surrender above",
                   "A squad whose test is above this surrenders."},
                  KILLDICE_FIELD(wall.reaction.surrender_above));
  table.parameter({"reaction.loser", whole(0, 100), 20, printed, "Melee loser's penalty",
                   "Added to the tests of the side that lost the melee."},
                  KILLDICE_FIELD(wall.reaction.loser));
  table.parameter({"reaction.loser_per_squad", flag(), false, assumed, "Loser's penalty per squad",
                   "Whether reaction.loser is added once for each losing squad that fought.",
                   {false, true}},
                  KILLDICE_FIELD(wall.reaction.loser_per_squad));
  table.parameter({"reaction.per_man_lost", whole(0, 100), 0, assumed, "Penalty per man lost",
                   "Added to a squad's test for each man that it has lost.", {0, 10, 20}},
                  KILLDICE_FIELD(wall.reaction.per_man_lost));
  table.parameter({"melee.sides", whole(2, 100, "faces"), 10, printed, "Faces of the melee die",
                   "The faces of the die that each side multiplies its men by."},
                  KILLDICE_FIELD(wall.melee.sides));
  table.parameter({"melee.ties", one_of({"reroll", "defender", "attacker"}), "reroll", assumed,
                   "Melee ties", "Who wins a melee when the products are equal.",
                   {"reroll", "defender", "attacker"}},
                  KILLDICE_FIELD(wall.melee.ties));
  // clang-format on
}

}  // namespace killdice::games
