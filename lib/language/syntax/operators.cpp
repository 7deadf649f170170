// Python's operators, from the loosest to the tightest.
#include <fmt/core.h>

#include <algorithm>
#include <initializer_list>
#include <optional>

#include "language/limits.hpp"
#include "language/syntax/expressions.hpp"
#include "language/syntax/mistake.hpp"
#include "language/syntax/slips.hpp"

namespace killdice::language {
namespace {

/// Brackets that are nested to the limit still have something inside and around them.
constexpr int kSpareHeight = 5;

template <class Op>
std::optional<Op> accept_any(TokenReader& tokens, std::initializer_list<Op> ops) {
  for (const Op op : ops) {
    if (tokens.accept(symbol_of(op))) return op;
  }
  return std::nullopt;
}

std::optional<CompareOp> accept_comparison(TokenReader& tokens) {
  if (tokens.accept("is")) return tokens.accept("not") ? CompareOp::is_not : CompareOp::is;
  if (tokens.accept("not")) {
    tokens.expect("in", "'in' (for 'not equal', write != in place of not)");
    return CompareOp::not_in;
  }
  return accept_any(tokens,
                    {CompareOp::equal, CompareOp::not_equal, CompareOp::less, CompareOp::at_most,
                     CompareOp::greater, CompareOp::at_least, CompareOp::in});
}

}  // namespace

ExprPtr finish_expr(ExprPtr expr) {
  int below = 0;
  for_each_child(*expr, [&](const Expr& child) { below = std::max(below, child.height); });
  const auto* comprehension = expr->as<Comprehension>();
  expr->height =
      below + (comprehension != nullptr ? static_cast<int>(comprehension->clauses.size()) : 1);
  if (expr->height <= kMostNesting + kSpareHeight) return expr;
  throw Mistake(
      expr->at,
      fmt::format("this is nested more than {} deep; work it out in several lines", kMostNesting));
}

void check_target(const Expr& target) {
  if (const auto* sequence = target.as<Sequence>()) {
    for (const ExprPtr& item : sequence->items) check_target(*item);
    return;
  }
  if (target.as<Name>() != nullptr || target.as<Index>() != nullptr ||
      target.as<Field>() != nullptr)
    return;
  if (const auto* dice = target.as<DiceLiteral>()) {
    const std::string count = dice->count > 1 ? std::to_string(dice->count) : "";
    throw Mistake(target.at, cannot_be_a_name(fmt::format("{}d{}", count, dice->sides)));
  }
  if (target.as<Slice>() != nullptr) {
    throw Mistake(target.at,
                  "a slice cannot be assigned to; build a new list, as in p = new + p[2:]");
  }
  const auto* binary = target.as<Binary>();
  if (binary != nullptr && binary->op == BinaryOp::subtract) {
    throw Mistake(target.at,
                  "a name cannot have a hyphen in it; write an underscore, as in hit_on");
  }
  throw Mistake(
      target.at,
      "this cannot be given a value; put a name on the left of =, or write == to compare");
}

bool ExpressionParser::sees_end_of_list() const {
  return tokens_.sees(TokenType::newline) || tokens_.sees(TokenType::text_format) ||
         tokens_.sees("=") || tokens_.sees(":") || tokens_.sees(";") || tokens_.sees("]");
}

ExprPtr ExpressionParser::expressions() {
  const Position at = tokens_.next().at;
  ExprPtr first = expression();
  if (!tokens_.sees(",")) return first;
  Sequence tuple{true, {}};
  tuple.items.push_back(std::move(first));
  while (tokens_.accept(",") && !sees_end_of_list()) tuple.items.push_back(expression());
  return make_expr(at, std::move(tuple));
}

ExprPtr ExpressionParser::loop_target() {
  const Position at = tokens_.next().at;
  const Nesting nesting(depth_, at);
  ExprPtr target = operand();
  if (tokens_.sees(",")) {
    Sequence tuple{true, {}};
    tuple.items.push_back(std::move(target));
    while (tokens_.accept(",") && !tokens_.sees("in")) tuple.items.push_back(operand());
    target = make_expr(at, std::move(tuple));
  }
  if (!tokens_.accept("in")) {
    throw Mistake(tokens_.next().at,
                  "'in' is needed here; write 'for unit in units', or "
                  "'for turn in range(1, 7)' for turns 1 to 6");
  }
  check_target(*target);
  return target;
}

ExprPtr ExpressionParser::expression() {
  const Nesting nesting(depth_, tokens_.next().at);
  if (tokens_.sees("lambda")) return lambda();
  ExprPtr value = logical(false);
  if (!tokens_.sees("if")) return value;
  const Position at = tokens_.take().at;
  ExprPtr condition = logical(false);
  tokens_.expect("else", "'else', with the value for when the test fails,");
  return make_expr(at, Conditional{std::move(condition), std::move(value), expression()});
}

ExprPtr ExpressionParser::lambda() {
  const Position at = tokens_.take().at;
  constexpr std::string_view kShape =
      "a lambda takes one name and a colon, as in key=lambda unit: unit.men";
  if (tokens_.sees(":")) throw Mistake(at, std::string(kShape));
  const Token& name = tokens_.take_name("a name for the item");
  if (!tokens_.accept(":")) throw Mistake(tokens_.next().at, std::string(kShape));
  return make_expr(at, Lambda{make_expr(name.at, Name{name.text}), expression()});
}

ExprPtr ExpressionParser::logical(bool is_and) {
  const char* word = is_and ? "and" : "or";
  const auto part = [&] { return is_and ? negation() : logical(true); };
  ExprPtr first = part();
  if (!tokens_.sees(word)) return first;
  const Position at = tokens_.next().at;
  Logical joined{is_and, {}};
  joined.operands.push_back(std::move(first));
  while (tokens_.accept(word)) joined.operands.push_back(part());
  return make_expr(at, std::move(joined));
}

ExprPtr ExpressionParser::negation() {
  if (!tokens_.sees("not")) return comparison();
  const Position at = tokens_.take().at;
  const Nesting nesting(depth_, at);
  return make_expr(at, Unary{UnaryOp::not_, negation()});
}

ExprPtr ExpressionParser::comparison() {
  ExprPtr first = sum();
  const Position at = tokens_.next().at;
  std::optional<CompareOp> op = accept_comparison(tokens_);
  if (!op) return first;
  Compare chain;
  chain.operands.push_back(std::move(first));
  for (; op; op = accept_comparison(tokens_)) {
    chain.ops.push_back(*op);
    chain.operands.push_back(sum());
  }
  return make_expr(at, std::move(chain));
}

ExprPtr ExpressionParser::sum() {
  ExprPtr left = product();
  while (const auto op = accept_any(tokens_, {BinaryOp::add, BinaryOp::subtract})) {
    const Position at = tokens_.peek(-1).at;
    left = make_expr(at, Binary{*op, std::move(left), product()});
  }
  return left;
}

ExprPtr ExpressionParser::product() {
  ExprPtr left = factor();
  while (const auto op = accept_any(tokens_, {BinaryOp::multiply, BinaryOp::divide,
                                              BinaryOp::floor_divide, BinaryOp::modulo})) {
    const Position at = tokens_.peek(-1).at;
    left = make_expr(at, Binary{*op, std::move(left), factor()});
  }
  return left;
}

ExprPtr ExpressionParser::factor() {
  if (tokens_.sees("-") || tokens_.sees("+")) {
    const Token& sign = tokens_.take();
    const Nesting nesting(depth_, sign.at);
    return make_expr(sign.at, Unary{sign.is("-") ? UnaryOp::minus : UnaryOp::plus, factor()});
  }
  ExprPtr base = operand();
  if (!tokens_.sees("**")) return base;
  const Position at = tokens_.take().at;
  const Nesting nesting(depth_, at);
  return make_expr(at, Binary{BinaryOp::power, std::move(base), factor()});
}

}  // namespace killdice::language
