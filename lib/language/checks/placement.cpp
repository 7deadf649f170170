// What may stand only in some places. Each place that allows such a thing marks it, and whatever is
// left unmarked is refused.
#include <fmt/core.h>

#include <set>

#include "language/checks/checks.hpp"
#include "language/checks/walks.hpp"
#include "language/sheets/calls.hpp"
#include "language/syntax/mistake.hpp"

namespace killdice::language {
namespace {

class Placement {
 public:
  void statement(const Statement& one) {
    if (const auto* loop = one.as<For>()) allow_lazy(*loop->items);
    if (const auto* print = one.as<Print>()) allowed_.insert(print->call.get());
    if (const auto* declare = one.as<Declare>()) allowed_.insert(declare->call.get());
    if (const auto* update = one.as<Update>(); update != nullptr && update->op == BinaryOp::add) {
      allow_lazy(*update->value);
    }
    if (const auto* assign = one.as<Assign>()) {
      if (assign->targets.size() == 1 && assign->targets[0]->as<Sequence>() != nullptr)
        allow_lazy(*assign->value);
    }
    if (const auto* check = one.as<Assert>()) assertion(*check);
    if (const auto* evaluate = one.as<Evaluate>()) unused(*evaluate->value);
  }

  void at_left_margin(const Statement& one) {
    const auto* assign = one.as<Assign>();
    const Call* call = assign != nullptr ? assign->value->as<Call>() : nullptr;
    if (call != nullptr && reads_a_sheet(*call) && assign->targets.size() == 1 &&
        assign->targets[0]->as<Name>() != nullptr)
      allowed_.insert(assign->value.get());
  }

  void in_function(const Statement& one) {
    const auto* line = one.as<Evaluate>();
    const Call* call = line != nullptr ? line->value->as<Call>() : nullptr;
    if (call != nullptr && call->has(trait::logs)) allowed_.insert(line->value.get());
  }

  /// An expression comes before those inside it.
  void expr(const Expr& one) {
    if (!allowed_.contains(&one)) check(one);
    if (const auto* comprehension = one.as<Comprehension>()) {
      for (const Clause& clause : comprehension->clauses) allow_lazy(*clause.items);
    }
    if (const auto* compare = one.as<Compare>()) {
      const CompareOp last = compare->ops.back();
      if (last == CompareOp::in || last == CompareOp::not_in) allow_lazy(*compare->operands.back());
    }
    if (const auto* call = one.as<Call>()) arguments(*call);
  }

 private:
  void allow_lazy(const Expr& one) {
    if (is_lazy(one)) allowed_.insert(&one);
  }

  void allow_text(const Expr& one) {
    if (one.as<Text>() != nullptr) allowed_.insert(&one);
    if (const auto* choice = one.as<Conditional>()) {
      allow_text(*choice->then);
      allow_text(*choice->otherwise);
    }
  }

  void assertion(const Assert& check) {
    if (check.message) allow_text(*check.message);
    const auto* tuple = check.condition->as<Sequence>();
    if (tuple != nullptr && tuple->is_tuple && !tuple->items.empty()) {
      throw Mistake(check.condition->at,
                    "with these brackets the assert can never fail; write "
                    "assert test, \"message\" without them");
    }
  }

  static void unused(const Expr& value) {
    const auto* compare = value.as<Compare>();
    if (compare != nullptr && compare->ops[0] == CompareOp::equal) {
      throw Mistake(value.at,
                    "== only compares, so this line does nothing; write = to give a value");
    }
    if (as_call(value, Builtin::result) != nullptr) {
      throw Mistake(value.at, "this result is thrown away; write return in front of it");
    }
  }

  void arguments(const Call& call) {
    for (const Argument& argument : call.arguments) {
      const Expr& value = *argument.value;
      if (call.uses(argument, use::walked)) allow_lazy(value);
      if (call.uses(argument, use::shown)) allow_text(value);
      if (call.uses(argument, use::key)) allowed_.insert(&value);
    }
    if (call.builtin == Builtin::next && !is_lazy(*call.argument(0))) {
      throw Mistake(call.argument(0)->at,
                    "next takes a 'for' in round brackets, as in next((u for u in "
                    "army if u.men > 0), None); a list's first item is items[0]");
    }
  }

  static void check(const Expr& one) {
    const auto* call = one.as<Call>();
    if (is_lazy(one)) {
      throw Mistake(one.at,
                    call != nullptr
                        ? fmt::format("what {0} gives can only be looped over at once; to keep "
                                      "it, write list({0}(...))",
                                      call->name)
                        : "a 'for' in round brackets can only be looped over at once; to "
                          "make a list, put it in square brackets");
    }
    if (one.as<Lambda>() != nullptr) {
      throw Mistake(one.at,
                    "a lambda can only be the key of sorted, sort, min or max, or the by of "
                    "choose; write a def instead");
    }
    if (one.as<Text>() != nullptr) {
      throw Mistake(one.at,
                    "an f-string can only be what print shows or an assert's message, since "
                    "words cannot be built; write a plain word");
    }
    if (call != nullptr && call->signature().if_misplaced != nullptr)
      throw Mistake(one.at, call->signature().if_misplaced);
  }

  std::set<const Expr*> allowed_;
};

}  // namespace

void check_placement(const Program& program) {
  Placement placement;
  for (const Statement& one : program.top_level) placement.at_left_margin(one);
  for (const Function& function : program.functions)
    for_each_statement(function.body, [&](const Statement& one) { placement.in_function(one); });
  for_each_statement(program, Reach::all, [&](const Statement& one) { placement.statement(one); });
  for_each_expr(program, Reach::all, [&](const Expr& one) { placement.expr(one); });
}

}  // namespace killdice::language
