#pragma once

#include <string>
#include <string_view>
#include <utility>

#include "language/syntax/token.hpp"

namespace killdice::language {

/// The parser's place among the tokens. It throws Mistake.
class TokenReader {
 public:
  explicit TokenReader(Tokens tokens) : tokens_(std::move(tokens)) {}

  const Token& next() const;
  /// The token so many places on from the next, or back if that is negative.
  const Token& peek(int ahead) const;
  const Token& take();

  bool sees(std::string_view symbol) const { return next().is(symbol); }
  bool sees(TokenType type) const { return next().type == type; }
  /// Takes the next token if it is this one.
  template <class Wanted>
  bool accept(Wanted wanted) {
    const bool seen = sees(wanted);
    if (seen) take();
    return seen;
  }
  void expect(std::string_view symbol, std::string_view wanted);
  /// Takes a name that is being given to something. `wanted` is "a name for the function".
  const Token& take_name(std::string_view wanted);

  /// Tells what the writer most likely meant by the next token, or else that `wanted` is missing.
  [[noreturn]] void refuse(std::string_view wanted) const;

 private:
  /// The first token of the statement that is being read, and its innermost open bracket, or null.
  const Token& start_of_line() const;
  const Token* open_bracket() const;
  /// See Slip.
  const Token* comment_mark() const;

  Tokens tokens_;
  std::size_t place_ = 0;
};

/// Counts one level of nesting for as long as it lives, and refuses too many.
class Nesting {
 public:
  Nesting(int& depth, Position at);
  Nesting(const Nesting&) = delete;
  Nesting& operator=(const Nesting&) = delete;
  ~Nesting() { --depth_; }

 private:
  int& depth_;
};

}  // namespace killdice::language
