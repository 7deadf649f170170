#include "language/slips/changes.hpp"

#include "language/checks/walks.hpp"

namespace killdice::language {
namespace {

constexpr int kBitsInLevel = 3;
constexpr int kLevels = 4;
constexpr unsigned kOwnBits = (1U << kBitsInLevel) - 1;
constexpr unsigned kAllBits = (1U << (kBitsInLevel * kLevels)) - 1;

/// The same changes, as seen from the list that the thing is so many levels inside.
unsigned from_outside(unsigned bits, int levels = 1) {
  return levels < kLevels ? bits << (kBitsInLevel * levels) : 0;
}

}  // namespace

bool may_change_things(const Call& call) {
  return call.builtin == Builtin::none || call.has(trait::changes_list) || call.has(trait::logs);
}

Changes::Changes(const Program& program, const InferredTypes& types, const DataFlow& flow) {
  for_each_statement(program, Reach::all, [&](const Statement& statement) {
    if (const auto* assign = statement.as<Assign>()) {
      for (const ExprPtr& target : assign->targets) mark_set(*target);
    }
    if (const auto* update = statement.as<Update>()) {
      mark_set(*update->target);
      if (types.of(*update->value).only(TypeSet::list)) mark(update->target.get(), grown);
    }
  });
  for_each_expr(program, Reach::all, [&](const Expr& expr) {
    const auto* call = expr.as<Call>();
    if (call == nullptr || !call->has(trait::changes_list)) return;
    mark(call->argument(0), call->has(trait::only_arranges) ? arranged : edited);
  });
  while (!pending_.empty()) {
    const Expr* expr = pending_.back();
    pending_.pop_back();
    spread(*expr, marks_[expr], flow);
  }
}

unsigned Changes::of(const Expr& expr) const {
  const auto found = marks_.find(&expr);
  return found != marks_.end() ? found->second & kOwnBits : 0;
}

void Changes::mark(const Expr* expr, unsigned bits) {
  bits &= kAllBits;
  if (expr == nullptr || bits == 0 || (marks_[expr] & bits) == bits) return;
  marks_[expr] |= bits;
  pending_.push_back(expr);
}

void Changes::mark_set(const Expr& target) {
  if (const auto* field = target.as<Field>()) mark(field->object.get(), edited);
  if (const auto* index = target.as<Index>()) mark(index->object.get(), edited);
  if (target.as<Sequence>() != nullptr)
    for_each_child(target, [&](const Expr& item) { mark_set(item); });
}

void Changes::spread(const Expr& expr, unsigned bits, const DataFlow& flow) {
  const auto children = [&](unsigned theirs) {
    for_each_child(expr, [&](const Expr& child) { mark(&child, theirs); });
  };
  // A copy is a new thing with the same items.
  const unsigned of_copy = bits & ~kOwnBits;
  for (const GivenValue& given : flow.sources(expr)) {
    if (given.update() != nullptr) mark(given.target, bits);
    mark(given.value, given.update() != nullptr ? of_copy : from_outside(bits, given.depth));
  }
  if (expr.as<Conditional>() != nullptr || expr.as<Logical>() != nullptr) children(bits);
  if (expr.as<Binary>() != nullptr || expr.as<Slice>() != nullptr) children(of_copy);
  if (expr.as<Sequence>() != nullptr || expr.as<DictLiteral>() != nullptr)
    children(bits >> kBitsInLevel);
  if (const auto* each = expr.as<Comprehension>()) mark(each->element.get(), bits >> kBitsInLevel);
  if (const auto* index = expr.as<Index>()) mark(index->object.get(), from_outside(bits));
  const auto* call = expr.as<Call>();
  if (call == nullptr) return;
  if (call->has(trait::picks_item))
    mark(call->argument(std::max(call->signature().parameter_for(use::picked), 0)),
         from_outside(bits));
  if (call->has(trait::shares_items)) mark(call->argument(0), of_copy);
}

}  // namespace killdice::language
