// Liveness of a function's variables, backwards over the syntax tree.
#include "language/compiler/evaluator/liveness.hpp"

namespace killdice::language::compiler {
namespace {

using Slots = std::vector<bool>;

void unite(Slots& slots, const Slots& more) {
  for (std::size_t i = 0; i < slots.size(); ++i) slots[i] = slots[i] || more[i];
}

void set_names(Slots& slots, const Expr& target, bool to) {
  for_each_name_set(target, [&](const Expr& name) { slots[name.as<Name>()->slot] = to; });
}

class Liveness {
 public:
  explicit Liveness(const Function& function) : inner_(function.locals.size()) {
    for_each_expr(function.body, [&](const Expr& expr) {
      if (const auto* lambda = expr.as<Lambda>()) set_names(inner_, *lambda->parameter, true);
      if (const auto* comprehension = expr.as<Comprehension>()) {
        for (const Clause& clause : comprehension->clauses) set_names(inner_, *clause.target, true);
      }
    });
    const Slots none(inner_.size());
    before(function.body, none, {none, none, true});
  }

  LiveSlots found;

 private:
  struct Context {
    const Slots& at_break;
    const Slots& at_continue;
    /// If not, the loops around are still being worked out, and nothing is noted.
    bool is_final;
  };

  void use(Slots& live, const Expr* expr) const {
    if (expr == nullptr) return;
    for_each_expr(*expr, [&](const Expr& part) {
      const auto* name = part.as<Name>();
      if (name && name->scope == Scope::local && !inner_[name->slot]) live[name->slot] = true;
    });
  }

  void assign(Slots& live, const Expr& target) const {
    if (const auto* sequence = target.as<Sequence>()) {
      for (auto item = sequence->items.rbegin(); item != sequence->items.rend(); ++item) {
        assign(live, **item);
      }
    } else if (const auto* name = target.as<Name>()) {
      live[name->slot] = false;
    } else {
      use(live, &target);
    }
  }

  Slots before(const Block& block, Slots live, const Context& context) {
    for (auto each = block.rbegin(); each != block.rend(); ++each) step_back(*each, live, context);
    return live;
  }

  void loop(const Statement& statement, const Expr& head, const Expr* target, const Block& body,
            Slots& live, bool is_final) {
    const Slots after = live;
    use(live, &head);
    Slots inside = before(body, live, {after, live, false});
    if (target != nullptr) assign(inside, *target);
    unite(live, inside);
    if (!is_final) return;
    found[&statement] = live;
    before(body, live, {after, live, true});
  }

  void step_back(const Statement& statement, Slots& live, const Context& context) {
    if (const auto* assignment = statement.as<Assign>()) {
      for (auto target = assignment->targets.rbegin(); target != assignment->targets.rend();
           ++target) {
        assign(live, **target);
      }
      use(live, assignment->value.get());
    } else if (const auto* choice = statement.as<If>()) {
      const Slots after = live;
      live = before(choice->otherwise, after, context);
      for (const If::Branch& branch : choice->branches) {
        unite(live, before(branch.body, after, context));
        use(live, branch.condition.get());
      }
    } else if (const auto* as_while = statement.as<While>()) {
      loop(statement, *as_while->condition, nullptr, as_while->body, live, context.is_final);
    } else if (const auto* as_for = statement.as<For>()) {
      loop(statement, *as_for->items, as_for->target.get(), as_for->body, live, context.is_final);
    } else if (statement.as<Break>() || statement.as<Continue>()) {
      live = statement.as<Break>() ? context.at_break : context.at_continue;
    } else if (!statement.as<Print>()) {
      if (statement.as<Return>()) live.assign(live.size(), false);
      for_each_child(statement, [&](const Expr& expr) { use(live, &expr); });
    }
  }

  /// The variables of comprehensions and lambdas.
  Slots inner_;
};

}  // namespace

LiveSlots live_slots_of(const Function& function) { return Liveness(function).found; }

}  // namespace killdice::language::compiler
