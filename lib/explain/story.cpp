#include "explain/story.hpp"

#include <stdexcept>

#include "explain/barrage_words.hpp"
#include "explain/rules_file_words.hpp"
#include "explain/town_words.hpp"
#include "games/kinds.hpp"

namespace killdice::explain {
namespace {

void give_key(const games::WallRules& wall, Page& page) {
  std::string row;
  for (const int box : wall.boxes) append(row, " ", std::to_string(box));
  page.line(0, "A * marks a die that hits, and a d100 makes a chance on that number or less.");
  page.line(0, "Each man's row of the data sheet is {}.", row);
  page.skip_line();
}

WallWords words_for(const games::Assault& assault, Page& page) {
  give_key(assault.wall, page);
  return {assault.wall, page, 0};
}

TownWords words_for(const games::Town& town, Page& page) {
  give_key(town.wall, page);
  return {town, page};
}

BarrageWords words_for(const games::Barrage& barrage, Page& page) {
  page.line(0, "A d100 makes a chance on that number or less.");
  page.skip_line();
  return {barrage, page};
}

RulesFileWords words_for(const games::RulesFile& rules, Page& page) { return {rules, page}; }

template <class Words, class Happening>
void tell(Words& words, const Happening& happening) {
  if constexpr (requires { words.tell(happening); }) {
    words.tell(happening);
  } else {
    throw std::logic_error("an event has no words in this kind of scenario");
  }
}

}  // namespace

std::string story(const model::Scenario& scenario, const std::vector<reference::Event>& events) {
  Page page;
  const auto tell_all = [&](const auto& rules) {
    auto words = words_for(rules, page);
    for (const reference::Event& event : events) {
      std::visit([&](const auto& happening) { tell(words, happening); }, event);
    }
  };
  std::visit(tell_all, games::rules_of(scenario));
  return page.take();
}

}  // namespace killdice::explain
