// platoon.kd. The size is both `red_rifles` and `blue_rifles`, and each side has four units more.
#include <algorithm>

#include "plain.hpp"

namespace killdice::plain {
namespace {

class Platoon {
 public:
  static constexpr std::array kMetrics{"red_wins", "red_lost", "blue_lost", "red_men", "blue_men"};

  explicit Platoon(const Job& job) : dice_(job.seed) {
    for (int side = 0; side < 2; ++side) {
      const auto muster = [&](int units, const Kind& kind) {
        fresh_[side].insert(fresh_[side].end(), units, {&kind, side, kind.men});
      };
      muster(job.size, kRifles);
      muster(2, side == 0 ? kVeterans : kMilitia);
      muster(1, kHmg);
      muster(1, kMortar);
    }
  }

  std::array<int, 5> play() {
    units_ = fresh_;
    auto& [reds, blues] = alive_;
    point_at(units_[0], reds);
    point_at(units_[1], blues);
    for (int turn = 0; turn < kTurns; ++turn) {
      bag_ = reds;
      bag_.insert(bag_.end(), blues.begin(), blues.end());
      for (Unit* unit : bag_) {
        unit->ordered = false;
        unit->down = false;
      }
      while (!bag_.empty() && !reds.empty() && !blues.empty()) {
        Unit& unit = *bag_[dice_.place(bag_.size())];
        take_from_bag(unit);
        activate(unit);
      }
    }
    const auto red_lost = static_cast<int>(units_[0].size() - reds.size());
    const auto blue_lost = static_cast<int>(units_[1].size() - blues.size());
    return {blue_lost > red_lost ? 1 : 0, red_lost, blue_lost, men_in(reds), men_in(blues)};
  }

 private:
  static constexpr int kTurns = 6;
  static constexpr int kGap = 36;

  struct Kind {
    int men, shots, extra, reach, killed_on, nerve;
    bool has_blast;
  };
  static constexpr Kind kRifles{10, 1, 3, 24, 4, 9, false};
  static constexpr Kind kVeterans{8, 2, 0, 12, 5, 10, false};
  static constexpr Kind kMilitia{12, 1, 0, 24, 3, 8, false};
  static constexpr Kind kHmg{3, 0, 6, 36, 4, 9, false};
  static constexpr Kind kMortar{3, 0, 0, 60, 4, 9, true};

  struct Unit {
    const Kind* kind = nullptr;
    int side = 0;
    int men = 0;
    int pins = 0;
    int out = 0;
    int zero = 6;
    bool ordered = false;
    bool down = false;
  };
  using Units = std::vector<Unit*>;

  static int inches(const Unit& a, const Unit& b) { return std::max(1, kGap - a.out - b.out); }

  void take_from_bag(Unit& unit) {
    unit.ordered = true;
    bag_.erase(std::ranges::find(bag_, &unit));
  }

  void remove_if_lost(Unit& unit) {
    if (unit.men > 0) return;
    std::erase(alive_[unit.side], &unit);
    if (!unit.ordered) take_from_bag(unit);
  }

  bool passes(const Unit& unit) { return dice_.two_d6() <= unit.kind->nerve - unit.pins; }

  void suffer(Unit& target, int hits) {
    if (hits == 0) return;
    ++target.pins;
    const int before = target.men;
    const int lost = std::min(before, dice_.at_least(hits, target.kind->killed_on));
    target.men -= lost;
    if (target.pins >= target.kind->nerve || (lost * 2 >= before && !passes(target)))
      target.men = 0;
    remove_if_lost(target);
  }

  void shoot(Unit& unit, Unit& target, bool has_moved) {
    const Kind& kind = *unit.kind;
    if (!target.ordered && target.men <= 4) {
      take_from_bag(target);
      target.down = true;
    }
    if (kind.has_blast) {
      if (dice_.d6() >= unit.zero) suffer(target, dice_.d6());
      unit.zero = std::max(2, unit.zero - 1);
      return;
    }
    const int need = 3 + (has_moved ? 1 : 0) + (unit.pins > 0 ? 1 : 0) + (target.down ? 2 : 0) +
                     (inches(unit, target) * 2 > kind.reach ? 1 : 0);
    const int hits = dice_.at_least(unit.men * kind.shots + kind.extra, std::min(need, 6));
    suffer(target, need <= 6 ? hits : dice_.at_least(hits, 6));
  }

  /// Gives the men that it kills.
  int strike(const Unit& unit, Unit& target) {
    const int killed = std::min(target.men, dice_.at_least(unit.men, target.kind->killed_on));
    target.men -= killed;
    return killed;
  }

  void assault(Unit& attacker, Unit& defender) {
    while (attacker.men > 0 && defender.men > 0) {
      const int given = strike(attacker, defender);
      const int taken = strike(defender, attacker);
      if (given != taken) (given > taken ? defender : attacker).men = 0;
    }
    remove_if_lost(attacker);
    remove_if_lost(defender);
  }

  void activate(Unit& unit) {
    constexpr int kAboveAnyMen = 16;
    if (unit.pins > 0) {
      if (!passes(unit)) {
        unit.down = true;
        return;
      }
      --unit.pins;
    }
    Unit& target = **least_by(alive_[1 - unit.side], [&](const Unit* enemy) {
      return inches(unit, *enemy) * kAboveAnyMen + enemy->men;
    });
    const int range = inches(unit, target);
    if (unit.kind->shots > 0 && range <= 12 && unit.men > target.men) {
      assault(unit, target);
    } else if (range <= unit.kind->reach) {
      shoot(unit, target, false);
    } else {
      unit.out += 6;
      if (inches(unit, target) <= unit.kind->reach) shoot(unit, target, true);
    }
  }

  static int men_in(const Units& units) {
    int total = 0;
    for (const Unit* unit : units) total += unit->men;
    return total;
  }

  Dice dice_;
  std::array<std::vector<Unit>, 2> fresh_;
  std::array<std::vector<Unit>, 2> units_;
  std::array<Units, 2> alive_;
  /// The living units that have no order yet.
  Units bag_;
};

}  // namespace

Tally play_platoon(const Job& job) { return tally_trials<Platoon>(job); }

}  // namespace killdice::plain
