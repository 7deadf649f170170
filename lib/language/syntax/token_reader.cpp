#include "language/syntax/token_reader.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "language/limits.hpp"
#include "language/syntax/mistake.hpp"
#include "language/syntax/slips.hpp"

namespace killdice::language {
namespace {

/// Whether it could be a word of a sentence.
bool is_wordlike(const Token& token) {
  return token.type == TokenType::name || token.type == TokenType::whole ||
         token.type == TokenType::dice ||
         (token.type == TokenType::symbol && is_keyword(token.text));
}

}  // namespace

const Token& TokenReader::next() const {
  const Token& token = tokens_[place_];
  if (token.type == TokenType::mistake) throw Mistake(token.at, token.text);
  return token;
}

const Token& TokenReader::peek(int ahead) const {
  const auto last = static_cast<std::ptrdiff_t>(tokens_.size()) - 1;
  return tokens_[std::clamp<std::ptrdiff_t>(static_cast<std::ptrdiff_t>(place_) + ahead, 0, last)];
}

const Token& TokenReader::take() {
  const Token& token = next();
  if (token.type != TokenType::end) ++place_;
  return token;
}

void TokenReader::expect(std::string_view symbol, std::string_view wanted) {
  if (!accept(symbol)) refuse(wanted);
}

const Token& TokenReader::take_name(std::string_view wanted) {
  if (sees(TokenType::dice) || (sees(TokenType::symbol) && is_keyword(next().text))) {
    throw Mistake(next().at, cannot_be_a_name(next().text));
  }
  if (!sees(TokenType::name)) refuse(wanted);
  return take();
}

const Token& TokenReader::start_of_line() const {
  const auto ends_line = [](const Token& token) {
    return token.type == TokenType::newline || token.type == TokenType::indent ||
           token.type == TokenType::dedent;
  };
  std::size_t start = place_;
  while (start > 0 && !ends_line(tokens_[start - 1])) --start;
  return tokens_[start];
}

const Token* TokenReader::open_bracket() const {
  int closed = 0;
  for (std::size_t place = place_; place-- > 0 && tokens_[place].type != TokenType::newline;) {
    const Token& token = tokens_[place];
    if (token.is(")") || token.is("]") || token.is("}")) ++closed;
    if ((token.is("(") || token.is("[") || token.is("{")) && closed-- == 0) return &token;
  }
  return nullptr;
}

const Token* TokenReader::comment_mark() const {
  std::size_t place = place_;
  while (place > 0 && is_wordlike(tokens_[place])) --place;
  if (place == place_ || tokens_[place].at.line != tokens_[place_].at.line) return nullptr;
  if (tokens_[place].is("//")) return &tokens_[place];
  const bool is_dashes = place > 0 && tokens_[place].is("-") && tokens_[place - 1].is("-");
  return is_dashes ? &tokens_[place - 1] : nullptr;
}

void TokenReader::refuse(std::string_view wanted) const {
  throw explain_slip({start_of_line(), open_bracket(), comment_mark(), peek(-3), peek(-2), peek(-1),
                      next(), peek(1), wanted});
}

Nesting::Nesting(int& depth, Position at) : depth_(depth) {
  if (depth_ > kMostNesting) {
    throw Mistake(at, fmt::format("this is nested more than {} deep; give some of it a name or a "
                                  "function of its own",
                                  kMostNesting));
  }
  ++depth_;
}

}  // namespace killdice::language
