// ships.kd. The size is `ships`.
#include <algorithm>
#include <numeric>

#include "plain.hpp"

namespace killdice::plain {
namespace {

class Ships {
 public:
  static constexpr std::array kMetrics{"red_wins", "turns", "red_afloat", "blue_afloat",
                                       "red_hull"};

  explicit Ships(const Job& job) : dice_(job.seed), size_(job.size) {
    for (int n = 0; n < size_; ++n) {
      const Class* kind = kLine[n % kLine.size()];
      const int rank = n / 20;
      const double y = 3.0 * (n % 20);
      fresh_[0].push_back({{-2.5 * rank, y}, {1, 0}, kind, 0, kind->hull});
      fresh_[1].push_back({{kGap + 2.5 * rank, y}, {-1, 0}, kind, 1, kind->hull});
    }
  }

  std::array<int, 5> play() {
    ships_ = fresh_;
    auto& [reds, blues] = afloat_;
    point_at(ships_[0], reds);
    point_at(ships_[1], blues);
    int turn = 0;
    do {
      ++turn;
      roll_initiative();
      for (Ship* ship : order_) act(*ship);
      fight_fires(reds);
      fight_fires(blues);
    } while (turn < kTurns && std::min(std::ssize(reds), std::ssize(blues)) * 3 > size_);
    const int red_hull = hull_left(reds);
    return {red_hull > hull_left(blues) ? 1 : 0, turn, static_cast<int>(reds.size()),
            static_cast<int>(blues.size()), red_hull};
  }

 private:
  static constexpr int kTurns = 10;
  static constexpr double kGap = 40;
  static constexpr double kCos15 = 0.9659258262890683;
  static constexpr double kSin15 = 0.25881904510252074;
  static constexpr int kBestInitiative = 12;

  enum Arc : std::uint8_t { fore, beam, aft };

  struct Battery {
    int dice;
    double reach;
    int punch;
  };

  struct Class {
    int hull, belt;
    double speed;
    int helm, alert;
    double longest_reach;
    /// By arc. A place that is not filled has no dice.
    std::array<std::array<Battery, 2>, 3> batteries;
  };
  static constexpr Class kDestroyer{
      5, 2, 6.5, 4, 2, 12, {{{{{1, 12, 0}}}, {{{2, 12, 0}, {1, 6, 3}}}, {}}}};
  static constexpr Class kCruiser{
      9, 3, 5.0, 3, 1, 18, {{{{{2, 18, 1}}}, {{{4, 18, 1}}}, {{{1, 18, 1}}}}}};
  static constexpr Class kBattleship{
      16, 5, 3.5, 2, 0, 26, {{{{{2, 26, 3}}}, {{{4, 26, 3}, {3, 12, 0}}}, {{{2, 26, 3}}}}}};
  static constexpr std::array kLine{&kDestroyer, &kCruiser, &kBattleship, &kCruiser, &kDestroyer};

  struct Ship {
    Point at;
    Point heading;
    const Class* kind = nullptr;
    int side = 0;
    int hull = 0;
    int fires = 0;
    /// 0 for the best initiative.
    int delay = 0;
    Ship* target = nullptr;
    bool straddled = false;
  };
  using Fleet = std::vector<Ship*>;

  struct Bearing {
    double ahead, to_port;
  };

  static Bearing bearing(const Ship& ship, const Ship& other) {
    const double east = other.at.x - ship.at.x;
    const double north = other.at.y - ship.at.y;
    return {east * ship.heading.x + north * ship.heading.y,
            north * ship.heading.x - east * ship.heading.y};
  }

  static Arc arc_of(const Ship& ship, const Ship& other) {
    const auto [ahead, to_port] = bearing(ship, other);
    if (std::abs(to_port) >= std::abs(ahead)) return beam;
    return ahead > 0 ? fore : aft;
  }

  /// Fills `order_` by a counting sort, which leaves ties in the order that they were thrown.
  void roll_initiative() {
    thrown_ = afloat_[0];
    thrown_.insert(thrown_.end(), afloat_[1].begin(), afloat_[1].end());
    if (dice_.heads()) std::ranges::reverse(thrown_);
    std::array<int, kBestInitiative + 1> starts{};
    for (Ship* ship : thrown_) {
      ship->delay = kBestInitiative - dice_.roll<10>() - ship->kind->alert;
      ++starts[ship->delay + 1];
    }
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    order_.resize(thrown_.size());
    for (Ship* ship : thrown_) order_[starts[ship->delay]++] = ship;
  }

  static void steer(Ship& ship) {
    const Class& kind = *ship.kind;
    const bool is_closing = distance(ship.at, ship.target->at) > 0.7 * kind.longest_reach;
    for (int step = 0; step < kind.helm; ++step) {
      const auto [ahead, to_port] = bearing(ship, *ship.target);
      if (is_closing ? std::abs(to_port) < 0.15 * ahead : std::abs(ahead) < 0.4 * std::abs(to_port))
        break;
      const bool turns_away = !is_closing && ahead > 0;
      const double sine = (to_port > 0) != turns_away ? kSin15 : -kSin15;
      const auto [dx, dy] = ship.heading;
      ship.heading = {dx * kCos15 - dy * sine, dy * kCos15 + dx * sine};
    }
    const double speed = kind.speed * (0.5 + 0.5 * ship.hull / kind.hull);
    ship.at.x += speed * ship.heading.x;
    ship.at.y += speed * ship.heading.y;
  }

  void fire(Ship& ship) {
    Ship& target = *ship.target;
    const double inches = distance(ship.at, target.at);
    if (inches > ship.kind->longest_reach) return;
    const bool is_raking = arc_of(target, ship) != beam;
    const int need = ship.straddled ? 4 : 5;
    for (const Battery& guns : ship.kind->batteries[arc_of(ship, target)]) {
      if (guns.dice == 0 || inches > guns.reach) continue;
      const int hits = dice_.at_least(guns.dice, inches > guns.reach / 2 ? need + 1 : need);
      const int damage = is_raking && guns.punch > 0 ? 2 : 1;
      for (int hit = 0; hit < hits; ++hit) {
        ship.straddled = true;
        const int face = dice_.d6();
        target.hull -= face + guns.punch > target.kind->belt ? damage : 0;
        target.fires += face == 6 ? 1 : 0;
      }
    }
  }

  void act(Ship& ship) {
    Fleet& enemies = afloat_[1 - ship.side];
    if (ship.hull <= 0 || enemies.empty()) return;
    if (ship.target == nullptr || ship.target->hull <= 0 ||
        distance(ship.at, ship.target->at) > ship.kind->longest_reach) {
      ship.target = nearest(ship.at, enemies);
      ship.straddled = false;
    }
    steer(ship);
    fire(ship);
    if (ship.target->hull <= 0) std::erase(enemies, ship.target);
  }

  void fight_fires(Fleet& fleet) {
    for (Ship* ship : fleet) {
      for (int blaze = ship->fires; blaze > 0; --blaze) {
        const int face = dice_.d6();
        ship->hull -= face <= 2 ? 1 : 0;
        ship->fires -= face >= 4 ? 1 : 0;
      }
    }
    std::erase_if(fleet, [](const Ship* ship) { return ship->hull <= 0; });
  }

  static int hull_left(const Fleet& fleet) {
    int total = 0;
    for (const Ship* ship : fleet) total += ship->hull;
    return total;
  }

  Dice dice_;
  int size_;
  std::array<std::vector<Ship>, 2> fresh_;
  std::array<std::vector<Ship>, 2> ships_;
  std::array<Fleet, 2> afloat_;
  Fleet thrown_;
  Fleet order_;
};

}  // namespace

Tally play_ships(const Job& job) { return tally_trials<Ships>(job); }

}  // namespace killdice::plain
