#include "games/kinds/wall_parameters.hpp"

namespace killdice::games {
namespace {

void declare_metrics(Declarations<Assault>& table) {
  using namespace assault_metric;
  using enum MetricType;
  // clang-format off
  table.metric(attacker_win, {"attacker_win", yes_no, "Attacker wins", "",
               "The wall is taken, by fire or in the melee."});
  table.metric(taken_by_fire, {"taken_by_fire", ending, "Taken by fire", "",
               "After the fire an assault squad stands and no defender does."});
  table.metric(taken_in_melee, {"taken_in_melee", ending, "Taken in melee", "",
               "The attacker wins the melee."});
  table.metric(stopped_by_fire, {"stopped_by_fire", ending, "Stopped by fire", "",
               "After the fire no assault squad stands."});
  table.metric(held_in_melee, {"held_in_melee", ending, "Held in melee", "",
               "The defender wins the melee."});
  table.metric(attacker_killed, {"attacker_killed", number, "Attackers killed", "men",
               "Men of the assault squads who are killed.",
               {0, kMostSquads * kMostMen}});
  table.metric(defender_killed, {"defender_killed", number, "Defenders killed", "men",
               "Men of the defending squads who are killed.",
               {0, kMostSquads * kMostMen}});
  table.metric(attacker_fell_back, {"attacker_fell_back", number, "Attackers falling back",
               "squads", "Assault squads that fall back, before or after the melee.",
               {0, kMostSquads}});
  table.metric(defender_fell_back, {"defender_fell_back", number, "Defenders falling back",
               "squads", "Defending squads that fall back, before or after the melee.",
               {0, kMostSquads}});
  table.metric(attacker_surrendered, {"attacker_surrendered", number, "Attackers surrendering",
               "squads", "Assault squads that surrender, before or after the melee.",
               {0, kMostSquads}});
  table.metric(defender_surrendered, {"defender_surrendered", number, "Defenders surrendering",
               "squads", "Defending squads that surrender, before or after the melee.",
               {0, kMostSquads}});
  table.metric(attacker_grenades_used, {"attacker_grenades_used", number,
               "Attacker's grenades thrown", "grenades", "Grenades that the assault squads throw.",
               {0, kMostSquads * kMostGrenades}});
  table.metric(defender_grenades_used, {"defender_grenades_used", number,
               "Defender's grenades thrown", "grenades", "Grenades that the defenders throw.",
               {0, kMostSquads * kMostGrenades}});
  // clang-format on
}

void check(const Assault& assault, Scenario& scenario) {
  check_weapons("attacker", assault.attacker, assault.wall);
  check_weapons("support", assault.support, assault.wall);
  check_weapons("defender", assault.defender, assault.wall);
  check_hit_numbers(assault.wall.fire);

  using namespace assault_metric;
  const Group& attacker = assault.attacker;
  const Group& defender = assault.defender;
  scenario.leaps = {{attacker_killed, attacker.squads * assault.wall.squad_men},
                    {defender_killed, defender.squads * assault.wall.squad_men},
                    {attacker_fell_back, attacker.squads},
                    {defender_fell_back, defender.squads},
                    {attacker_surrendered, attacker.squads},
                    {defender_surrendered, defender.squads},
                    {attacker_grenades_used, attacker.squads * attacker.grenades},
                    {defender_grenades_used, defender.squads * defender.grenades}};
}

KindDeclaration declare_assault_kind() {
  Declarations<Assault> table;
  declare_squads(table);
  declare_attacker(table, 3, "The squads that charge the wall.");
  table.parameter({"support.squads", whole(0, kMostSquads, "squads"), 1, Source::assumed,
                   "Supporting squads", "Squads that fire from 10 inches and are never fired at."},
                  KILLDICE_FIELD(support.squads));
  declare_weapons(table, {"support", "Supporting"}, &Assault::support, 0);
  declare_defender(table, "The squads in the room behind the wall.");
  declare_fighting(table);
  table.forces({"attacker.squads", "attacker.hmg", "attacker.grenades", "support.squads",
                "defender.squads", "defender.hmg", "defender.grenades"});
  declare_metrics(table);
  KindDeclaration kind = table.finish("assault", "Squads charge one wall of a house", check);
  kind.example = "wall";
  return kind;
}

}  // namespace

const Kind& assault_kind() {
  static const SharedKind kind = Kind::declare(declare_assault_kind());
  return *kind;
}

}  // namespace killdice::games
