#pragma once

#include <utility>

#include "language/syntax/token_reader.hpp"
#include "language/syntax/tree.hpp"

namespace killdice::language {

/// Gives the expression its height, and throws Mistake if that is too great.
ExprPtr finish_expr(ExprPtr expr);

template <class Node>
ExprPtr make_expr(Position at, Node node) {
  auto expr = std::make_unique<Expr>();
  expr->at = at;
  expr->node = std::move(node);
  return finish_expr(std::move(expr));
}

/// Throws Mistake unless a value can be assigned to it.
void check_target(const Expr& target);

/// Python's expressions, by recursive descent. Operators are in operators.cpp, and the values,
/// brackets and calls that they join in operands.cpp.
class ExpressionParser {
 public:
  explicit ExpressionParser(TokenReader& tokens) : tokens_(tokens) {}

  ExprPtr expression();
  /// One expression, or several with commas between, which make a tuple.
  ExprPtr expressions();
  /// What stands between `for` and `in`, and the `in`.
  ExprPtr loop_target();

 private:
  ExprPtr lambda();
  ExprPtr logical(bool is_and);
  ExprPtr negation();
  ExprPtr comparison();
  ExprPtr sum();
  ExprPtr product();
  ExprPtr factor();
  bool sees_end_of_list() const;

  ExprPtr operand();
  ExprPtr atom();
  ExprPtr words();
  void text_parts(Text& text, std::string& plain);
  ExprPtr bracketed(Position at, bool is_round);
  ExprPtr braced(Position at);
  ExprPtr comprehension(Position at, Comprehension::Makes makes, ExprPtr key, ExprPtr element);
  ExprPtr subscript(ExprPtr object, Position at);
  ExprPtr call(const Token& name, ExprPtr receiver);
  Argument argument();

  TokenReader& tokens_;
  int depth_ = 0;
  /// Directly inside a list, two words side by side have lost their comma. Python would join them.
  bool in_list_ = false;
};

}  // namespace killdice::language
