// Where dice may not be thrown, and where nothing may be changed.
#include <fmt/core.h>

#include <algorithm>

#include "language/advice.hpp"
#include "language/checks/checks.hpp"
#include "language/checks/house_rules.hpp"
#include "language/checks/types.hpp"
#include "language/checks/walks.hpp"
#include "language/syntax/mistake.hpp"

namespace killdice::language {
namespace {

/// For each of a function's variables, whether every value that it is given passes a test. Its
/// parameters, and what loops and unpacking give, never do.
std::vector<bool> always_given(const Function& function,
                               const std::function<bool(const Expr&)>& test) {
  std::vector<bool> given(function.locals.size());
  std::vector<bool> failed(function.locals.size());
  std::fill_n(failed.begin(), function.parameters.size(), true);
  const auto mark = [&](const Expr& target, bool passes) {
    for_each_name_set(
        target, [&](const Expr& name) { (passes ? given : failed)[name.as<Name>()->slot] = true; });
  };
  for_each_statement(function.body, [&](const Statement& statement) {
    if (const auto* loop = statement.as<For>()) mark(*loop->target, false);
    const auto* assign = statement.as<Assign>();
    if (assign == nullptr) return;
    const bool passes = assign->targets.size() == 1 && assign->targets[0]->as<Name>() != nullptr &&
                        test(*assign->value);
    for (const ExprPtr& target : assign->targets) mark(*target, passes);
  });
  for (std::size_t slot = 0; slot < given.size(); ++slot)
    given[slot] = given[slot] && !failed[slot];
  return given;
}

bool is_local_among(const Expr& expr, const std::vector<bool>& slots) {
  const auto* name = expr.as<Name>();
  return name != nullptr && name->scope == Scope::local && slots[name->slot];
}

/// Whether the function's own lines throw dice, or change something that it did not make.
bool has_own_effect(const Function& function, const InferredTypes& types) {
  const std::vector<bool> own = always_given(function, is_fresh);
  bool found = false;
  const std::function<void(const Expr&)> assigned = [&](const Expr& target) {
    if (const auto* field = target.as<Field>()) found |= !is_local_among(*field->object, own);
    if (const auto* index = target.as<Index>()) found |= !is_local_among(*index->object, own);
    if (target.as<Sequence>() != nullptr) for_each_child(target, assigned);
  };
  for_each_statement(function.body, [&](const Statement& statement) {
    if (const auto* loop = statement.as<For>()) assigned(*loop->target);
    if (const auto* assign = statement.as<Assign>()) {
      for (const ExprPtr& target : assign->targets) assigned(*target);
    }
    if (const auto* update = statement.as<Update>()) {
      assigned(*update->target);
      const bool grows = types.of(*update->target).only(TypeSet::list) ||
                         types.of(*update->value).only(TypeSet::list);
      found |= grows && !is_local_among(*update->target, own);
    }
  });
  for_each_expr(function.body, [&](const Expr& expr) {
    const auto* call = expr.as<Call>();
    if (call == nullptr) return;
    found |= call->has(trait::throws_dice) || call->has(trait::logs) ||
             (call->has(trait::changes_list) && !is_local_among(*call->argument(0), own));
  });
  return found;
}

/// For each function, whether it or any that it calls has an effect.
std::vector<bool> find_effects(const Program& program, const InferredTypes& types) {
  std::vector<std::vector<int>> callers(program.functions.size());
  std::vector<int> pending;
  for (int place = 0; place < static_cast<int>(program.functions.size()); ++place) {
    if (has_own_effect(program.functions[place], types)) pending.push_back(place);
    for_each_expr(program.functions[place].body, [&](const Expr& expr) {
      if (const Call* call = as_call(expr, Builtin::none)) callers[call->function].push_back(place);
    });
  }
  std::vector<bool> effects(program.functions.size());
  while (!pending.empty()) {
    const int place = pending.back();
    pending.pop_back();
    if (!effects[place])
      pending.insert(pending.end(), callers[place].begin(), callers[place].end());
    effects[place] = true;
  }
  return effects;
}

/// The first call in the expression that throws dice or changes something, or null.
const Expr* find_effect(const Expr& whole, const std::vector<bool>& effects) {
  const Expr* found = nullptr;
  for_each_expr(whole, [&](const Expr& expr) {
    const auto* call = expr.as<Call>();
    if (found != nullptr || call == nullptr) return;
    if (call->builtin == Builtin::none
            ? effects[call->function]
            : call->has(trait::throws_dice) || call->has(trait::changes_list))
      found = &expr;
  });
  return found;
}

/// A `by` is skipped by a side that has no use for it.
void check_by(const Program& program, const std::vector<bool>& effects) {
  for (const ChoiceInRules& choice : program.choices) {
    const Expr* by = choice.call->as<Call>()->argument(of_choose::by);
    if (const Expr* found = by != nullptr ? find_effect(*by, effects) : nullptr) {
      throw mistake_in_value(
          program, *found,
          fmt::format("by only looks at an option, so it cannot throw dice or change anything, as "
                      "{} does; do that on a line above, and keep the value in the option",
                      found->as<Call>()->name));
    }
  }
}

/// `print`, `tally` and `track` are often skipped, which must change nothing.
void check_skipped_lines(const Program& program, const std::vector<bool>& effects) {
  for_each_statement(program, Reach::in_force, [&](const Statement& statement) {
    const auto* print = statement.as<Print>();
    const auto* line = statement.as<Evaluate>();
    const Expr* skipped = print != nullptr ? print->call.get() : nullptr;
    if (const Call* log = line != nullptr ? line->value->as<Call>() : nullptr;
        log != nullptr && log->has(trait::logs))
      skipped = line->value.get();
    const Expr* found = skipped != nullptr ? find_effect(*skipped, effects) : nullptr;
    if (found == nullptr) return;
    throw mistake_in_value(
        program, *found,
        fmt::format("{0} is skipped {1}, so it cannot throw dice or change anything, as {2} "
                    "does; do that on the line above, and {0} the value",
                    skipped->as<Call>()->name,
                    print != nullptr ? "except in a replay" : "where it is not shown",
                    found->as<Call>()->name));
  });
}

const Expr* find_throw(const Expr& value, const std::vector<bool>& thrown) {
  const Expr* found = nullptr;
  for_each_expr(value, [&](const Expr& expr) {
    const auto* call = expr.as<Call>();
    const bool is_thrown = !thrown.empty() && is_local_among(expr, thrown);
    if (found == nullptr && (is_thrown || (call != nullptr && call->has(trait::throws_dice))))
      found = &expr;
  });
  return found;
}

void check_dice_are_fixed(const Function& function) {
  const std::vector<bool> thrown =
      always_given(function, [](const Expr& value) { return find_throw(value, {}) != nullptr; });
  for_each_expr(function.body, [&](const Expr& expr) {
    const auto* call = expr.as<Call>();
    if (call == nullptr || !call->has(trait::fixed_arguments)) return;
    if (const Expr* found = find_throw(expr, thrown)) {
      throw Mistake(
          found->at,
          fmt::format("what {}(...) is made from cannot depend on a throw; make a list of "
                      "dice at the top level, and let the throw pick one",
                      call->name));
    }
  });
}

}  // namespace

void check_effects(const Program& program, const InferredTypes& types) {
  const std::vector<bool> effects = find_effects(program, types);
  check_skipped_lines(program, effects);
  check_by(program, effects);
  const auto check_top_level = [](const Expr& value) {
    if (const Expr* found = find_throw(value, {}))
      throw Mistake(found->at, as_call(*found, Builtin::choose) != nullptr
                                   ? advice::kChoiceInTopLevel
                                   : advice::kDiceInTopLevel);
  };
  for_each_statement(program.top_level, [&](const Statement& statement) {
    for_each_child(statement, check_top_level);
  });
  for (const Function& function : program.functions) {
    for (const FunctionParameter& parameter : function.parameters) {
      if (parameter.default_value) check_top_level(*parameter.default_value);
    }
    if (!function.replaced) check_dice_are_fixed(function);
  }
}

}  // namespace killdice::language
