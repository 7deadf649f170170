#include "language/expression/read.hpp"

#include <fmt/core.h>

#include <memory>
#include <utility>

#include "language/expression/slips.hpp"
#include "language/expression/translator.hpp"
#include "language/syntax/expressions.hpp"
#include "language/syntax/mistake.hpp"
#include "model/errors.hpp"

namespace killdice::language {
namespace {

ExprPtr parse_line(const std::string& text) {
  TokenReader tokens(tokenize(text, 0));
  ExprPtr tree = ExpressionParser(tokens).expression();
  if (tokens.sees(TokenType::newline)) return tree;
  throw Mistake(tokens.next().at,
                tokens.sees(",") ? "a comma cannot stand here; write decimals with a point, and "
                                   "join comparisons with 'and' or 'or'"
                                 : "something is missing before this, such as + or 'and'");
}

}  // namespace

model::Expression read_expression(const model::Kind& kind, const std::string& text,
                                  const ExpressionNames& names) {
  try {
    const ExprPtr tree = parse_line(text);
    check_expression_slips(*tree);
    return ExpressionTranslator(kind, text, names).translate(*tree);
  } catch (const Mistake& mistake) {
    throw model::InputError(place_in(text, mistake.at) + mistake.message);
  }
}

}  // namespace killdice::language
