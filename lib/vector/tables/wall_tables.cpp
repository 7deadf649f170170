#include "vector/tables/wall_tables.hpp"

#include <algorithm>
#include <array>
#include <tuple>
#include <utility>

#include "games/town.hpp"
#include "vector/tables/memo.hpp"

namespace killdice::vector {
namespace {

// What the kernels take for granted of the parameters' limits.
static_assert(games::kMostMen < kShuffleEntries, "a table by men is one shuffle");
static_assert(games::kMostMen * games::kMostBoxes < kMostEntries, "a table by boxes is one lookup");
static_assert(std::max(games::kMostDefenders, 2 * games::kMostSquads) * games::kMostMen *
                      games::kMostDice <=
                  kMostInWord,
              "all the dice of a side fit a 16-bit lane");

std::shared_ptr<const DrawTables> hit_tables(int hit_on, int sides) {
  static Memo<std::pair<int, int>, DrawTables> memo;
  return memo.get({hit_on, sides}, [&] {
    std::vector<dice::Distribution> hits;
    for (int count = 0; count <= kLargestHandful; ++count) {
      hits.push_back(dice::hits(count, hit_on, sides));
    }
    return DrawTables(hits);
  });
}

/// How many of 0 to 15 squads fail a test that each fails on `percent`, and `each` more for each of
/// them.
std::shared_ptr<const DrawTables> failure_tables(int percent, int each) {
  static Memo<std::pair<int, int>, DrawTables> memo;
  return memo.get({percent, each}, [&] {
    std::vector<dice::Distribution> failures;
    failures.reserve(kShuffleEntries);
    for (int squads = 0; squads < kShuffleEntries; ++squads) {
      failures.push_back(dice::hits(squads, std::clamp(percent + each * squads, 0, 100), 100));
    }
    return DrawTables(failures);
  });
}

MeleeTests tabulate_melee_tests(const games::ReactionRules& reaction) {
  const int leaves = 100 - std::min(reaction.fall_back_above, reaction.surrender_above);
  const int surrenders = 100 - reaction.surrender_above;
  return {failure_tables(leaves, 0), reaction.loser_per_squad
                                         ? failure_tables(surrenders, reaction.loser)
                                         : failure_tables(surrenders + reaction.loser, 0)};
}

DefendersFire tabulate_defenders_fire(const games::Group& group, const games::WallRules& wall) {
  int opening = 0;
  games::Firepower close;
  for (const games::Loadout& loadout : games::deal_weapons(group, wall)) {
    opening += games::firepower(loadout, wall.squad_men, 0, wall).dice;
    const games::Firepower squad = games::firepower(loadout, wall.squad_men, group.grenades, wall);
    close = {close.dice + squad.dice, close.grenades_thrown + squad.grenades_thrown};
  }
  return {known_fire(opening, wall.fire.defender_hit, wall.fire.sides),
          known_fire(close.dice, wall.fire.defender_hit, wall.fire.sides), close.grenades_thrown};
}

}  // namespace

KnownFire known_fire(int dice, int hit_on, int sides) {
  // The hits of more could have too many likely values for one table.
  constexpr int kHandful = 20;
  static Memo<std::tuple<int, int, int>, AliasShuffle> memo;
  KnownFire handfuls;
  do {
    const int handful = std::min(dice, kHandful);
    handfuls.push_back(memo.get({handful, hit_on, sides},
                                [&] { return AliasShuffle(dice::hits(handful, hit_on, sides)); }));
    dice -= handful;
  } while (dice > 0);
  return handfuls;
}

Arms::Arms(const games::Group& group, const games::WallRules& wall)
    : has_grenades(group.grenades > 0) {
  std::vector<int> dice;
  std::vector<int> throwing;
  // The deal gives runs of squads the same weapons, and makes four runs at most.
  const std::vector<games::Loadout> dealt = games::deal_weapons(group, wall);
  for (std::size_t squad = 0; squad < dealt.size(); ++squad) {
    if (squad > 0 && dealt[squad] == dealt[squad - 1]) {
      loadouts.push_back(loadouts.back());
      continue;
    }
    loadouts.push_back(static_cast<int>(dice.size()));
    for (int men = 0; men <= wall.squad_men; ++men) {
      const games::Firepower at_most = games::firepower(dealt[squad], men, group.grenades, wall);
      dice.push_back(games::firepower(dealt[squad], men, 0, wall).dice);
      throwing.push_back(at_most.grenades_thrown);
      most_dice = std::max(most_dice, at_most.dice);
    }
  }
  weapon_dice = Table(dice);
  throwers = Table(throwing);
}

WallTables::WallTables(const games::WallRules& wall)
    : full_sheet(wall.squad_men * static_cast<int>(wall.boxes.size())),
      sheet_die(wall.boxes),
      grenade_dice(
          tabulate(wall.squad_men, [&](int thrown) { return thrown * wall.dice.grenade; })),
      opening_grenades(wall.grenades.opening_fire),
      paired(wall.fire.targeting == games::Targeting::paired),
      spot(wall.fire.spot_chance),
      assault_fire(wall.fire.assault_chance),
      attacker_hits(hit_tables(wall.fire.attacker_hit, wall.fire.sides)),
      defender_hits(hit_tables(wall.fire.defender_hit, wall.fire.sides)),
      test_die({wall.reaction.fall_back_above, wall.reaction.surrender_above, wall.reaction.loser,
                wall.reaction.per_man_lost}),
      surrender_raised_by(1 + test_die.faces(std::max(0, wall.reaction.surrender_above - 100))),
      loser_faces(test_die.faces(wall.reaction.loser)),
      loser_per_squad(wall.reaction.loser_per_squad),
      melee(wall.melee) {
  const int row = static_cast<int>(wall.boxes.size());
  men = tabulate(full_sheet, [&](int boxes) { return (boxes + row - 1) / row; });
  rest_of_row = tabulate(full_sheet, [&](int boxes) { return boxes % row; });
  kill_faces = tabulate(full_sheet, [&](int boxes) {
    return boxes % row == 0 ? 0 : sheet_die.faces(wall.boxes[row - boxes % row - 1]);
  });
  for (int box = 0; box + 1 < row; ++box) sheet_is_diced |= wall.boxes[box] > 0;

  const games::ReactionRules& reaction = wall.reaction;
  const auto faces_above = [&](int limit, int raised_by) {
    return tabulate(wall.squad_men, [&](int alive) {
      const int percent = 100 - limit + reaction.per_man_lost * (wall.squad_men - alive);
      return alive == 0 ? 0 : std::max(0, test_die.faces(std::min(percent, 100)) + raised_by);
    });
  };
  leave_faces = faces_above(std::min(reaction.fall_back_above, reaction.surrender_above), 0);
  surrender_faces = faces_above(reaction.surrender_above, 0);
  only_losers_surrender = surrender_faces.low[1] == 0;  // one man left is the worst case
  raised_surrender_faces = faces_above(reaction.surrender_above, surrender_raised_by);
}

const std::uint8_t* rotation_shares(std::size_t targets, std::size_t place) {
  constexpr std::size_t kSize = kShuffleEntries;
  static constexpr auto kShares = [] {
    std::array<std::array<std::array<std::uint8_t, kSize>, kSize>, kSize + 1> shares{};
    for (std::size_t round = 1; round <= kSize; ++round) {
      for (std::size_t at = 0; at < round; ++at) {
        for (std::size_t hits = 0; hits < kSize; ++hits) {
          shares[round][at][hits] = static_cast<std::uint8_t>((hits + round - 1 - at) / round);
        }
      }
    }
    return shares;
  }();
  // The hits run out before the 16th target, so more targets change nothing.
  return kShares[std::min(targets, kSize)][std::min(place, kSize - 1)].data();
}

bool wall_fits_bytes(const WallTables& wall, Strength attackers, Strength defenders) {
  const int squad_men = wall.men.low[wall.full_sheet];
  const int most_men = std::max(attackers.squads, defenders.squads) * squad_men;
  // Hits past the last box of the last target are lost, so they need not be counted.
  const int most_hits = std::max(std::min(attackers.dice, defenders.squads * wall.full_sheet),
                                 std::min(defenders.dice, attackers.squads * wall.full_sheet));
  return std::max({most_hits, most_men, wall.test_die.sides + wall.surrender_raised_by}) <=
         kMostInByte;
}

double wall_steps(const WallTables& wall, Strength attackers, Strength defenders) {
  constexpr double kSquadSteps = 200;
  constexpr double kDieSteps = 8;
  constexpr double kPairSteps = 12;
  return kSquadSteps * (attackers.squads + defenders.squads) +
         kDieSteps * (attackers.dice + 2 * defenders.dice) +
         (wall.paired ? kPairSteps * attackers.squads * defenders.squads : 0);
}

AssaultTables::AssaultTables(const games::Assault& assault)
    : rules(assault),
      wall(assault.wall),
      attacker_arms(assault.attacker, assault.wall),
      support_arms(assault.support, assault.wall),
      defender_arms(assault.defender, assault.wall) {
  if (!wall.is_paired(assault.attacker.squads) &&
      !(wall.opening_grenades && defender_arms.has_grenades)) {
    defenders_fire = tabulate_defenders_fire(assault.defender, assault.wall);
  }
  if (assault.wall.reaction.per_man_lost == 0 && wall.only_losers_surrender &&
      std::max(assault.attacker.squads, assault.defender.squads) < kShuffleEntries) {
    melee_tests = tabulate_melee_tests(assault.wall.reaction);
  }

  const Strength attackers = {assault.attacker.squads,
                              assault.attacker.squads * attacker_arms.most_dice +
                                  assault.support.squads * support_arms.most_dice};
  const Strength defenders = {assault.defender.squads,
                              assault.defender.squads * defender_arms.most_dice};
  const int most_grenades = std::max(assault.attacker.squads * assault.attacker.grenades,
                                     assault.defender.squads * assault.defender.grenades);
  fits_bytes = wall_fits_bytes(wall, attackers, defenders) && most_grenades <= kMostInByte;
  // Walls are not grouped, so smaller blocks cost little and share out better among threads.
  block_trials = size_block(wall_steps(wall, attackers, defenders), kLargestBlock / 2);
}

}  // namespace killdice::vector
