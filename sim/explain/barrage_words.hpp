#pragma once

#include <string>
#include <vector>

#include "reference/events.hpp"
#include "rules/barrage.hpp"
#include "sim/explain/page.hpp"

namespace killdice::sim::explain {

namespace event = reference::event;

/// Tells a barrage, one event after another. It starts with the table from above.
class BarrageWords {
 public:
  BarrageWords(const rules::Barrage& barrage, Page& page);

  void tell(const event::RangingRound& round);
  void tell(const event::RapidFire& fire);
  void tell(const event::Bomb& bomb);
  void tell(const event::Save& save);

 private:
  std::string observers_verdict(const event::RangingRound& round) const;
  bool catches_anyone(rules::Point burst) const;

  const rules::Barrage& barrage_;
  rules::Ground ground_;
  Page& page_;
  std::vector<bool> dead_;
  rules::Point last_burst_;
};

}  // namespace killdice::sim::explain
