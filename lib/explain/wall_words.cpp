#include "explain/wall_words.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "model/wording.hpp"

namespace killdice::explain {
namespace {

using model::count_of;
using reference::Force;
using reference::Step;

// Each in the order of its enumeration.
constexpr std::array kForces = {"Attacker", "Support", "Defender"};
constexpr std::array kWeapons = {"revolver", "rifle", "LMG", "HMG"};
constexpr std::array kRoles = {"assaults", "gives support", "defends"};
constexpr std::array kStances = {"stands", "falls back", "surrenders", "flees"};
constexpr std::array kWinners = {"the attacker wins", "the defender wins", "both throw again"};
constexpr std::array kEndings = {
    "The wall is taken by fire: no defending squad stands.", "The wall is taken in the melee.",
    "The assault is stopped by fire: no assault squad stands.", "The wall is held in the melee."};

std::string men(int count) { return count_of(count, "man", "men"); }

std::string losses(int killed, int left) {
  return fmt::format("{} killed, {}", men(killed),
                     left == 0 ? "and the squad is dead" : fmt::format("{} left", left));
}

}  // namespace

std::string name_of(reference::SquadId squad) {
  return fmt::format("{} {}", word_for(squad.force, kForces), squad.number);
}

void narrate(const games::Assault& assault, const Events& events, Page& page) {
  tell_each(WallWords(assault.wall, page, 0), events);
}

WallWords::WallWords(const games::WallRules& wall, Page& page, int depth)
    : wall_(wall), page_(page), depth_(depth) {
  std::string row;
  for (const int box : wall.boxes) append(row, " ", std::to_string(box));
  page.line(0, "A * marks a die that hits, and a d100 makes a chance on that number or less.");
  page.line(0, "Each man's row of the data sheet is {}.", row);
  page.skip_line();
}

void WallWords::tell(const event::Arrives& arrives) {
  if (!std::exchange(memory_.anyone_arrived, true)) page_.line(depth_, "The squads");
  const reference::Squad& squad = arrives.squad;
  std::string weapons;
  for (int man = 0; man < squad.men; ++man) {
    append(weapons, ", ", word_for(squad.arms[man].weapon, kWeapons));
  }
  std::string has = fmt::format("{} ({})", men(squad.men), weapons);
  if (squad.grenades > 0) append(has, ", ", count_of(squad.grenades, "grenade"));
  if (squad.circled > 0) append(has, ", ", boxes(0, squad.circled) + " circled");
  page_.line(depth_ + 1, "{} {}: {}.", name_of(squad.id), word_for(arrives.role, kRoles), has);
}

void WallWords::tell(const event::StepBegins& begins) {
  switch (begins.step) {
    case Step::opening_fire:
      return page_.line(depth_, "Opening fire, at 10 inches");
    case Step::close_fire:
      memory_.close_fire = true;
      return page_.line(depth_, "Close fire, at 4 inches: all fire before any hit is marked");
    case Step::reaction:
      if (!memory_.close_fire) page_.line(depth_, "No close fire: every assault squad is dead");
      return page_.line(depth_, "Reaction: squads that were hit test ({})", thresholds());
    case Step::melee:
      tell_if_nobody_tested();
      return page_.line(depth_, "Melee: each side's standing men times a d{}", wall_.melee.sides);
    case Step::after_melee:
      return page_.line(depth_,
                        "After the melee: all who fought test, and losers fall back at best");
  }
}

void WallWords::tell(const event::Spotting& spotting) {
  page_.line(depth_ + 1, "The defenders dice to spot: {}. {}", throw_of(spotting.chance),
             spotting.chance.made() ? "They see the attackers." : "They see nothing.");
}

void WallWords::tell(const event::FiresOnTheMove& fires) {
  page_.line(depth_ + 1, "{} dices to fire on the move: {}. It {}.", name_of(fires.squad),
             throw_of(fires.chance), fires.chance.made() ? "may" : "may not");
}

void WallWords::tell(const event::Shot& shot) {
  std::string words = shot.grenade ? "grenade" : word_for(shot.weapon, kWeapons);
  for (int die = 0; die < shot.dice; ++die) {
    words += fmt::format(" {}{}", shot.rolls[die], shot.rolls[die] <= shot.hit_on ? "*" : "");
  }
  append(memory_.shots, "; ", shot.dice > 0 ? words : words + " has no dice");
  memory_.hit_on = shot.hit_on;
  memory_.threw_grenades |= shot.grenade;
}

void WallWords::tell(const event::Fired& fired) {
  std::string outcome = count_of(fired.hits, "hit");
  if (std::exchange(memory_.threw_grenades, false)) {
    append(outcome, ", ", count_of(fired.grenades_left, "grenade") + " left");
  }
  page_.line(depth_ + 1, "{} fires{}, needing {} or less on a d{}: {}.", name_of(fired.squad),
             fired.target ? " at " + name_of(*fired.target) : "", memory_.hit_on, wall_.fire.sides,
             outcome);
  page_.line(depth_ + 2, "{}", std::exchange(memory_.shots, {}));
  if (fired.target) return;
  (fired.squad.force == Force::defender ? memory_.hits_spread_on_attackers
                                        : memory_.hits_spread_on_defenders) += fired.hits;
}

void WallWords::tell_of_spread(Force target) {
  const bool defenders = target == Force::defender;
  const int hits = std::exchange(
      defenders ? memory_.hits_spread_on_defenders : memory_.hits_spread_on_attackers, 0);
  if (hits == 0) return;
  page_.line(depth_ + 1, "The {} take {} in all, dealt round their living squads from the first.",
             defenders ? "defenders" : "attackers", count_of(hits, "hit"));
}

void WallWords::tell(const event::Circled& circled) {
  tell_of_spread(circled.squad.force);
  const int row = static_cast<int>(wall_.boxes.size());
  const int marked = std::min(circled.hits, circled.men_before * row - circled.circled_before);
  std::string words = boxes(circled.circled_before, marked);
  if (circled.men < circled.men_before) {
    append(words, ": ", losses(circled.men_before - circled.men, circled.men));
  }
  if (marked < circled.hits) append(words, "; ", count_of(circled.hits - marked, "hit") + " lost");
  page_.line(depth_ + 1, "{} takes {} and circles {}.", name_of(circled.squad),
             count_of(circled.hits, "hit"), words);
}

void WallWords::tell(const event::BoxRoll& roll) {
  page_.line(
      depth_ + 2, "Its last box: {}. {}.", throw_of(roll.chance),
      roll.chance.made() ? losses(1, roll.men) + "; the row is struck out" : "The man lives");
}

void WallWords::tell(const event::ReactionTest& test) {
  memory_.anyone_tested = true;
  std::string sum = fmt::format("d100 {}", test.roll);
  if (test.for_men_lost > 0) sum += fmt::format(" + {} for men lost", test.for_men_lost);
  if (test.for_losing > 0) sum += fmt::format(" + {} for losing", test.for_losing);
  const int total = test.roll + test.for_men_lost + test.for_losing;
  if (total != test.roll) sum += fmt::format(" = {}", total);
  page_.line(depth_ + 1, "{} tests: {}. It {}.", name_of(test.squad), sum,
             word_for(test.stance, kStances));
}

void WallWords::tell(const event::MeleeThrow& melee) {
  const int attack = melee.attacker_men * melee.attacker_roll;
  const int defence = melee.defender_men * melee.defender_roll;
  page_.line(depth_ + 1, "Attack {} x roll {} = {}, defence {} x roll {} = {}: {}{}.",
             men(melee.attacker_men), melee.attacker_roll, attack, men(melee.defender_men),
             melee.defender_roll, defence, attack == defence ? "a tie, so " : "",
             word_for(melee.winner, kWinners));
}

void WallWords::tell(const event::WallEnds& ends) {
  tell_if_nobody_tested();
  page_.line(depth_, "{}", word_for(ends.ending, kEndings));
  memory_ = {};
}

void WallWords::tell_if_nobody_tested() {
  if (!std::exchange(memory_.anyone_tested, true)) {
    page_.line(depth_ + 1, "No living squad was hit, so none tests.");
  }
}

std::string WallWords::thresholds() const {
  return fmt::format("above {} falls back, above {} surrenders", wall_.reaction.fall_back_above,
                     wall_.reaction.surrender_above);
}

std::string WallWords::boxes(int first, int count) const {
  std::string words;
  for (int box = first; box < first + count; ++box) {
    const std::size_t place = box % wall_.boxes.size();
    append(words, place == 0 ? " | " : " ", fmt::format("({})", wall_.boxes[place]));
  }
  return words;
}

}  // namespace killdice::explain
