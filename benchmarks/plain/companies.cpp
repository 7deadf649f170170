// companies.kd. The size is `size`.
#include <cstdlib>

#include "plain.hpp"

namespace killdice::plain {
namespace {

class Companies {
 public:
  static constexpr std::array kMetrics{"red_wins", "red_worth", "blue_worth"};

  explicit Companies(const Job& job) : dice_(job.seed) {
    for (int copy = 0; copy < job.size; ++copy) {
      for (const Kind* kind : kRed) fresh_[0].push_back({kind, kind->models, kind->wounds});
      for (const Kind* kind : kBlue) fresh_[1].push_back({kind, kind->models, kind->wounds});
    }
  }

  std::array<int, 3> play() {
    armies_ = fresh_;
    const int first = dice_.heads() ? 0 : 1;
    for (int turn = 0; turn < kTurns; ++turn) {
      phase(armies_[first], armies_[1 - first]);
      phase(armies_[1 - first], armies_[first]);
    }
    const int red_worth = worth(armies_[0]);
    const int blue_worth = worth(armies_[1]);
    return {red_worth > blue_worth ? 1 : 0, red_worth, blue_worth};
  }

 private:
  static constexpr int kTurns = 5;

  enum class Damage : std::uint8_t { one, two, d3, d6 };

  struct Gun {
    int shots, skill, strength, pierce;
    Damage damage;
  };

  struct Kind {
    int models, tough, save, wounds, cost;
    Gun gun;
  };
  static constexpr Kind kTroopers{10, 4, 3, 2, 18, {2, 3, 4, 1, Damage::one}};
  static constexpr Kind kHeavies{5, 5, 2, 3, 40, {2, 3, 7, 2, Damage::two}};
  static constexpr Kind kMob{20, 5, 5, 1, 9, {3, 5, 4, 0, Damage::one}};
  static constexpr Kind kRockets{6, 5, 4, 2, 22, {2, 5, 9, 2, Damage::d3}};
  static constexpr Kind kTank{1, 10, 3, 13, 150, {4, 3, 12, 3, Damage::d6}};
  static constexpr std::array kRed{&kTroopers, &kTroopers, &kHeavies, &kTank};
  static constexpr std::array kBlue{&kMob, &kMob, &kRockets, &kRockets, &kTank};

  struct Unit {
    const Kind* kind;
    int models;
    /// Of the last model, which is the only one that can be hurt.
    int wounds_left;
  };
  /// The units that have models.
  using Army = std::vector<Unit>;

  static int to_wound(int strength, int tough) {
    if (strength >= 2 * tough) return 2;
    if (strength > tough) return 3;
    if (strength == tough) return 4;
    return 2 * strength <= tough ? 6 : 5;
  }

  int roll_damage(Damage damage) {
    if (damage == Damage::d6) return dice_.d6();
    if (damage == Damage::d3) return dice_.roll<3>();
    return damage == Damage::two ? 2 : 1;
  }

  void shoot(const Unit& unit, Unit& target) {
    const Gun gun = unit.kind->gun;
    const int wounds_on = to_wound(gun.strength, target.kind->tough);
    const int saves_on = target.kind->save + gun.pierce;
    for (int shot = unit.models * gun.shots; shot > 0; --shot) {
      const int hit = dice_.d6();
      if (hit < gun.skill) continue;
      if (hit < 6 && dice_.d6() < wounds_on) continue;
      if (dice_.d6() >= saves_on) continue;
      target.wounds_left -= roll_damage(gun.damage);
      if (target.wounds_left > 0) continue;
      target.wounds_left = target.kind->wounds;
      if (--target.models == 0) return;
    }
  }

  void phase(const Army& army, Army& enemy) {
    for (const Unit& unit : army) {
      if (enemy.empty()) return;
      const auto target = least_by(enemy, [&](const Unit& other) {
        return std::abs(other.kind->tough + 1 - unit.kind->gun.strength);
      });
      shoot(unit, *target);
      if (target->models == 0) enemy.erase(target);
    }
  }

  static int worth(const Army& army) {
    int total = 0;
    for (const Unit& unit : army) total += unit.models * unit.kind->cost;
    return total;
  }

  Dice dice_;
  std::array<Army, 2> fresh_;
  std::array<Army, 2> armies_;
};

}  // namespace

Tally play_companies(const Job& job) { return tally_trials<Companies>(job); }

}  // namespace killdice::plain
