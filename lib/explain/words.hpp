#pragma once

#include <stdexcept>
#include <vector>

#include "explain/page.hpp"
#include "explain/story.hpp"
#include "games/kinds.hpp"
#include "reference/events.hpp"

namespace killdice::explain {

namespace event = reference::event;
using Events = std::vector<reference::Event>;

/// Each writes a trial of its own game on the page.
void narrate(const games::Assault& assault, const Events& events, Page& page);
void narrate(const games::Town& town, const Events& events, Page& page);
void narrate(const games::Barrage& barrage, const Events& events, Page& page);
void narrate(const games::RulesFile& rules, const reference::Replay& replay, Detail detail,
             Page& page);

/// Hands each event to the overload of `words.tell` that takes it.
template <class Words>
void tell_each(Words words, const Events& events) {
  const auto tell = [&](const auto& happening) {
    if constexpr (requires { words.tell(happening); }) {
      words.tell(happening);
    } else {
      throw std::logic_error("an event has no words in this kind of scenario");
    }
  };
  for (const reference::Event& one : events) std::visit(tell, one);
}

}  // namespace killdice::explain
