#pragma once

#include <map>
#include <vector>

#include "exact/chances.hpp"
#include "games/assault.hpp"

// Who fires how many dice at whom.
namespace killdice::exact {

/// The dice of each squad that may fire, in order.
using Firers = std::vector<int>;

/// The defenders are at full strength for both of their volleys.
struct DefendersFire {
  Firers opening;
  Firers close;
  int opening_grenades = 0;
  int close_grenades = 0;
};
DefendersFire defenders_fire(const games::Assault& assault, bool spotted);

/// For each assault squad, what it fires with 0, 1, 2... men.
using Firepowers = std::vector<std::vector<games::Firepower>>;
Firepowers attackers_firepower(const games::Assault& assault);

/// The dice aimed at each target under `paired`, when the first firer takes target `first`.
std::vector<int> pair_off(const Firers& firers, int targets, int first = 0);

/// One way for a target to be hit. Under `spread` the first few targets take one hit more than the
/// rest, and the flags say whether those odd hits had run out before this target, and have after.
struct Share {
  bool ran_out_before = false;
  bool ran_out_after = false;
  /// Weighted, so that the shares along a row of targets multiply up to its chance.
  Distribution hits;
};

/// The shares of each target. A row takes one for each, with flags that match from false to true.
using Deal = std::vector<std::vector<Share>>;

/// Splits a volley by the defenders into deals whose chances add up to 1: one under `paired`, and
/// one for each number of whole times round the targets under `spread`.
std::vector<Deal> deal_hits(const games::WallRules& wall, const Firers& firers, int targets);

/// What each defending squad takes: hits under `spread` and dice under `paired`. Once it is known,
/// those squads fare independently.
using Volley = std::vector<int>;

/// The close fire of the assault squads and their support.
class AttackersFire {
 public:
  explicit AttackersFire(const games::Assault& assault);

  /// The chance of each volley when these assault squads are alive, and each may or may not fire.
  std::map<Volley, double> volleys(const Firers& living) const;
  /// The hits on a squad, from its entry in a volley.
  Distribution hits(int entry) const;

 private:
  Distribution hits_of(int dice) const;
  std::map<Volley, double> spread_volleys(const Firers& living) const;
  std::map<Volley, double> paired_volleys(const Firers& living) const;

  const games::WallRules& wall_;
  int targets_;
  Firers support_;
  Distribution support_hits_;
};

}  // namespace killdice::exact
