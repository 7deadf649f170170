#include "conformance/scenarios.hpp"

#include <fmt/core.h>

#include <string>

#include "conformance/play.hpp"
#include "games/kinds.hpp"
#include "support/random_scenarios.hpp"
#include "support/settings.hpp"

namespace killdice::testing {
namespace {

const std::string kLargestSquads =
    "squad.men=12 dice.revolver=10 dice.rifle=10 dice.lmg=10 dice.hmg=10 dice.grenade=10 "
    "sheet.boxes=[0,5,10,20,30,40,50,100] ";

std::vector<std::string> extreme_assaults() {
  const std::string crowd = "attacker.squads=40 support.squads=40 defender.squads=40 ";
  const std::string many_dice =
      "attacker.squads=40 defender.squads=3 dice.grenade=10 fire.assault_chance=90 ";
  const std::string big_melee =
      "reaction.loser_per_squad=true reaction.loser=7 reaction.surrender_above=120 ";
  return {
      kLargestSquads + crowd,
      kLargestSquads + crowd + "fire.targeting=paired reaction.per_man_lost=5",
      // Thousands of hits on one squad, and then thousands of dice for a few hits.
      kLargestSquads + crowd + "defender.squads=1 fire.attacker_hit=10 fire.targeting=paired",
      kLargestSquads + crowd + "attacker.squads=1 fire.sides=100 fire.defender_hit=1",
      kLargestSquads + crowd + "defender.squads=1 fire.sides=100 fire.attacker_hit=1",
      // The most grenades, the highest products, and the highest tests.
      kLargestSquads + crowd +
          "dice.rifle=1 dice.hmg=1 attacker.grenades=20 defender.grenades=20 grenades.per_round=12 "
          "grenades.opening_fire=true fire.assault_chance=95 fire.defender_hit=1",
      crowd +
          "squad.men=12 melee.sides=100 reaction.fall_back_above=400 "
          "reaction.surrender_above=400 reaction.loser=9 reaction.loser_per_squad=true",
      kLargestSquads +
          "sheet.boxes=[100] dice.rifle=1 dice.hmg=3 dice.grenade=3 reaction.per_man_lost=100 "
          "reaction.loser=100 "
          "reaction.fall_back_above=350 reaction.surrender_above=400 reaction.loser_per_squad=true",
      // Dice that overfill a byte lane, for few hits and for more than all the targets can take.
      many_dice + "fire.sides=100 fire.attacker_hit=1",
      many_dice + "fire.sides=100 fire.attacker_hit=1 fire.targeting=paired",
      many_dice + "defender.squads=21 fire.attacker_hit=2 fire.defender_hit=0",
      // Fresh defenders' dice in several handfuls, with the attackers never, seldom and always
      // seen.
      "attacker.squads=12 defender.squads=7 defender.hmg=9 fire.spot_chance=0",
      "attacker.squads=12 defender.squads=7 defender.hmg=9 fire.spot_chance=1",
      "attacker.squads=12 defender.squads=7 defender.hmg=9 fire.spot_chance=100",
      "attacker.squads=1 fire.targeting=paired",
      // The most squads whose tests after a melee are one draw, and one more.
      big_melee + "attacker.squads=15 defender.squads=15",
      big_melee + "attacker.squads=16 defender.squads=15",
      "sheet.boxes=[0,0,0,100] reaction.fall_back_above=45 reaction.loser=100",
  };
}

std::string street_of(int houses) {
  std::string links;
  for (int house = 1; house < houses; ++house) links += fmt::format("[{},{}],", house, house + 1);
  return fmt::format("town.houses={0} town.armory={0} town.links=[{1}] ", houses, links);
}

std::vector<std::string> extreme_towns() {
  const std::string crowd = street_of(games::kMostHouses) +
                            "defender.walls=4 attacker.squads=40 plan.quit_below=0 town.turns=200 ";
  const std::string crammed = crowd + "town.last_stand=0 plan.support_per_wall=0 ";
  const std::string one_charge =
      "attacker.hmg=1 dice.hmg=10 plan.squads_per_wall=1 plan.support_per_wall=0 town.turns=1 ";
  const std::string crowded_armory =
      "defender.walls=4 town.last_stand=0 dice.grenade=10 fire.sides=100 fire.defender_hit=2 "
      "attacker.squads=30 plan.squads_per_wall=15 town.armory_rooms=2 ";
  return {
      // All 256 squads go to the Armory at once, and crowd into one room as the others are taken.
      crammed +
          "plan.walls=1 plan.squads_per_wall=40 town.armory_rooms=4 fire.defender_hit=0 "
          "fire.attacker_hit=0 reaction.loser=0 reaction.fall_back_above=100 town.turns=12",
      crammed +
          "plan.walls=1 plan.squads_per_wall=40 town.armory_rooms=4 fire.defender_hit=1 "
          "fire.sides=30 fire.targeting=paired town.turns=12",
      crammed + kLargestSquads + "plan.walls=4 plan.squads_per_wall=10 fire.sides=40",
      // A long fight from house to house, with more than 255 assaults.
      crowd + "town.last_stand=100 plan.walls=4 fire.defender_hit=0 reaction.loser=0 squad.men=1",
      crowd + "town.last_stand=100 town.room_holds=1 town.house_rooms=1 fire.defender_hit=1",
      street_of(1) +
          "defender.walls=4 defender.squads=40 "
          "attacker.squads=40 plan.squads_per_wall=20 plan.support_per_wall=40",
      // A squad's boxes and grenades just fill a byte, and just overfill it on either side.
      "attacker.grenades=15 defender.grenades=15",
      "attacker.grenades=16",
      "defender.grenades=16",
      "squad.men=9 attacker.squads=7 attacker.hmg=4 fire.targeting=paired",
      // Only the lowest number's winning a tie in rank sends the one HMG to the wall.
      one_charge + "attacker.squads=2",
      one_charge + "attacker.squads=5",
      // Squads with well-filled bytes that no paired firer reaches, on each side in turn.
      "fire.targeting=paired attacker.grenades=15 plan.squads_per_wall=10 town.turns=1",
      "fire.targeting=paired defender.grenades=15 defender.squads=6 town.turns=1",
      // Grenades that travel apart from the boxes, with squads that are not armed alike.
      "attacker.grenades=20 defender.grenades=20 attacker.hmg=3 defender.hmg=1 town.last_stand=15",
      // Every front, with turns of one to four walls, and houses whose garrisons wait undisturbed.
      "defender.walls=4 attacker.squads=24",
      ("defender.walls=4 attacker.squads=40 plan.walls=4 plan.quit_below=0 town.last_stand=15 "
       "town.armory_rooms=3"),
      ("defender.walls=3 attacker.squads=30 town.room_holds=3 town.house_rooms=1 "
       "plan.route=[1,2,5,4,3,6,7] plan.quit_below=20 fire.defender_hit=2"),
      // A crowded Armory whose dice overfill a byte lane.
      crowded_armory,
      crowded_armory + "fire.targeting=paired plan.squads_per_wall=2",
      // Totals that overfill a byte, in battles that go from front to front.
      "squad.men=12 attacker.squads=30 defender.walls=2 dice.rifle=3 plan.quit_below=10",
  };
}

std::vector<std::string> extreme_barrages() {
  const std::string most = "target.men=200 mortar.tubes=12 mortar.rounds=200 ";
  return {
      most + "target.formation=block target.spacing=0.6 cover.canopy_chance=50",
      // Only a rare air burst can kill, so the last bomb matters as much as the first.
      most +
          "target.spacing=0.05 save.ground_inner=1 save.ground_outer=1 save.air_inner=2 "
          "save.air_outer=1 cover.canopy_chance=1",
      most +
          "target.formation=column ranging.range=300 ranging.error=100 ranging.correction=100 "
          "ranging.max_moves=50 mortar.move_limit=50 medium.rate=4",
      "target.men=200 target.spacing=0 mortar.rounds=1",
      most +
          "target.men=16 target.formation=block mortar.move_limit=7 "
          "mortar.calibre=light light.rate=30 cover.canopy_chance=99 cover.circles=[[1,1,2]]",
      // Ranging rounds that are drawn by word, and that are never seen.
      ("mortar.rounds=1 ranging.range=300 ranging.error=100 ranging.correction=100 "
       "ranging.max_moves=50"),
      "ranging.seen_chance=0 ranging.error=5",
  };
}

}  // namespace

bool leaves_it_to_the_dice(const model::Settings& settings) {
  const model::Kind& kind = settings.kind();
  const auto killed = kind.find_metric(kind.item_table ? "killed" : "attacker_killed");
  const model::Tally tally = pilot_tally(settings);
  return tally.histograms[killed.value_or(0)].bins().back().weight < tally.trials;
}

std::vector<model::Settings> random_scenarios(const model::Kind& kind) {
  constexpr int kDraws = 3;
  std::vector<model::Settings> scenarios;
  const int count = scenarios_a_round(kind) * test_scale();
  scenarios.reserve(count);
  for (int number = 0; number < count; ++number) {
    scenarios.push_back(random_scenario(kind, test_seed(), number));
    for (int draw = 1; draw < kDraws && !leaves_it_to_the_dice(scenarios.back()); ++draw) {
      scenarios.back() = random_scenario(kind, test_seed(), number + draw * count);
    }
  }
  return scenarios;
}

std::vector<model::Settings> extreme_scenarios(const model::Kind& kind) {
  const auto list = kind == games::assault_kind() ? extreme_assaults
                    : kind == games::town_kind()  ? extreme_towns
                                                  : extreme_barrages;
  std::vector<model::Settings> scenarios;
  for (const std::string& changes : list()) scenarios.push_back(settings_with(kind, changes));
  return scenarios;
}

}  // namespace killdice::testing
