// Tests, `and`, `or` and `x if c else y`.
//
// Narrowing the active lanes takes a pass. So a small expression that changes nothing is evaluated
// for all the lanes that are active, and not just those that come to it. If it goes wrong, which it
// may well do in the others, it is evaluated again for the right ones, and is never tried so again.
#include "vector/batch/library/comparing.hpp"
#include "vector/batch/player/player.hpp"

namespace killdice::vector::batch {
namespace {

constexpr int kLargestUnguarded = 16;

}  // namespace

bool Player::may_speculate(const Expr& expr, int size) {
  const Effects& effects = notes_[expr].effects;
  return !effects.acts && !effects.loops && effects.size <= size &&
         !site_of(expr.number).has_faulted;
}

bool Player::speculate(const Expr& expr, Callback<void()> evaluation) {
  const Machine::Saved entered = m_.save();
  const auto [frame, depth, height, steps, level] =
      std::tuple(frame_, depth_, height_, m_.steps, m_.columns.depth());
  try {
    evaluation();
  } catch (const language::Mistake&) {
    while (m_.columns.depth() > level) m_.leave_level();
    m_.restore(entered);
    std::tie(frame_, depth_, height_, m_.steps) = std::tuple(frame, depth, height, steps);
    site_of(expr.number).has_faulted = true;
    return false;
  }
  m_.speculated_steps += m_.steps - steps;
  m_.steps = steps;
  return true;
}

void Player::guarded(const Column& flags, const Expr& expr, Callback<void()> evaluation) {
  if (flags.is_uniform()) return flags.low() != 0 ? evaluation() : void();
  const bool is_light = may_speculate(expr, kLargestUnguarded) && !notes_[expr].effects.repeats;
  if (!is_light || !speculate(expr, evaluation)) m_.when(flags, evaluation);
}

Column Player::condition(const Expr& expr) {
  if (const auto* chain = expr.as<language::Compare>()) return comparison(expr, *chain);
  const auto* unary = expr.as<language::Unary>();
  if (unary != nullptr && unary->op == language::UnaryOp::not_)
    return m_.columns.negate(condition(*unary->operand));
  const auto* all = expr.as<language::Logical>();
  if (all == nullptr) {
    const Wide value = evaluate(expr);
    return truth_of(m_.blame(expr.at), value);
  }
  // It flags the lanes that are still in doubt.
  Column open = 1;
  for (const language::ExprPtr& operand : all->operands) {
    const auto* negation = operand->as<language::Unary>();
    const bool is_negated = negation != nullptr && negation->op == language::UnaryOp::not_;
    Column holds = 0;
    guarded(open, *operand, [&] { holds = condition(is_negated ? *negation->operand : *operand); });
    open =
        all->is_and != is_negated ? m_.columns.both(open, holds) : m_.columns.unless(open, holds);
    if (open.is(0)) break;
  }
  return all->is_and ? open : m_.columns.negate(open);
}

Column Player::comparison(const Expr& expr, const language::Compare& chain) {
  ++m_.nodes;
  Wide left = evaluate(*chain.operands[0]);
  Column holds = 1;
  for (std::size_t i = 0; i < chain.ops.size() && !holds.is(0); ++i) {
    const CompareOp op = chain.ops[i];
    const Expr& next = *chain.operands[i + 1];
    const bool is_search = (op == CompareOp::in || op == CompareOp::not_in) && is_lazy(next);
    Column link = 0;
    const auto follow = [&] {
      if (is_search) {
        link = comes_up(expr, next, left);
        if (op == CompareOp::not_in) link = m_.columns.negate(link);
        return;
      }
      Wide right = evaluate(next);
      link = compare(m_.blame(expr.at), op, left, right);
      left = std::move(right);
    };
    i == 0 ? follow() : guarded(holds, next, follow);
    holds = m_.columns.both(holds, link);
    if (is_search) break;
  }
  return holds;
}

Wide Player::logical(const language::Logical& logical) {
  Wide value = evaluate(*logical.operands[0]);
  const Expr* last = logical.operands[0].get();
  for (const language::ExprPtr& operand : std::span(logical.operands).subspan(1)) {
    const Column truth = truth_of(m_.blame(last->at), value);
    const Column open = logical.is_and ? truth : m_.columns.negate(truth);
    Wide next;
    guarded(open, *operand, [&] { next = evaluate(*operand); });
    merge_into(m_, open, next, value);
    last = operand.get();
  }
  return value;
}

Wide Player::conditional(const language::Conditional& choice) {
  const Column flags = condition(*choice.condition);
  Wide yes;
  Wide no;
  guarded(flags, *choice.then, [&] { yes = evaluate(*choice.then); });
  const bool is_constant = !notes_[*choice.otherwise].constant.is_unset();
  guarded(is_constant ? 1 : m_.columns.negate(flags), *choice.otherwise,
          [&] { no = evaluate(*choice.otherwise); });
  merge_into(m_, flags, yes, no);
  return no;
}

}  // namespace killdice::vector::batch
