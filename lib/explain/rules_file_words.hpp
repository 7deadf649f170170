#pragma once

#include <string>

#include "explain/page.hpp"
#include "games/rules_file.hpp"
#include "reference/events.hpp"

namespace killdice::explain {

/// Tells a trial of a rules file: what it prints at the margin, and its throws a step in.
class RulesFileWords {
 public:
  RulesFileWords(const games::RulesFile& rules, Page& page)
      : sources_(rules.setup->rulebook->program.sources), page_(page) {}

  void tell(const reference::event::InRulesFile& event);

 private:
  void tell(const language::DiceThrown& thrown);
  void tell(const language::ChanceTaken& chance);
  void tell(const language::Printed& printed);
  void tell(const language::CutShort&);

  /// "Line 12", or "wall.kd line 12" if the rules are in several files.
  std::string line_of(language::Position at) const;

  const language::Sources& sources_;
  Page& page_;
};

}  // namespace killdice::explain
