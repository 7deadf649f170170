#pragma once

#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "language/syntax/source.hpp"
#include "language/syntax/tree.hpp"
#include "model/choices.hpp"
#include "model/sheet.hpp"

namespace killdice::language {

struct FunctionParameter {
  std::string name;
  Position at;
  /// May be absent. The top level evaluates it, and keeps the value in a global of its own.
  ExprPtr default_value;
  int default_global = 0;
};

struct Function {
  std::string name;
  Position at;
  /// They have the first slots of the frame.
  std::vector<FunctionParameter> parameters;
  Block body;
  /// The lines of its file that hold the `def` and the last word of its body. A line ends at a
  /// line feed, a carriage return, or the two together.
  int first_line = 0;
  int last_line = 0;
  /// The name of each slot of the frame.
  std::vector<std::string> locals{};
  /// A later `def` has its name, so no trial reaches it.
  bool replaced = false;
};

/// A name that `param` or `army` sets.
struct ParameterName {
  std::string name;
  /// Its last `param`, which is the one that holds.
  Position at;
  int global = 0;
};

/// A keyword of `result`.
struct ResultName {
  std::string name;
  Position at;
};

/// A `sheet` or a `rows`, with what it has read.
struct SheetInRules {
  Position at;
  int global = 0;
  std::shared_ptr<const model::Sheet> sheet;
  /// Those of its records: its columns', and then `name` if its key is that.
  std::vector<std::string> fields;
};

/// A `choose`.
struct ChoiceInRules {
  model::ChoiceSite site;
  const Expr* call = nullptr;
};

/// The field that an army's entries gain.
inline constexpr const char* kUpgradesField = "upgrades";

/// A rules file, with what it includes, as a tree whose names are resolved.
struct Program {
  Sources sources;
  /// The docstring's first line, and the rest.
  std::string title;
  std::string description;

  Block top_level;
  /// The slots that the top level's comprehensions and lambdas use.
  std::vector<std::string> top_level_locals;
  std::vector<Function> functions;
  /// The place of `play` in `functions`.
  int play = 0;
  /// How many expressions and statements it has.
  int nodes = 0;
  std::vector<std::string> globals;

  std::vector<ParameterName> parameters;
  std::vector<ResultName> results;
  /// The place in `results` of `ending`, if the top level sets `endings`, and that global.
  std::optional<int> ending;
  int endings_global = 0;

  std::vector<SheetInRules> sheets;
  /// Whether any army has upgrades.
  bool has_upgrades = false;
  /// The fields that sheets and armies give their records, which may hold anything.
  std::set<std::string> outside_fields;
  /// The names of its tallies, and of what it tracks, in the order written.
  std::vector<std::string> tallied;
  std::vector<std::string> tracked;
  /// The variable that its first `track` has for the step, if that is one.
  std::string step_name = "step";

  /// Each `choose`, in the order written. Which sides it asks is for Rulebook::choices to say.
  std::vector<ChoiceInRules> choices;
  /// If there are any, the globals that are `wants_high`, `wants_low` and `aim`.
  std::array<std::optional<int>, model::kSides> side_globals;
  std::optional<int> aim_global;
  /// What is allowed but may not be meant, as whole messages.
  std::vector<std::string> notes;
};

}  // namespace killdice::language
