#pragma once

#include <string>

#include "explain/words.hpp"

namespace killdice::explain {

/// "Attacker 2".
std::string name_of(reference::SquadId squad);

/// Tells the fight at a wall, one event after another. It starts with a key to the signs.
class WallWords {
 public:
  /// Headings are written `depth` steps in.
  WallWords(const games::WallRules& wall, Page& page, int depth);

  void tell(const event::Arrives& arrives);
  void tell(const event::StepBegins& begins);
  void tell(const event::Spotting& spotting);
  void tell(const event::FiresOnTheMove& fires);
  void tell(const event::Shot& shot);
  void tell(const event::Fired& fired);
  void tell(const event::Circled& circled);
  void tell(const event::BoxRoll& roll);
  void tell(const event::ReactionTest& test);
  void tell(const event::MeleeThrow& melee);
  void tell(const event::WallEnds& ends);

 private:
  /// What is known of the present wall and not yet written.
  struct Memory {
    bool anyone_arrived = false;
    bool close_fire = false;
    bool anyone_tested = false;
    int hit_on = 0;
    bool threw_grenades = false;
    std::string shots;
    int hits_spread_on_attackers = 0;
    int hits_spread_on_defenders = 0;
  };

  void tell_of_spread(reference::Force target);
  void tell_if_nobody_tested();
  std::string thresholds() const;
  /// So many boxes of the sheet, from a place in a row: "(30) (100) | (10)".
  std::string boxes(int first, int count) const;

  const games::WallRules& wall_;
  Page& page_;
  int depth_;
  Memory memory_;
};

}  // namespace killdice::explain
