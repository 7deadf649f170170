// Each `choose` of a file: its name, and what the player is told there.
#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "language/checks/checks.hpp"
#include "language/checks/spelling.hpp"
#include "language/checks/walks.hpp"
#include "language/limits.hpp"
#include "language/syntax/characters.hpp"
#include "language/syntax/mistake.hpp"

namespace killdice::language {
namespace {

std::optional<int> global_named(const Program& program, std::string_view name) {
  const auto found = std::find(program.globals.begin(), program.globals.end(), name);
  if (found == program.globals.end()) return std::nullopt;
  return static_cast<int>(found - program.globals.begin());
}

/// The keywords of the records that a `by` makes, itself or in the function that it calls.
std::vector<std::string> fields_given(const Program& program, const Expr& body) {
  std::vector<std::string> fields;
  const auto look = [&](const Expr& expr) {
    const Call* record = as_call(expr, Builtin::record);
    for (std::size_t i = 0; record != nullptr && i < record->arguments.size(); ++i) {
      const std::string& field = record->arguments[i].keyword;
      if (std::count(fields.begin(), fields.end(), field) == 0) fields.push_back(field);
    }
  };
  for_each_expr(body, look);
  if (const Call* own = as_call(body, Builtin::none))
    for_each_expr(program.functions[own->function].body, look);
  return fields;
}

bool is_blind(const Call& call) {
  const Expr* blind = call.argument(of_choose::blind);
  if (blind == nullptr) return false;
  const auto* literal = blind->as<Literal>();
  if (literal == nullptr || !std::holds_alternative<bool>(literal->value))
    throw Mistake(blind->at, "write blind=True, or leave it out");
  return std::get<bool>(literal->value);
}

/// `usal=2` would be looked at, and the first option taken for the usual one.
void check_not_misspelt(const Call& call, const Argument& seen) {
  for (const auto& [parameter, meant] :
       {std::pair(of_choose::usual, "usual"), {of_choose::blind, "blind"}}) {
    const std::string lower = lower_case(seen.keyword);
    const bool is_near = lower == meant ||
                         (lower[0] == meant[0] && !nearest_or(lower, {meant}, "").empty()) ||
                         (parameter == of_choose::usual && lower == "default");
    if (is_near && call.argument(parameter) == nullptr) {
      throw Mistake(seen.at,
                    fmt::format("the player would look at '{}'; did you mean '{}'? If not, "
                                "give it another name",
                                seen.keyword, meant));
    }
  }
}

model::ChoiceSite read_site(const Program& program, const Expr& expr, const Call& call) {
  model::ChoiceSite site;
  if (const Expr* given = call.argument(of_choose::name)) {
    const std::string* name = word_of(*given);
    if (name == nullptr || name->empty() || printable(*name, kMostNameBytes) != *name) {
      throw Mistake(given->at,
                    "after the options comes the decision's name, as a few words in quotes; "
                    "whatever the player looks at needs a keyword, as in men=men");
    }
    site.name = *name;
  }
  for (const Argument& argument : call.arguments) {
    if (argument.parameter != kFurther) continue;
    check_not_misspelt(call, argument);
    site.looks_at.push_back(argument.keyword);
  }
  if (const Expr* by = call.argument(of_choose::by)) {
    site.has_by = true;
    site.knows = fields_given(program, *by->as<Lambda>()->body);
  }
  const bool is_said_to_be_blind = is_blind(call);
  if (is_said_to_be_blind && !site.looks_at.empty()) {
    throw Mistake(expr.at, fmt::format("this choice is blind, and yet looks at {}; take one out",
                                       quoted_list(site.looks_at, "and")));
  }
  if (!is_said_to_be_blind && site.looks_at.empty() && !site.has_by) {
    throw Mistake(expr.at,
                  "the player looks at nothing here; add what it may see, as in men=men, or for "
                  "records by=[\"name\", \"men\"]. If it chooses unseeing, add blind=True");
  }
  return site;
}

/// Several of one name are numbered, as "play 1" and "play 2", past any name that is taken.
void number_names(std::vector<ChoiceInRules>& choices) {
  std::map<std::string, int> uses;
  for (const ChoiceInRules& choice : choices) ++uses[choice.site.name];
  std::map<std::string, int> last;
  for (ChoiceInRules& choice : choices) {
    const std::string name = choice.site.name;
    while (uses.at(name) > 1 && uses.contains(choice.site.name))
      choice.site.name = fmt::format("{} {}", name, ++last[name]);
  }
}

}  // namespace

void find_choices(Program& program) {
  for (const Function& function : program.functions) {
    if (function.replaced) continue;
    const std::function<void(Expr&)> visit = [&](Expr& expr) {
      auto* const call = expr.as<Call>();
      if (call != nullptr && call->builtin == Builtin::choose) {
        if (program.choices.size() == kMostChoices)
          throw Mistake(expr.at, "a file may have choose in 100 places; let some share a function");
        call->function = static_cast<int>(program.choices.size());
        program.choices.push_back({read_site(program, expr, *call), &expr});
        if (program.choices.back().site.name.empty())
          program.choices.back().site.name = function.name;
      }
      for_each_child(expr, visit);
    };
    for_each_statement(function.body, [&](const Statement& line) { for_each_child(line, visit); });
  }
  if (program.choices.empty()) return;
  number_names(program.choices);
  program.side_globals = {global_named(program, "wants_high"), global_named(program, "wants_low")};
  program.aim_global = global_named(program, "aim");
  if (!program.side_globals[0] && !program.side_globals[1]) {
    throw Mistake(program.choices[0].call->at,
                  "the file does not say what the sides want; at the top write wants_high, "
                  "wants_low = \"attacker\", \"defender\", for who wants the first result high and "
                  "who low. One may be left out");
  }
}

}  // namespace killdice::language
