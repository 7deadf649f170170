// Common calls that take fewer passes as a whole than part by part.
#include "vector/batch/library/comparing.hpp"
#include "vector/batch/library/numbers.hpp"
#include "vector/batch/player/player.hpp"

namespace killdice::vector::batch {
namespace {

const language::Binary* as_operation(const Expr& expr, BinaryOp op) {
  const auto* binary = expr.as<language::Binary>();
  return binary != nullptr && binary->op == op ? binary : nullptr;
}

/// The `a - b` of `(a - b) ** 2`, or null.
const language::Binary* squared_difference(const Expr& expr, const Notes& notes) {
  const language::Binary* const power = as_operation(expr, BinaryOp::power);
  const bool squares =
      power != nullptr && notes[*power->right].constant.identity() == Value::of_whole(2).identity();
  return squares ? as_operation(*power->left, BinaryOp::subtract) : nullptr;
}

}  // namespace

/// `min(a, b)` and `max(a, b)`.
Wide Player::of_two(const Expr& expr, const Call& call) {
  const auto* pair = call.arguments[0].value->as<language::Sequence>();
  if (call.arguments.size() > 1 || pair == nullptr || pair->items.size() != 2) return {};
  const Wide a = evaluate(*pair->items[0]);
  const Wide b = evaluate(*pair->items[1]);
  const bool greatest = call.builtin == language::Builtin::max;
  if (a.is_number() && a.identity() == b.identity()) {
    return a.with(m_.columns.operate(greatest ? Operation::maximum : Operation::minimum, a.number(),
                                     b.number()));
  }
  m_.blame(expr.at);
  return merged(m_, greatest ? comes_before(m_, a, b) : comes_before(m_, b, a), b, a);
}

/// `abs(a - b)`.
Wide Player::of_difference(const Expr& expr) {
  const language::Binary* const difference = as_operation(expr, BinaryOp::subtract);
  if (difference == nullptr) return {};
  const Wide a = evaluate(*difference->left);
  const Wide b = evaluate(*difference->right);
  if (Wide size = distance(m_.blame(expr.at), a, b); !size.is_unset()) return size;
  return absolute(m_, calculate(m_, BinaryOp::subtract, a, b));
}

/// `sqrt((a - b) ** 2 + (c - d) ** 2)`.
Wide Player::of_squares(const Expr& expr, const Expr& sum) {
  const language::Binary* const both = as_operation(sum, BinaryOp::add);
  const language::Binary* const across = both ? squared_difference(*both->left, notes_) : nullptr;
  const language::Binary* const along = across ? squared_difference(*both->right, notes_) : nullptr;
  if (along == nullptr) return {};
  const std::array<Wide, 4> abcd = {evaluate(*across->left), evaluate(*across->right),
                                    evaluate(*along->left), evaluate(*along->right)};
  if (Wide whole = distance(m_.blame(expr.at), abcd); !whole.is_unset()) return whole;
  const auto square = [&](const Expr& power, const Wide& a, const Wide& b) {
    const Wide difference = calculate(m_.blame(power.at), BinaryOp::subtract, a, b);
    return calculate(m_, BinaryOp::power, difference, Wide::whole(2));
  };
  const Wide first = square(*both->left, abcd[0], abcd[1]);
  const Wide second = square(*both->right, abcd[2], abcd[3]);
  return square_root(m_, calculate(m_.blame(sum.at), BinaryOp::add, first, second));
}

/// A pool that is only counted or added up.
Wide Player::of_pool(const Expr& expr, const Call& call) {
  const Expr& first = *call.arguments[0].value;
  const Call* const pool = first.as<Call>();
  const bool counts = call.builtin != language::Builtin::sum;
  if (pool == nullptr || pool->signature().gives != language::Gives::faces ||
      (!counts && call.arguments.size() > 1))
    return {};
  std::array<Wide, 2> given;
  for (const language::Argument& argument : pool->arguments)
    given[argument.parameter] = evaluate(*argument.value);
  const Handful dice = handful_of(m_.blame(first.at), given[0], given[1]);
  const Wide need = counts ? evaluate(*call.argument(1)) : Wide();
  m_.blame(expr.at);
  Wide answer = counts ? thrower_.count(dice, test_of(call.builtin), need) : thrower_.total(dice);
  if (!answer.is_unset()) return answer;
  const Wide faces = thrower_.pool(dice, false);
  if (counts) return count(faces, call.builtin, need);
  Arguments arguments = {.expr = expr, .call = call, .items = source_of(first, faces)};
  return sum(arguments);
}

Wide Player::shortcut(const Expr& expr, const Call& call) {
  using language::Builtin;
  const Builtin builtin = call.builtin;
  const Expr& first = *call.arguments[0].value;
  if (builtin == Builtin::min || builtin == Builtin::max) return of_two(expr, call);
  if (builtin == Builtin::abs) return of_difference(first);
  if (builtin == Builtin::sqrt) return of_squares(expr, first);
  const bool reduces = builtin == Builtin::sum || builtin == Builtin::count ||
                       builtin == Builtin::at_least || builtin == Builtin::at_most;
  return reduces ? of_pool(expr, call) : Wide();
}

}  // namespace killdice::vector::batch
