#include "language/declaring/declaring.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "language/checks/spelling.hpp"
#include "language/checks/walks.hpp"
#include "language/syntax/mistake.hpp"

namespace killdice::language {
namespace {

using Words = std::vector<std::string>;

/// Checks a word, or either side of an `if … else`. `owner` is "the endings".
void check_among(const Expr& expr, const Words& words, const std::string& owner) {
  if (const auto* choice = expr.as<Conditional>()) {
    check_among(*choice->then, words, owner);
    check_among(*choice->otherwise, words, owner);
  }
  const std::string* word = word_of(expr);
  if (word == nullptr || std::find(words.begin(), words.end(), *word) != words.end()) return;
  throw Mistake(expr.at,
                fmt::format("{} is not one of {}; {}", quoted_list({*word}, ""), owner,
                            nearest_or(*word, words,
                                       "write " + quoted_list(words, "or") + ", or add it there")));
}

/// The word parameters, by their globals, leaving out any that the top level sets again.
std::map<int, const Words*> word_parameters(const Program& program,
                                            const std::vector<Words>& choices) {
  std::map<int, const Words*> found;
  for (std::size_t i = 0; i < choices.size(); ++i) {
    if (!choices[i].empty()) found[program.parameters[i].global] = &choices[i];
  }
  const auto set_again = [&](const Expr& name) { found.erase(name.as<Name>()->slot); };
  for_each_statement(program.top_level, [&](const Statement& statement) {
    if (const auto* loop = statement.as<For>()) for_each_name_set(*loop->target, set_again);
    if (const auto* assign = statement.as<Assign>()) {
      for (const ExprPtr& target : assign->targets) for_each_name_set(*target, set_again);
    }
  });
  return found;
}

}  // namespace

void check_words(const Program& program, const std::vector<Words>& choices, const Words& endings) {
  const std::map<int, const Words*> parameters = word_parameters(program, choices);
  const auto check = [&](const Expr& parameter, const Expr& other) {
    const auto* name = parameter.as<Name>();
    if (name == nullptr || name->scope != Scope::global || !parameters.contains(name->slot)) return;
    check_among(other, *parameters.at(name->slot), "the choices of " + name->text);
  };
  for_each_expr(program, Reach::in_force, [&](const Expr& expr) {
    const Call* result = as_call(expr, Builtin::result);
    if (result != nullptr && program.ending && result->argument(*program.ending) != nullptr) {
      check_among(*result->argument(*program.ending), endings, "the endings");
    }
    const auto* compare = expr.as<Compare>();
    for (std::size_t i = 0; compare != nullptr && i < compare->ops.size(); ++i) {
      const Expr& left = *compare->operands[i];
      const Expr& right = *compare->operands[i + 1];
      if (compare->ops[i] == CompareOp::equal || compare->ops[i] == CompareOp::not_equal) {
        check(left, right);
        check(right, left);
      } else if (right.as<Sequence>() != nullptr) {
        for_each_child(right, [&](const Expr& item) { check(left, item); });
      }
    }
  });
}

}  // namespace killdice::language
