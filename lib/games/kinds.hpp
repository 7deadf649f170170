#pragma once

#include <any>
#include <string_view>
#include <variant>
#include <vector>

#include "games/assault.hpp"
#include "games/barrage.hpp"
#include "games/rules_file.hpp"
#include "games/town.hpp"
#include "model/kind.hpp"

/// The games that the engines can play, and their kinds.
namespace killdice::games {

/// A game's rules with one scenario's values. Code that looks inside visits it with an overload for
/// each alternative, so that a new game does not compile until every engine plays or refuses it.
using Game = std::variant<Assault, Town, Barrage, RulesFile>;

inline const Game& rules_of(const model::Scenario& scenario) {
  return std::any_cast<const Game&>(scenario.rules);
}

const model::Kind& assault_kind();
const model::Kind& town_kind();
const model::Kind& barrage_kind();

/// The built-in kinds.
const std::vector<const model::Kind*>& all_kinds();
/// The built-in kind with exactly this name, or null.
const model::Kind* find_kind(std::string_view name);

}  // namespace killdice::games
