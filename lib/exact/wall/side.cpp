#include "exact/wall/side.hpp"

#include <array>

#include "exact/cost.hpp"

namespace killdice::exact {
namespace {

/// A number of squads, which grows as one squad after another takes its test.
class Count {
 public:
  Count(int already, double weight) : already_(already) { more_[0] = weight; }

  void add_squad(double counts, double does_not) {
    for (int more = ++tested_; more > 0; --more) {
      more_[more] = more_[more] * does_not + more_[more - 1] * counts;
    }
    more_[0] *= does_not;
  }

  void add_to(Distribution& sum) const {
    for (int more = 0; more <= tested_; ++more) add_at(sum, already_ + more, more_[more]);
  }

 private:
  int already_;
  int tested_ = 0;
  std::array<double, games::kMostSquads + 1> more_{};
};

Reaction react_as_loser(const games::WallRules& wall, int men, int squads) {
  const int penalty = wall.reaction.loser * (wall.reaction.loser_per_squad ? squads : 1);
  const Reaction test = react(wall, men, penalty);
  return {.falls_back = test.stands + test.falls_back, .surrenders = test.surrenders};
}

/// Adds a roster's squads that leave, when a standing one of n men reacts as `test(n)`.
template <class Test>
void count_leavers(const Roster& roster, double weight, Test test, SideResult& result) {
  if (weight == 0) return;
  Count fell_back(roster.squads[status::kFellBack], weight);
  Count surrendered(roster.squads[status::kSurrendered], weight);
  for (int men = 1; men <= games::kMostMen; ++men) {
    for (int squad = 0; squad < roster.squads[status::standing(men)]; ++squad) {
      const Reaction reaction = test(men);
      fell_back.add_squad(reaction.falls_back, reaction.stands + reaction.surrenders);
      surrendered.add_squad(reaction.surrenders, reaction.stands + reaction.falls_back);
    }
  }
  fell_back.add_to(result.fell_back);
  surrendered.add_to(result.surrendered);
}

}  // namespace

Side::Side(const games::WallRules& wall, int squads, int enemy_squads, games::Ties ties_won)
    : wall_(wall),
      rosters_(squads, wall.squad_men),
      contests_(squads * wall.squad_men + 1,
                std::vector<Melee>(enemy_squads * wall.squad_men + 1, {.none = 1})),
      by_roster_(rosters_.size()) {
  for (int men = 1; men < std::ssize(contests_); ++men) {
    for (int enemy = 1; enemy < std::ssize(contests_[men]); ++enemy) {
      dice::ProductContest throws = dice::contest_products(men, enemy, wall.melee.sides);
      if (wall.melee.ties != games::Ties::reroll) {
        (wall.melee.ties == ties_won ? throws.higher : throws.lower) += throws.equal;
      }
      const double decisive = throws.higher + throws.lower;
      contests_[men][enemy] = {.won = throws.higher / decisive, .lost = throws.lower / decisive};
    }
  }
}

Side::Melee Side::melee_against(std::size_t men, const Distribution& enemy_men) const {
  Melee melee;
  for (std::size_t enemy = 0; enemy < enemy_men.size(); ++enemy) {
    const Melee& contest = contests_[men][enemy];
    melee.none += enemy_men[enemy] * contest.none;
    melee.won += enemy_men[enemy] * contest.won;
    melee.lost += enemy_men[enemy] * contest.lost;
  }
  return melee;
}

void Side::add(const Line& line, const Distribution& enemy_men) {
  std::vector<Melee> by_men(contests_.size());
  for (std::size_t men = 0; men < by_men.size(); ++men) by_men[men] = melee_against(men, enemy_men);
  for (std::size_t number = 0; number < by_roster_.size(); ++number) {
    const Melee& melee = by_men[rosters_[number].standing_men];
    by_roster_[number].none += line.rosters[number] * melee.none;
    by_roster_[number].won += line.rosters[number] * melee.won;
    by_roster_[number].lost += line.rosters[number] * melee.lost;
  }
  const double weight = total(enemy_men);
  add_scaled(killed_, line.killed, weight);
  add_scaled(grenades_, line.grenades, weight);
}

SideResult Side::finish(const std::stop_token& stop) const {
  SideResult result;
  result.killed = killed_;
  result.grenades = grenades_;
  for (std::size_t number = 0; number < by_roster_.size(); ++number) {
    check_stop(stop);
    const Roster& roster = rosters_[number];
    const Melee& melee = by_roster_[number];
    (roster.standing_men == 0 ? result.driven_off : result.unopposed) += melee.none;
    result.won_melee += melee.won;
    result.lost_melee += melee.lost;

    const auto untested = [](int) { return Reaction{.stands = 1}; };
    const auto winner = [&](int men) { return react(wall_, men); };
    const auto loser = [&](int men) { return react_as_loser(wall_, men, roster.standing_squads); };
    count_leavers(roster, melee.none, untested, result);
    count_leavers(roster, melee.won, winner, result);
    count_leavers(roster, melee.lost, loser, result);
  }
  return result;
}

}  // namespace killdice::exact
