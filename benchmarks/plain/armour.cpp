// armour.kd. The size is `walkers`.
#include <algorithm>
#include <cstdlib>

#include "plain.hpp"

namespace killdice::plain {
namespace {

class Armour {
 public:
  static constexpr std::array kMetrics{"red_wins", "turns", "red_left", "blue_left", "criticals"};

  explicit Armour(const Job& job) : dice_(job.seed) {
    for (int n = 0; n < job.size; ++n) {
      const Design& design = *kLance[n % kLance.size()];
      fresh_[0].push_back(build(design, -(n % 3)));
      fresh_[1].push_back(build(design, 24 + n % 3));
    }
  }

  std::array<int, 5> play() {
    lances_ = fresh_;
    criticals_ = 0;
    auto& [reds, blues] = lances_;
    int turn = 0;
    while (turn < kTurns && !reds.empty() && !blues.empty()) {
      ++turn;
      const int leader = dice_.heads() ? 1 : 0;
      Lance& first = lances_[leader];
      Lance& second = lances_[1 - leader];
      advance(first, second);
      advance(second, first);
      fire(first, second);
      fire(second, first);
      cool(reds);
      cool(blues);
    }
    return {tons(reds) > tons(blues) ? 1 : 0, turn, static_cast<int>(reds.size()),
            static_cast<int>(blues.size()), criticals_};
  }

 private:
  enum Place : std::uint8_t { head, body, left_arm, right_arm, legs };
  static constexpr int kPlaces = 5;
  static constexpr int kMostGuns = 4;
  static constexpr int kTurns = 8;
  static constexpr int kGunnery = 4;
  static constexpr int kNeedsNoAmmo = -1;

  struct Weapon {
    int damage, heat, short_range, reach;
    bool is_missile;
    int ammo;
  };
  static constexpr Weapon kLaser{5, 3, 3, 9, false, kNeedsNoAmmo};
  static constexpr Weapon kHeavyLaser{8, 8, 5, 15, false, kNeedsNoAmmo};
  static constexpr Weapon kCannon{10, 3, 5, 15, false, 6};
  static constexpr Weapon kRockets{2, 4, 3, 9, true, 5};

  struct Mount {
    Weapon weapon;
    Place place;
  };

  struct Design {
    int speed, sinks, tons;
    std::array<int, kPlaces> armour;
    int guns;
    std::array<Mount, kMostGuns> mounts;
  };
  static constexpr Design kScout{.speed = 6,
                                 .sinks = 8,
                                 .tons = 30,
                                 .armour = {6, 10, 5, 5, 8},
                                 .guns = 2,
                                 .mounts = {{{kLaser, left_arm}, {kLaser, right_arm}}}};
  static constexpr Design kTrooper{
      .speed = 4,
      .sinks = 10,
      .tons = 55,
      .armour = {8, 18, 10, 10, 14},
      .guns = 3,
      .mounts = {{{kHeavyLaser, right_arm}, {kLaser, left_arm}, {kRockets, body}}}};
  static constexpr Design kBrawler{
      .speed = 3,
      .sinks = 13,
      .tons = 80,
      .armour = {9, 26, 14, 14, 20},
      .guns = 4,
      .mounts = {
          {{kCannon, right_arm}, {kHeavyLaser, left_arm}, {kRockets, body}, {kLaser, head}}}};
  static constexpr std::array kLance{&kScout, &kTrooper, &kTrooper, &kBrawler};

  // Both are read by 2d6, less 2.
  static constexpr std::array kLocation{body, right_arm, right_arm, legs,     body, body,
                                        body, legs,      left_arm,  left_arm, head};
  static constexpr std::array kMissilesThatHit{2, 2, 3, 3, 4, 4, 4, 5, 5, 6, 6};

  struct Walker {
    const Design* design = nullptr;
    int position = 0;
    int armour_left = 0;
    int speed = 0;
    int gunnery = kGunnery;
    int heat = 0;
    int engine_hits = 0;
    int moved = 0;
    bool wrecked = false;
    std::array<bool, kMostGuns> working{};
    std::array<int, kMostGuns> ammo{};
    std::array<int, kPlaces> armour{};
    std::array<int, kPlaces> frame{};
  };
  /// The walkers that are standing.
  using Lance = std::vector<Walker>;

  static Walker build(const Design& design, int position) {
    Walker walker{.design = &design, .position = position, .speed = design.speed};
    for (int place = 0; place < kPlaces; ++place) {
      walker.armour[place] = design.armour[place];
      walker.armour_left += design.armour[place];
      walker.frame[place] = design.armour[place] / 2 + 1;
    }
    for (int gun = 0; gun < design.guns; ++gun) {
      walker.working[gun] = true;
      walker.ammo[gun] = design.mounts[gun].weapon.ammo;
    }
    return walker;
  }

  static int gap(const Walker& a, const Walker& b) { return std::abs(a.position - b.position); }

  static void advance(Lance& lance, const Lance& enemies) {
    for (Walker& walker : lance) {
      const Walker& foe =
          *least_by(enemies, [&](const Walker& enemy) { return gap(walker, enemy); });
      walker.moved = std::max(0, std::min(walker.speed - walker.heat / 5, gap(walker, foe) - 3));
      walker.position += foe.position > walker.position ? walker.moved : -walker.moved;
    }
  }

  void critical_hit(Walker& walker, Place place) {
    ++criticals_;
    if (place == legs) {
      walker.speed = std::max(0, walker.speed - 1);
      return;
    }
    if (place == head) {
      walker.gunnery += 2;
      return;
    }
    std::array<int, kMostGuns> exposed{};
    int count = 0;
    for (int gun = 0; gun < walker.design->guns; ++gun) {
      if (walker.working[gun] && walker.design->mounts[gun].place == place) exposed[count++] = gun;
    }
    if (count > 0 && (place != body || dice_.heads())) {
      const int gun = exposed[dice_.place(count)];
      walker.working[gun] = false;
      if (walker.ammo[gun] > 0 && dice_.d6() == 6) walker.wrecked = true;
    } else if (place == body && ++walker.engine_hits == 3) {
      walker.wrecked = true;
    }
  }

  void damage(Walker& walker, Place place, int points) {
    const int absorbed = std::min(points, walker.armour[place]);
    walker.armour[place] -= absorbed;
    walker.armour_left -= absorbed;
    points -= absorbed;
    if (points == 0) return;
    if (points < walker.frame[place]) {
      walker.frame[place] -= points;
      if (dice_.two_d6() >= 8) critical_hit(walker, place);
      return;
    }
    points -= walker.frame[place];
    walker.frame[place] = 0;
    if (place == head || place == body) {
      walker.wrecked = true;
      return;
    }
    if (place == legs) walker.speed = 0;
    for (int gun = 0; gun < walker.design->guns; ++gun) {
      if (walker.design->mounts[gun].place == place) walker.working[gun] = false;
    }
    damage(walker, body, points);
  }

  void fire_guns(Walker& walker, Walker& target) {
    const Design& design = *walker.design;
    const int range = gap(walker, target);
    const int need = walker.gunnery + target.moved / 2 + (walker.moved > 0 ? 1 : 0);
    for (int gun = 0; gun < design.guns; ++gun) {
      const Weapon& weapon = design.mounts[gun].weapon;
      if (range > weapon.reach || !walker.working[gun] || walker.ammo[gun] == 0) continue;
      if (walker.heat + weapon.heat > design.sinks + 6) continue;
      walker.heat += weapon.heat;
      if (walker.ammo[gun] != kNeedsNoAmmo) --walker.ammo[gun];
      if (dice_.two_d6() < need + (range > weapon.short_range ? 2 : 0)) continue;
      const int hits = weapon.is_missile ? kMissilesThatHit[dice_.two_d6() - 2] : 1;
      for (int hit = 0; hit < hits && !target.wrecked; ++hit) {
        damage(target, kLocation[dice_.two_d6() - 2], weapon.damage);
      }
    }
  }

  void fire(Lance& lance, Lance& enemies) {
    constexpr int kAboveAnyArmour = 128;
    for (Walker& walker : lance) {
      if (enemies.empty()) return;
      const auto target = least_by(enemies, [&](const Walker& enemy) {
        return gap(walker, enemy) * kAboveAnyArmour + enemy.armour_left;
      });
      fire_guns(walker, *target);
      if (target->wrecked) enemies.erase(target);
    }
  }

  static void cool(Lance& lance) {
    for (Walker& walker : lance) {
      walker.heat = std::max(0, walker.heat + 3 * walker.engine_hits - walker.design->sinks);
    }
  }

  static int tons(const Lance& lance) {
    int total = 0;
    for (const Walker& walker : lance) total += walker.design->tons;
    return total;
  }

  Dice dice_;
  std::array<Lance, 2> fresh_;
  std::array<Lance, 2> lances_;
  int criticals_ = 0;
};

}  // namespace

Tally play_armour(const Job& job) { return tally_trials<Armour>(job); }

}  // namespace killdice::plain
