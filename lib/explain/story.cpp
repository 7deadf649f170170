#include "explain/story.hpp"

#include "explain/words.hpp"

namespace killdice::explain {

std::string story(const model::Scenario& scenario, const reference::Replay& replay, Detail detail) {
  Page page;
  const auto tell = [&]<class Rules>(const Rules& rules) {
    if constexpr (std::is_same_v<Rules, games::RulesFile>) {
      narrate(rules, replay, detail, page);
    } else {
      narrate(rules, replay.events, page);
    }
  };
  std::visit(tell, games::rules_of(scenario));
  return page.take();
}

}  // namespace killdice::explain
