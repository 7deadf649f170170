#include "language/expression/read.hpp"

#include <utility>

#include "language/expression/translator.hpp"
#include "language/slips/slips.hpp"
#include "language/syntax/expressions.hpp"
#include "language/syntax/mistake.hpp"
#include "model/errors.hpp"

namespace killdice::language {
namespace {

ExprPtr parse_line(TokenReader tokens) {
  ExprPtr tree = ExpressionParser(tokens).expression();
  if (tokens.sees(TokenType::newline)) return tree;
  throw Mistake(tokens.next().at,
                tokens.sees(",")   ? "a comma cannot stand here; write decimals with a point, and "
                                     "join comparisons with 'and' or 'or'"
                : tokens.sees(":") ? "a colon cannot stand here; only a metric takes a name, once"
                                   : "something is missing before this, such as + or 'and'");
}

}  // namespace

model::Expression read_expression(const model::Kind& kind, std::string_view text, Tokens tokens,
                                  const ExpressionNames& names) {
  try {
    const ExprPtr tree = parse_line(TokenReader(std::move(tokens)));
    if (const auto* lone = tree->as<Name>(); lone != nullptr && !names.find(lone->text)) {
      throw model::InputError(names.unknown(lone->text));
    }
    check_expression_slips(*tree);
    return ExpressionTranslator(kind, text, names).translate(*tree);
  } catch (const Mistake& mistake) {
    throw model::InputError(place_in(text, mistake.at) + mistake.message);
  }
}

}  // namespace killdice::language
