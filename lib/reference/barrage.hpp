#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <numeric>
#include <vector>

#include "games/barrage.hpp"
#include "reference/events.hpp"

namespace killdice::reference {

/// An observer ranges in, and the mortars fire at men who stand still.
class BarrageGame {
 public:
  using Metrics = std::array<int, games::barrage_metric::count>;

  /// `barrage` must outlive the game.
  explicit BarrageGame(const games::Barrage& barrage)
      : barrage_(barrage), ground_(games::lay_out(barrage)) {}

  template <class Dice, class Log>
  Metrics play(Dice& dice, Log& log) {
    living_.resize(ground_.men.size());
    std::iota(living_.begin(), living_.end(), 0);
    killed_.clear();

    const Aim aim = barrage_.ranging.registered ? Aim{} : range_in(dice, log);
    const int rounds = barrage_.rounds_after(aim.moves);
    log.note(event::RapidFire{aim.miss, rounds});
    const int bombs = rounds * barrage_.mortar.tubes;
    int air_bursts = 0;
    for (int number = 1; number <= bombs; ++number) {
      const event::Bomb bomb = drop(number, aim.miss, dice);
      log.note(bomb);
      const bool in_air = bomb.burst != Burst::ground;
      air_bursts += in_air;
      burst(bomb.at, in_air, dice, log);
    }
    return score(aim, bombs, air_bursts);
  }

  /// The men whom the last trial killed, counted from 0.
  const std::vector<int>& killed() const { return killed_; }

  /// A bound on the steps of work in one trial.
  static double most_work(const games::Barrage& barrage);

 private:
  static constexpr int kScatterSides = 6;

  struct Aim {
    int miss = 0;
    int moves = 0;
  };

  template <class Dice, class Log>
  Aim range_in(Dice& dice, Log& log) const {
    const games::Ranging& ranging = barrage_.ranging;
    double spread = ranging.first_spread();
    for (int move = 1;; ++move) {
      const double draw = dice.normal();
      const int inches = static_cast<int>(std::lround(draw * spread));
      const int miss = std::clamp(inches, -ranging.range, ranging.range);
      const Chance seen = dice_against(ranging.seen_chance, dice);
      log.note(event::RangingRound{move, spread, draw, miss, seen});

      const bool on_target = seen.made() && std::abs(miss) <= ranging.tolerance;
      if (on_target || move == barrage_.most_ranging_moves()) return {miss, move};
      if (seen.made()) spread = ranging.spread_after(std::abs(miss));
    }
  }

  /// Where a bomb lands, and whether it bursts in the air.
  template <class Dice>
  event::Bomb drop(int number, int miss, Dice& dice) const {
    event::Bomb bomb{number};
    if (barrage_.scatter_template.scatter == games::Scatter::uniform) {
      bomb.total = games::kLowestTotal - 1 + dice.roll(games::kSpots);
    } else {
      for (int& roll : bomb.rolls) {
        roll = dice.roll(kScatterSides);
        bomb.total += roll;
      }
    }
    bomb.at = ground_.landing(bomb.total - games::kLowestTotal, miss);
    if (ground_.in_cover(bomb.at)) {
      bomb.burst = Burst::air_in_cover;
    } else if (barrage_.cover.canopy_chance > 0) {
      bomb.canopy = dice_against(barrage_.cover.canopy_chance, dice);
      if (bomb.canopy->made()) bomb.burst = Burst::air_in_canopy;
    }
    return bomb;
  }

  template <class Dice, class Log>
  void burst(games::Point at, bool in_air, Dice& dice, Log& log) {
    std::size_t survivors = 0;
    for (const int man : living_) {
      const games::Zone zone = ground_.zone(at, ground_.men[man]);
      if (zone == games::Zone::clear || saves(man, zone, in_air, dice, log)) {
        living_[survivors++] = man;
      } else {
        killed_.push_back(man);
      }
    }
    living_.resize(survivors);
  }

  template <class Dice, class Log>
  bool saves(int man, games::Zone zone, bool in_air, Dice& dice, Log& log) const {
    const int needed = barrage_.save.needed(in_air, zone);
    if (needed > games::kSaveSides) {
      log.note(event::Save{man + 1, zone, needed, std::nullopt, false});
      return false;
    }
    const int roll = dice.roll(games::kSaveSides);
    log.note(event::Save{man + 1, zone, needed, roll, roll >= needed});
    return roll >= needed;
  }

  Metrics score(Aim aim, int bombs, int air_bursts) const;

  const games::Barrage& barrage_;
  games::Ground ground_;
  std::vector<int> living_;
  std::vector<int> killed_;
};

}  // namespace killdice::reference
