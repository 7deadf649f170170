#pragma once

#include <array>
#include <vector>

#include "games/assault.hpp"
#include "reference/wall.hpp"

namespace killdice::reference {

/// One wall, fought by fresh squads in every trial.
class AssaultGame {
 public:
  using Metrics = std::array<int, games::assault_metric::count>;

  /// `assault` must outlive the game.
  explicit AssaultGame(const games::Assault& assault);

  template <class Dice, class Log>
  Metrics play(Dice& dice, Log& log) {
    const Lines lines = {attackers_.fall_in(), support_.fall_in(), defenders_.fall_in()};
    return score(WallFight(assault_.wall, lines, dice, log).fight());
  }

  /// A bound on the steps of work in one trial.
  static double most_work(const games::Assault& assault);

 private:
  struct Party {
    Party(Force force, const games::Group& group, const games::WallRules& wall);
    /// Makes the squads fresh again, and lines them up.
    Line fall_in();

    std::vector<Squad> fresh;
    std::vector<Squad> squads;
    std::vector<Squad*> line;
  };

  Metrics score(WallEnding ending) const;

  const games::Assault& assault_;
  Party attackers_;
  Party support_;
  Party defenders_;
};

}  // namespace killdice::reference
