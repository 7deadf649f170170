#pragma once

#include <array>
#include <vector>

#include "reference/wall.hpp"
#include "rules/assault.hpp"

namespace killdice::reference {

/// One wall, fought by fresh squads in every trial.
class AssaultGame {
 public:
  using Metrics = std::array<int, rules::assault_metric::count>;

  /// `assault` must outlive the game.
  explicit AssaultGame(const rules::Assault& assault);

  template <class Dice, class Log>
  Metrics play(Dice& dice, Log& log) {
    const Lines lines = {attackers_.fall_in(), support_.fall_in(), defenders_.fall_in()};
    return score(WallFight(assault_.wall, lines, dice, log).fight());
  }

  /// A bound on the steps of work in one trial.
  static double most_work(const rules::Assault& assault);

 private:
  struct Party {
    Party(Force force, const rules::Group& group, const rules::WallRules& wall);
    /// Makes the squads fresh again, and lines them up.
    Line fall_in();

    std::vector<Squad> fresh;
    std::vector<Squad> squads;
    std::vector<Squad*> line;
  };

  Metrics score(WallEnding ending) const;

  const rules::Assault& assault_;
  Party attackers_;
  Party support_;
  Party defenders_;
};

}  // namespace killdice::reference
