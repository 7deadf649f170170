// fleets.kd. Each count in `red` and `blue` is multiplied by the size over 20, with a half rounded
// up, so the size is about the number of red ships.
#include <algorithm>

#include "plain.hpp"

namespace killdice::plain {
namespace {

class Fleets {
 public:
  static constexpr std::array kMetrics{"red_wins", "rounds", "red_worth", "blue_worth"};

  explicit Fleets(const Job& job)
      : dice_(job.seed),
        red_(launch({10, 2, 2, 2, 3, 1}, job.size)),
        blue_(launch({14, 4, 4, 3, 4, 0}, job.size)) {}

  std::array<int, 4> play() {
    Fleet red = red_;
    Fleet blue = blue_;
    flak(red, blue);
    flak(blue, red);
    int rounds = 0;
    for (; red.worth > 0 && blue.worth > 0; ++rounds) {
      const int given = fire(red);
      const int taken = fire(blue);
      take(blue, given);
      take(red, taken);
    }
    return {red.worth > 0 ? 1 : 0, rounds, red.worth, blue.worth};
  }

 private:
  struct Kind {
    int hits_on, dice, hull, flak, cost;
  };
  static constexpr int kKinds = 6;
  static constexpr int kFighter = 0;
  /// Cheapest first, which is the order of loss.
  static constexpr std::array<Kind, kKinds> kShips{{{9, 1, 1, 0, 1},
                                                    {9, 1, 1, 2, 2},
                                                    {7, 1, 1, 0, 4},
                                                    {9, 1, 1, 0, 6},
                                                    {5, 1, 2, 0, 8},
                                                    {3, 3, 2, 0, 24}}};

  /// Ships of a kind are alike, and none sinks while any can shrug off a hit, so counts will do.
  struct Fleet {
    std::array<int, kKinds> ships{};
    int spare_hull = 0;
    int worth = 0;
  };

  static Fleet launch(const std::array<int, kKinds>& counts, int size) {
    Fleet fleet;
    for (int kind = 0; kind < kKinds; ++kind) {
      const int ships = (counts[kind] * size + 10) / 20;
      fleet.ships[kind] = ships;
      fleet.spare_hull += ships * (kShips[kind].hull - 1);
      fleet.worth += ships * kShips[kind].cost;
    }
    return fleet;
  }

  /// Gives the hits that are left over.
  static int sink(Fleet& fleet, int kind, int hits) {
    const int sunk = std::min(hits, fleet.ships[kind]);
    fleet.ships[kind] -= sunk;
    fleet.worth -= sunk * kShips[kind].cost;
    return hits - sunk;
  }

  void flak(const Fleet& fleet, Fleet& enemy) {
    int dice = 0;
    for (int kind = 0; kind < kKinds; ++kind) dice += fleet.ships[kind] * kShips[kind].flak;
    sink(enemy, kFighter, dice_.at_least<10>(dice, 9));
  }

  int fire(const Fleet& fleet) {
    int hits = 0;
    for (int kind = 0; kind < kKinds; ++kind) {
      hits += dice_.at_least<10>(fleet.ships[kind] * kShips[kind].dice, kShips[kind].hits_on);
    }
    return hits;
  }

  static void take(Fleet& fleet, int hits) {
    const int shrugged = std::min(hits, fleet.spare_hull);
    fleet.spare_hull -= shrugged;
    hits -= shrugged;
    for (int kind = 0; kind < kKinds; ++kind) hits = sink(fleet, kind, hits);
  }

  Dice dice_;
  Fleet red_;
  Fleet blue_;
};

}  // namespace

Tally play_fleets(const Job& job) { return tally_trials<Fleets>(job); }

}  // namespace killdice::plain
