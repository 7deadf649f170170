#include "games/kinds.hpp"

namespace killdice::games {

const std::vector<const model::Kind*>& all_kinds() {
  static const std::vector<const model::Kind*> kinds = {&assault_kind(), &town_kind(),
                                                        &barrage_kind()};
  return kinds;
}

const model::Kind* find_kind(std::string_view name) {
  for (const model::Kind* kind : all_kinds()) {
    if (kind->name == name) return kind;
  }
  return nullptr;
}

}  // namespace killdice::games
