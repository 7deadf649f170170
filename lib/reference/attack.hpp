#pragma once

#include <array>
#include <vector>

#include "games/town.hpp"
#include "reference/squad.hpp"

namespace killdice::reference {

/// The attacker's side of a town: his squads, and his plan for dealing them to the walls. It throws
/// no dice.
class Attack {
 public:
  /// The squads sent against one wall, in the order dealt.
  struct Wave {
    std::vector<Squad*> assault;
    std::vector<Squad*> support;
  };

  /// `town` must outlive the attack.
  explicit Attack(const games::Town& town);

  void reset() { squads_ = fresh_; }

  const std::vector<Squad>& squads() const { return squads_; }
  int starting_men() const { return town_.attacker.squads * town_.wall.squad_men; }

  /// Ranks the squads in play, those that fell back too, and deals them to as many of
  /// `manned_walls` as the plan and their number allow. There is a wave for each such wall.
  std::span<const Wave> deal(int manned_walls);

 private:
  void rank();

  const games::Town& town_;
  std::vector<Squad> fresh_;
  std::vector<Squad> squads_;
  std::vector<Squad*> ranked_;
  std::array<Wave, games::kRooms> waves_;
};

}  // namespace killdice::reference
