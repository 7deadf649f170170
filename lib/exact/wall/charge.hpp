#pragma once

#include <map>
#include <stop_token>

#include "exact/wall/fire.hpp"
#include "exact/wall/rosters.hpp"

namespace killdice::exact {

/// What the defenders' two volleys do to the assault squads.
struct Charge {
  /// Kept apart by the dice of the squads that live through the opening fire. That is all that
  /// their fate has to do with the defenders'.
  std::map<Firers, Line> lines;
  Distribution defenders_grenades;
};

/// `rosters` are the attacker's.
Charge work_out_charge(const games::Assault& assault, const Rosters& rosters,
                       const std::stop_token& stop);

}  // namespace killdice::exact
