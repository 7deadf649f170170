// Liveness of a function's variables, backwards over the syntax tree.
#include "language/checks/liveness.hpp"

namespace killdice::language {
namespace {

using SlotSet = std::vector<bool>;

void unite(SlotSet& slots, const SlotSet& more) {
  for (std::size_t i = 0; i < slots.size(); ++i) slots[i] = slots[i] || more[i];
}

void set_names(SlotSet& slots, const Expr& target, bool to) {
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
    const SlotSet none(inner_.size());
    found.at_start = before(function.body, none, {none, none, true});
  }

  LiveSlots found;

 private:
  struct Context {
    const SlotSet& at_break;
    const SlotSet& at_continue;
    /// If not, the loops around are still being worked out, and nothing is noted.
    bool is_final;
  };

  void use(SlotSet& live, const Expr* expr) const {
    if (expr == nullptr) return;
    for_each_expr(*expr, [&](const Expr& part) {
      const auto* name = part.as<Name>();
      if (name && name->scope == Scope::local && !inner_[name->slot]) live[name->slot] = true;
    });
  }

  void assign(SlotSet& live, const Expr& target) const {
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

  SlotSet before(const Block& block, SlotSet live, const Context& context) {
    for (auto each = block.rbegin(); each != block.rend(); ++each) step_back(*each, live, context);
    return live;
  }

  void loop(const Statement& statement, const Expr& head, const Expr* target, const Block& body,
            SlotSet& live, bool is_final) {
    const SlotSet after = live;
    use(live, &head);
    SlotSet inside = before(body, live, {after, live, false});
    if (target != nullptr) assign(inside, *target);
    unite(live, inside);
    if (!is_final) return;
    found.around[&statement] = {live, after};
    before(body, live, {after, live, true});
  }

  void step_back(const Statement& statement, SlotSet& live, const Context& context) {
    if (const auto* assignment = statement.as<Assign>()) {
      for (auto target = assignment->targets.rbegin(); target != assignment->targets.rend();
           ++target) {
        assign(live, **target);
      }
      use(live, assignment->value.get());
    } else if (const auto* choice = statement.as<If>()) {
      const SlotSet after = live;
      live = before(choice->otherwise, after, context);
      for (const If::Branch& branch : choice->branches) {
        unite(live, before(branch.body, after, context));
        use(live, branch.condition.get());
      }
      if (context.is_final) found.around[&statement] = {live, after};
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
  SlotSet inner_;
};

}  // namespace

LiveSlots live_slots_of(const Function& function) { return Liveness(function).found; }

}  // namespace killdice::language
