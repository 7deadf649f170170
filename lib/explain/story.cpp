#include "explain/story.hpp"

#include "explain/words.hpp"

namespace killdice::explain {

std::string story(const model::Scenario& scenario, const Events& events) {
  Page page;
  std::visit([&](const auto& rules) { narrate(rules, events, page); }, games::rules_of(scenario));
  return page.take();
}

}  // namespace killdice::explain
