#include "exact/built_ins.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "exact/wall/fire.hpp"
#include "exact/wall/rosters.hpp"

namespace killdice::exact {
namespace {

/// For one entry of a map whose keys are vectors.
constexpr double kStepsAnEntry = 400;
constexpr double kBytesAnEntry = 600;
/// For a roster, apart from its row of the table of successors.
constexpr double kBytesARoster = sizeof(Roster) + 3 * sizeof(double);
/// The tables of a side's melees and of its squads' fates.
constexpr double kBytesForSmallTables = 1e6;

/// Under `spread` a squad has three shares in each volley and ends each with one of two numbers of
/// men. A line is kept for each of four phases.
constexpr double kSpreadPassages = 3 * 3 * 2;
constexpr int kSpreadStatuses = status::count(2) - 1;
constexpr double kSpreadPhases = 4;

class Estimator {
 public:
  explicit Estimator(const games::Assault& assault)
      : wall_(assault.wall),
        men_(wall_.squad_men),
        attackers_(assault.attacker.squads),
        defenders_(assault.defender.squads),
        firepower_(attackers_firepower(assault)),
        opening_(defenders_fire(assault, wall_.fire.spot_chance > 0).opening),
        close_(defenders_fire(assault, false).close) {}

  Cost estimate() {
    add_side(attackers_);
    add_side(defenders_);
    if (wall_.fire.targeting == games::Targeting::spread) {
      add_spread();
    } else {
      add_paired();
    }
    return cost_;
  }

 private:
  double rosters(int squads) const { return count_rosters(squads, men_); }
  double line_numbers(int squads) const { return rosters(squads) + 2 * (squads * men_ + 1); }
  double line_bytes(int squads) const {
    return line_numbers(squads) * sizeof(double) + kBytesAnEntry;
  }
  double extend_steps(int squads, int statuses) const {
    return line_numbers(squads) * statuses + kStepsAnEntry;
  }
  double contests() const { return (attackers_ * men_ + 1.0) * (defenders_ * men_ + 1); }
  int most_hits(const Firers& firers) const {
    return wall_.fire.defender_hit > 0 ? std::accumulate(firers.begin(), firers.end(), 0) : 0;
  }

  /// The ways to pick some of these assault squads, if neighbours that fire alike are not told
  /// apart.
  double subsets(int first, int end) const {
    double ways = 1;
    int alike = 0;
    for (int squad = first; squad < end; ++squad) {
      alike = squad > first && firepower_[squad] == firepower_[squad - 1] ? alike + 1 : 1;
      ways = ways / alike * (alike + 1);
    }
    return ways;
  }

  void add_side(int squads) {
    const double successors = rosters(squads - 1) * status::count(men_);
    cost_.bytes += rosters(squads) * kBytesARoster + successors * sizeof(std::uint32_t) +
                   2 * line_bytes(squads) + contests() * 3 * sizeof(double) + kBytesForSmallTables;
    cost_.steps += rosters(squads) * (kStepsAnEntry + squads * squads);
  }

  /// The attackers end as `lines` lines, which fire `volleys` different volleys between them.
  void add_meeting(double lines, double steps_a_line, double volleys) {
    double steps_a_volley = 3 * (rosters(defenders_) + contests());
    for (int squad = 0; squad < defenders_; ++squad) {
      steps_a_volley += 2 * extend_steps(squad, status::count(men_));
    }
    cost_.steps += lines * (steps_a_line + 3 * (rosters(attackers_) + contests()));
    cost_.steps += volleys * steps_a_volley;
    const double numbers_a_volley = (attackers_ + defenders_) * men_ + defenders_;
    cost_.bytes += lines * line_bytes(attackers_);
    cost_.bytes += volleys * (numbers_a_volley * sizeof(double) + kBytesAnEntry);
  }

  int spread_deals(const Firers& firers, int targets) const {
    return std::min(most_hits(firers) / targets, sheet_size(wall_)) + 1;
  }

  /// Within one deal of the opening fire each squad is left with n men or n - 1, for one n.
  void add_spread() {
    const int hit = std::min(attackers_, most_hits(opening_));
    double walk = 0;
    for (int squad = 0; squad < attackers_; ++squad) {
      walk +=
          subsets(0, std::min(squad, hit)) * kSpreadPassages * extend_steps(squad, kSpreadStatuses);
    }
    const int opening_deals = spread_deals(opening_, attackers_);
    const int row = static_cast<int>(wall_.boxes.size());
    // A deal that can wipe a squad out is walked for each number of squads left, mostly not far.
    const int deadly_deals = std::max(0, opening_deals - (men_ - 1) * row);
    cost_.steps += walk * ((opening_deals + 1) * spread_deals(close_, attackers_) +
                           deadly_deals * spread_deals(close_, 1));
    cost_.bytes += subsets(0, hit) * kSpreadPhases * line_bytes(attackers_);

    const int rows_reached = 1 + (opening_deals - 1) / row;
    const double lines = subsets(0, hit) * rows_reached;
    const double volleys = defenders_ * sheet_size(wall_) + 1;
    double steps_a_volley = 2 * kStepsAnEntry;
    for (const auto& squad : firepower_) steps_a_volley += squad.back().dice;
    add_meeting(lines, volleys * steps_a_volley, volleys);
  }

  /// The opening fire hits only the first few squads, and can leave each with any number of men.
  void add_paired() {
    const int hit = std::min(attackers_, defenders_);
    const int row = static_cast<int>(wall_.boxes.size());
    const std::vector<int> aimed = pair_off(opening_, attackers_);
    double lines = 1;
    double volleys = subsets(hit, attackers_);
    for (int squad = 0; squad < attackers_; ++squad) {
      const int most_killed = std::min(men_, (most_hits({aimed[squad]}) + row - 1) / row);
      lines *= most_killed + 1;
      // A squad that holds its fire aims as a dead one does.
      if (squad < hit) volleys *= std::min(men_, most_killed + 1) + 1;
      cost_.steps += 2 * lines * extend_steps(squad, status::count(men_));
    }
    const double volleys_a_line = std::ldexp(subsets(hit, attackers_), hit);
    cost_.bytes += lines * line_bytes(attackers_ - 1) + 2 * volleys_a_line * kBytesAnEntry;
    add_meeting(lines, volleys_a_line * attackers_ * kStepsAnEntry, volleys);
  }

  const games::WallRules& wall_;
  const int men_;
  const int attackers_;
  const int defenders_;
  const Firepowers firepower_;
  const Firers opening_;
  const Firers close_;
  Cost cost_;
};

}  // namespace

Cost estimate_cost(const games::Assault& assault) { return Estimator(assault).estimate(); }

}  // namespace killdice::exact
