// A pool is sorted, and two that are joined are not.
#include <algorithm>
#include <functional>
#include <set>

#include "language/checks/walks.hpp"
#include "language/slips/evidence.hpp"
#include "language/slips/experiments.hpp"
#include "language/syntax/mistake.hpp"

namespace killdice::language {
namespace {

constexpr std::size_t kMostListsFollowed = 50;

bool is_empty_list(const GivenValue& given) {
  const auto* listed = given.is_plain() ? given.value->as<Sequence>() : nullptr;
  return listed != nullptr && listed->items.empty();
}

/// How a list comes from pools, if it comes from nothing else.
struct Descent {
  bool is_of_pools = false;
  bool is_joined = false;
  /// A slice or a `sorted` shows that the designer has its order in mind.
  bool is_sliced = false;
  bool is_sorted = false;
  /// By a comprehension.
  bool is_rebuilt = false;
  /// Of Changes::Bit.
  unsigned changes = 0;
};

class DescentFinder {
 public:
  explicit DescentFinder(const Evidence& evidence) : evidence_(evidence) {}

  Descent of(const Expr& list) {
    follow(list);
    for (std::size_t next = 0; next < lists_.size(); ++next) {
      if (next == kMostListsFollowed) return {};
      for (const GivenValue& given : evidence_.flow.origins(*lists_[next])) {
        if (!is_empty_list(given) && !step(given)) return {};
      }
    }
    return found_;
  }

 private:
  void follow(const Expr& list) {
    if (std::find(lists_.begin(), lists_.end(), &list) == lists_.end()) lists_.push_back(&list);
  }

  bool join(BinaryOp op, const Expr& left, const Expr& right) {
    const auto is_empty = [&](const Expr& side) {
      const std::vector<GivenValue> origins = evidence_.flow.origins(side);
      return std::all_of(origins.begin(), origins.end(), is_empty_list);
    };
    found_.is_joined |= !is_empty(left) && !is_empty(right);
    follow(left);
    follow(right);
    return op == BinaryOp::add;
  }

  bool step(const GivenValue& given) {
    if (const Update* update = given.update()) {
      found_.changes |= evidence_.changes.of(*given.target);
      return join(update->op, *given.target, *given.value);
    }
    if (!given.is_plain()) return false;
    const Expr& value = *given.value;
    found_.changes |= evidence_.changes.of(value);
    if (const auto* binary = value.as<Binary>())
      return join(binary->op, *binary->left, *binary->right);
    if (const auto* slice = value.as<Slice>()) {
      follow(*slice->object);
      return found_.is_sliced = true;
    }
    if (const auto* each = value.as<Comprehension>()) {
      follow(*each->clauses[0].items);
      found_.is_rebuilt = true;
      return each->makes != Comprehension::Makes::dict;
    }
    const auto* call = value.as<Call>();
    if (call == nullptr || call->argument(0) == nullptr) return false;
    if (call->builtin == Builtin::pool) return found_.is_of_pools = true;
    if (call->builtin == Builtin::shuffled) return false;
    follow(*call->argument(0));
    found_.is_sorted |= call->builtin == Builtin::sorted;
    return call->has(trait::fresh | trait::shares_items);
  }

  const Evidence& evidence_;
  std::vector<const Expr*> lists_;
  Descent found_;
};

Descent descent_of(const Expr& list, const Evidence& evidence) {
  return DescentFinder(evidence).of(list);
}

/// The list that an index or a slice takes a fixed part of, or null. A place that is counted
/// through or thrown for takes any item alike.
const Expr* ranked_list(const Expr& expr) {
  if (const auto* slice = expr.as<Slice>())
    return slice->start || slice->stop ? slice->object.get() : nullptr;
  const auto* index = expr.as<Index>();
  if (index == nullptr) return nullptr;
  bool varies = false;
  for_each_expr(*index->index, [&](const Expr& part) {
    const auto* name = part.as<Name>();
    varies |= (name != nullptr && name->scope == Scope::local) ||
              (part.as<Call>() != nullptr && as_call(part, Builtin::len) == nullptr);
  });
  return varies ? nullptr : index->object.get();
}

/// `[roll(d6) if face == 1 else face for face in pool(3, d6)]`.
bool is_rerolled_pool(const GivenValue& given, const Evidence& evidence) {
  const auto* each = given.is_plain() ? given.value->as<Comprehension>() : nullptr;
  const auto* choice = each != nullptr ? each->element->as<Conditional>() : nullptr;
  if (choice == nullptr || each->clauses.size() != 1) return false;
  const auto rerolls = [](const Expr& thrown, const Expr& kept) {
    return as_call(thrown, Builtin::roll) != nullptr && kept.as<Name>() != nullptr;
  };
  return (rerolls(*choice->then, *choice->otherwise) ||
          rerolls(*choice->otherwise, *choice->then)) &&
         descent_of(*each->clauses[0].items, evidence).is_of_pools &&
         evidence.changes.of(*given.value) == 0;
}

void check_rerolled(const Expr& expr, const Evidence& evidence) {
  const Expr* list = ranked_list(expr);
  if (list == nullptr) return;
  const std::vector<GivenValue> origins = evidence.flow.origins(*list);
  const auto is_rerolled = [&](const GivenValue& one) { return is_rerolled_pool(one, evidence); };
  if (origins.empty() || !std::all_of(origins.begin(), origins.end(), is_rerolled)) return;
  throw Mistake(expr.at,
                "a die that is rerolled keeps its place, so the highest need not be first; write "
                "sorted(dice, reverse=True) before the [ ], or to go by the places of the first "
                "throw write list(dice) there");
}

void check_joined(const Expr& expr, const Evidence& evidence) {
  const Expr* list = ranked_list(expr);
  if (list == nullptr) return;
  const Descent descent = descent_of(*list, evidence);
  if (!descent.is_of_pools || !descent.is_joined || descent.is_sorted || descent.is_rebuilt ||
      descent.is_sliced || (descent.changes & (Changes::edited | Changes::arranged)) != 0)
    return;
  // Fields of one name are not told apart, and this may be that of another record.
  const std::vector<GivenValue> origins = evidence.flow.origins(*list);
  if (list->as<Field>() != nullptr && origins.size() > 1 &&
      std::none_of(origins.begin(), origins.end(), std::mem_fn(&GivenValue::update)))
    return;
  throw Mistake(expr.at,
                "joined pools are one after the other, so the highest die need not be first; write "
                "max(dice) or min(dice), or sorted(dice, reverse=True) before the [ ]; or for one "
                "pool's own dice, give that pool a name and pick from it");
}

/// The variable or the field that a target is, or is an item of. Empty for anything else.
std::string holder_name(const Expr& target) {
  if (const auto* index = target.as<Index>()) return holder_name(*index->object);
  if (const auto* field = target.as<Field>()) return '.' + field->name;
  return target.as<Name>() != nullptr ? target.as<Name>()->text : "";
}

/// Whether it calls a function of the file's own that may look at a record or change something.
bool calls_more_than_a_formula(const Expr& expr, const Program& program) {
  const Call* call = as_call(expr, Builtin::none);
  if (call == nullptr) return false;
  const Block& body = program.functions[call->function].body;
  bool does_more = false;
  for_each_expr(body, [&](const Expr& part) {
    const auto* inner = part.as<Call>();
    does_more |= part.as<Field>() != nullptr || (inner != nullptr && may_change_things(*inner));
  });
  for_each_statement(body, [&](const Statement& one) {
    const auto* assign = one.as<Assign>();
    does_more |= one.as<Update>() != nullptr ||
                 (assign != nullptr && assign->targets[0]->as<Name>() == nullptr);
  });
  return does_more;
}

std::size_t mentions_of(const std::string& name, const Block& block) {
  std::size_t mentions = 0;
  for_each_expr(block, [&](const Expr& part) { mentions += holder_name(part) == name ? 1 : 0; });
  return mentions;
}

/// The names that a block sets before it does anything else with them.
std::set<std::string> set_first_in(const Block& body) {
  std::set<std::string> met;
  std::set<std::string> fresh;
  for (const Statement& one : body) {
    const auto* assign = one.as<Assign>();
    if (assign == nullptr || assign->targets[0]->as<Name>() == nullptr) break;
    for_each_expr(*assign->value, [&](const Expr& part) { met.insert(holder_name(part)); });
    const std::string name = holder_name(*assign->targets[0]);
    if (!met.contains(name)) fresh.insert(name);
  }
  return fresh;
}

/// The names that no round of a loop takes over from the one before.
std::set<std::string> fresh_each_round(const Block& body) {
  std::set<std::string> fresh = set_first_in(body);
  const auto add_own_of = [&](const Block& branch) {
    for (const std::string& name : set_first_in(branch)) {
      if (mentions_of(name, branch) > 1 && mentions_of(name, branch) == mentions_of(name, body))
        fresh.insert(name);
    }
  };
  for_each_statement(body, [&](const Statement& one) {
    const auto* choice = one.as<If>();
    if (choice == nullptr) return;
    for (const If::Branch& branch : choice->branches) add_own_of(branch.body);
    add_own_of(choice->otherwise);
  });
  return fresh;
}

/// `total = total + more`.
bool adds_to_itself(const Assign& assign) {
  const auto* sum = assign.value->as<Binary>();
  return sum != nullptr && (sum->op == BinaryOp::add || sum->op == BinaryOp::subtract) &&
         assign.targets[0]->as<Name>() != nullptr &&
         holder_name(*sum->left) == holder_name(*assign.targets[0]);
}

/// Whether the rounds of a loop only add to totals and lists that none of them looks at. Such a
/// loop is not tried, since the rounding of decimals would pass for an effect of the order.
bool only_gathers(const Block& body, const Program& program) {
  const std::set<std::string> fresh = fresh_each_round(body);
  bool does_more = false;
  std::multiset<std::string> gathered;
  for_each_statement(body, [&](const Statement& one) {
    const auto* update = one.as<Update>();
    const auto* assign = one.as<Assign>();
    const Call* append = one.as<Evaluate>() != nullptr
                             ? as_call(*one.as<Evaluate>()->value, Builtin::append)
                             : nullptr;
    if (update != nullptr && (update->op == BinaryOp::add || update->op == BinaryOp::subtract)) {
      gathered.insert(holder_name(*update->target));
    } else if (append != nullptr) {
      gathered.insert(holder_name(*append->argument(0)));
    } else if (assign != nullptr && adds_to_itself(*assign)) {
      gathered.insert({holder_name(*assign->targets[0]), holder_name(*assign->targets[0])});
    } else if (assign != nullptr) {
      does_more |= assign->targets[0]->as<Name>() == nullptr ||
                   !fresh.contains(holder_name(*assign->targets[0]));
    } else {
      does_more |= one.as<If>() == nullptr && one.as<Continue>() == nullptr &&
                   one.as<Print>() == nullptr && one.as<Pass>() == nullptr;
    }
  });
  std::size_t mentions = 0;
  for_each_expr(body, [&](const Expr& expr) {
    does_more |= calls_more_than_a_formula(expr, program) || as_call(expr, Builtin::pop) != nullptr;
    const bool is_holder = expr.as<Name>() != nullptr || expr.as<Field>() != nullptr;
    mentions += is_holder && gathered.contains(holder_name(expr)) ? 1 : 0;
  });
  return !does_more && mentions == gathered.size();
}

class LoopFinder {
 public:
  explicit LoopFinder(const Evidence& evidence) : evidence_(evidence) {}

  void statement(const Statement& one) {
    const auto* loop = one.as<For>();
    if (loop == nullptr) return;
    const bool is_numbered = as_call(*loop->items, Builtin::enumerate) != nullptr;
    if (!is_numbered && only_gathers(loop->body, evidence_.program)) return;
    std::vector<const Expr*> inside;
    for_each_expr(loop->body, [&](const Expr& part) { inside.push_back(&part); });
    add(*loop->items, std::move(inside));
  }

  /// `sum(wound(unit, damage) for damage in pool(4, d3))`.
  void expr(const Expr& one) {
    const Call* sum = as_call(one, Builtin::sum);
    const auto* each = sum != nullptr ? sum->argument(0)->as<Comprehension>() : nullptr;
    if (each == nullptr) return;
    std::vector<const Expr*> inside;
    const auto gather = [&](const Expr& part) { inside.push_back(&part); };
    for_each_expr(*each->element, gather);
    for (const ExprPtr& condition : each->clauses[0].conditions) for_each_expr(*condition, gather);
    const auto may_act = [&](const Expr* part) {
      return calls_more_than_a_formula(*part, evidence_.program);
    };
    if (std::any_of(inside.begin(), inside.end(), may_act))
      add(*each->clauses[0].items, std::move(inside));
  }

  std::vector<PoolLoop> loops;

 private:
  void add(const Expr& walked, std::vector<const Expr*> inside) {
    const Call* numbered = as_call(walked, Builtin::enumerate);
    const Expr& items = numbered != nullptr ? *numbered->argument(0) : walked;
    const Descent descent = descent_of(items, evidence_);
    if (!descent.is_of_pools || descent.is_sliced || descent.is_sorted || is_lazy(items) ||
        (descent.changes & Changes::arranged) != 0 || meets_another_pool(items, inside))
      return;
    loops.push_back({&items, std::move(inside)});
  }

  /// Dice that are cancelled against other dice are taken from the highest down on purpose. The
  /// others are a pool, or a die of one, that the loop did not throw or take up for itself.
  bool meets_another_pool(const Expr& items, const std::vector<const Expr*>& inside) const {
    const std::set<const Expr*> own(inside.begin(), inside.end());
    return std::any_of(inside.begin(), inside.end(), [&](const Expr* part) {
      if (holder_name(*part).empty() || holder_name(*part) == holder_name(items)) return false;
      const std::vector<GivenValue> origins = evidence_.flow.origins(*part);
      return std::any_of(origins.begin(), origins.end(), [&](const GivenValue& given) {
        return given.value != nullptr && given.value != &items && !own.contains(given.value) &&
               descent_of(*given.value, evidence_).is_of_pools;
      });
    });
  }

  const Evidence& evidence_;
};

}  // namespace

void check_pool_order(const Evidence& evidence) {
  LoopFinder finder(evidence);
  for_each_expr(evidence.program, Reach::in_force, [&](const Expr& one) {
    check_joined(one, evidence);
    check_rerolled(one, evidence);
    finder.expr(one);
  });
  for_each_statement(evidence.program, Reach::in_force,
                     [&](const Statement& one) { finder.statement(one); });
  const std::optional<std::size_t> found = find_order_that_matters(evidence.rulebook, finder.loops);
  if (!found) return;
  const Expr& items = *finder.loops[*found].items;
  if (TypeSet{evidence.types.of(items).items}.only(TypeSet::word | TypeSet::tuple)) {
    throw Mistake(items.at,
                  "a pool is sorted as its die lists the faces, and here the order changes the "
                  "outcome; for the order thrown write rolls(n, die) in place of pool(n, die), or "
                  "to keep the die's order write [:] after this");
  }
  throw Mistake(items.at,
                "a pool is sorted with its highest dice first, and here the order changes the "
                "outcome; for the order thrown write rolls(n, die) in place of pool(n, die), or "
                "for the highest first loop over sorted(..., reverse=True)");
}

}  // namespace killdice::language
