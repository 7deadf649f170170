#pragma once

#include <string>
#include <vector>

#include "explain/page.hpp"
#include "games/barrage.hpp"
#include "reference/events.hpp"

namespace killdice::explain {

namespace event = reference::event;

/// Tells a barrage, one event after another. It starts with the table from above.
class BarrageWords {
 public:
  BarrageWords(const games::Barrage& barrage, Page& page);

  void tell(const event::RangingRound& round);
  void tell(const event::RapidFire& fire);
  void tell(const event::Bomb& bomb);
  void tell(const event::Save& save);

 private:
  std::string observers_verdict(const event::RangingRound& round) const;
  bool catches_anyone(games::Point burst) const;

  const games::Barrage& barrage_;
  games::Ground ground_;
  Page& page_;
  std::vector<bool> dead_;
  games::Point last_burst_;
};

}  // namespace killdice::explain
