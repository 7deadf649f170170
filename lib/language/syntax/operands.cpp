// What operators join: literals, names, brackets, calls, indexes and fields.
#include <utility>

#include "language/syntax/expressions.hpp"
#include "language/syntax/format.hpp"
#include "language/syntax/mistake.hpp"
#include "language/syntax/notations.hpp"
#include "language/syntax/slips.hpp"

namespace killdice::language {

ExprPtr ExpressionParser::operand() {
  const bool is_call = tokens_.sees(TokenType::name) && tokens_.peek(1).is("(");
  ExprPtr value = is_call ? call(tokens_.take(), nullptr) : atom();
  while (true) {
    const Position at = tokens_.next().at;
    if (tokens_.accept("[")) {
      value = subscript(std::move(value), at);
    } else if (tokens_.accept(".")) {
      // A sheet's column may well be headed Def, Class or D6.
      const bool is_reserved = tokens_.sees(TokenType::dice) ||
                               (tokens_.sees(TokenType::symbol) && is_keyword(tokens_.next().text));
      const bool is_joined = tokens_.next().at.column == tokens_.peek(-1).at.column + 1;
      const Token& name =
          is_reserved && is_joined ? tokens_.take() : tokens_.take_name("a field's name");
      value = tokens_.sees("(") ? call(name, std::move(value))
                                : make_expr(name.at, Field{std::move(value), name.text});
    } else if (tokens_.sees("(") && at.line == tokens_.peek(-1).at.line) {
      throw Mistake(at,
                    "only a function's name can come before a bracket; put a * between to "
                    "multiply, or a comma to separate");
    } else {
      return value;
    }
  }
}

ExprPtr ExpressionParser::atom() {
  const Token& token = tokens_.next();
  const auto leaf = [&](auto node) { return make_expr(tokens_.take().at, std::move(node)); };
  switch (token.type) {
    case TokenType::name:
      return leaf(Name{token.text});
    case TokenType::whole:
      return leaf(Literal{static_cast<int>(token.number)});
    case TokenType::decimal:
      return leaf(Literal{token.number});
    case TokenType::dice:
      return leaf(DiceLiteral{token.dice, static_cast<int>(token.number)});
    case TokenType::word:
    case TokenType::text_start:
      return words();
    default:
      break;
  }
  if (token.is("True") || token.is("False")) return leaf(Literal{token.is("True")});
  if (token.is("None")) return leaf(Literal{});
  if (!token.is("(") && !token.is("[") && !token.is("{")) tokens_.refuse(kWantsValue);
  tokens_.take();
  const bool was_in_list = std::exchange(in_list_, token.is("["));
  ExprPtr value = token.is("{") ? braced(token.at) : bracketed(token.at, token.is("("));
  in_list_ = was_in_list;
  return value;
}

ExprPtr ExpressionParser::words() {
  const Position at = tokens_.next().at;
  const bool after_in = tokens_.peek(-1).is("(") && tokens_.peek(-2).is("in");
  Text text;
  std::string plain;
  bool is_text = false;
  for (int pieces = 0; tokens_.sees(TokenType::word) || tokens_.sees(TokenType::text_start);
       ++pieces) {
    if (pieces > 0 && (in_list_ || after_in)) {
      throw Mistake(tokens_.next().at, "a comma is missing between these two words");
    }
    if (tokens_.accept(TokenType::text_start)) {
      is_text = true;
      text_parts(text, plain);
    } else {
      plain += tokens_.take().text;
    }
  }
  if (!is_text) return make_expr(at, Literal{std::move(plain)});
  text.parts.push_back({std::move(plain), nullptr, ""});
  return make_expr(at, std::move(text));
}

void ExpressionParser::text_parts(Text& text, std::string& plain) {
  while (!tokens_.sees(TokenType::text_end)) {
    plain += tokens_.take().text;
    Text::Part part{std::exchange(plain, {}), expressions(), ""};
    if (!tokens_.sees(TokenType::text_format)) tokens_.refuse("a }");
    const Token& token = tokens_.take();
    std::string_view format = token.text;
    part.quoted = format.starts_with("!r");
    if (part.quoted || format.starts_with("!s")) format.remove_prefix(2);
    if (!format.empty() && (format[0] != ':' || !parse_format(format.substr(1)))) {
      throw Mistake(token.at,
                    "this is not a way to show a value; write {x}, {x:3} for a width, "
                    "{x:.1f} for decimal places, or {x:.0%} for a percentage");
    }
    part.format = format.substr(format.empty() ? 0 : 1);
    text.parts.push_back(std::move(part));
  }
  plain += tokens_.take().text;
}

ExprPtr ExpressionParser::bracketed(Position at, bool is_round) {
  const char* closing = is_round ? ")" : "]";
  const char* wanted = is_round ? "a comma or a )" : "a comma or a ]";
  Sequence sequence{is_round, {}};
  while (!tokens_.accept(closing)) {
    ExprPtr item = expression();
    if (sequence.items.empty() && tokens_.sees("for")) {
      using Makes = Comprehension::Makes;
      item = comprehension(at, is_round ? Makes::generator : Makes::list, nullptr, std::move(item));
      tokens_.expect(closing, is_round ? "a )" : "a ]");
      return item;
    }
    if (is_round && sequence.items.empty() && tokens_.accept(")")) return item;
    sequence.items.push_back(std::move(item));
    if (!tokens_.sees(closing)) tokens_.expect(",", wanted);
    in_list_ = true;
  }
  return make_expr(at, std::move(sequence));
}

ExprPtr ExpressionParser::braced(Position at) {
  in_list_ = true;
  DictLiteral dict;
  while (!tokens_.accept("}")) {
    ExprPtr key = expression();
    if (dict.keys.empty() && (tokens_.sees(",") || tokens_.sees("}") || tokens_.sees("for"))) {
      throw Mistake(at, "sets are not part of the language; write a list, in square brackets");
    }
    tokens_.expect(":", "a colon and this key's value");
    ExprPtr value = expression();
    if (dict.keys.empty() && tokens_.sees("for")) {
      value = comprehension(at, Comprehension::Makes::dict, std::move(key), std::move(value));
      tokens_.expect("}", "a }");
      return value;
    }
    dict.keys.push_back(std::move(key));
    dict.values.push_back(std::move(value));
    if (!tokens_.sees("}")) tokens_.expect(",", "a comma or a }");
  }
  return make_expr(at, std::move(dict));
}

ExprPtr ExpressionParser::comprehension(Position at, Comprehension::Makes makes, ExprPtr key,
                                        ExprPtr element) {
  const Nesting nesting(depth_, at);
  Comprehension made{makes, std::move(key), std::move(element), {}};
  while (tokens_.accept("for")) {
    Clause clause{loop_target(), logical(false), {}};
    while (tokens_.accept("if")) clause.conditions.push_back(logical(false));
    made.clauses.push_back(std::move(clause));
  }
  if (tokens_.sees("else")) {
    throw Mistake(tokens_.next().at,
                  "an if after the for only leaves items out; to choose between "
                  "values, write [a if test else b for x in items]");
  }
  return make_expr(at, std::move(made));
}

ExprPtr ExpressionParser::subscript(ExprPtr object, Position at) {
  const auto bound = [&] {
    return tokens_.sees(":") || tokens_.sees("]") ? nullptr : expression();
  };
  ExprPtr start = tokens_.sees(":") ? nullptr : expressions();
  if (!tokens_.accept(":")) {
    tokens_.expect("]", "a ]");
    return make_expr(at, Index{std::move(object), std::move(start)});
  }
  Slice slice{std::move(object), std::move(start), bound(), nullptr};
  if (tokens_.accept(":")) slice.step = bound();
  tokens_.expect("]", "a ]");
  return make_expr(at, std::move(slice));
}

ExprPtr ExpressionParser::call(const Token& name, ExprPtr receiver) {
  Call made{name.text, receiver != nullptr, {}};
  if (receiver) made.arguments.push_back({"", receiver->at, std::move(receiver)});
  tokens_.take();
  const bool was_in_list = std::exchange(in_list_, false);
  bool after_keyword = false;
  while (!tokens_.accept(")")) {
    const Argument& given = made.arguments.emplace_back(argument());
    if (after_keyword && given.keyword.empty()) {
      throw Mistake(given.at,
                    "this value has no name, but one before it has; write name=value, or "
                    "move it to the front");
    }
    after_keyword = !given.keyword.empty();
    if (tokens_.sees(":")) {
      throw Mistake(tokens_.next().at,
                    "a value is named with =, as in men=8; or a ) is missing before this colon");
    }
    if (!tokens_.sees(")")) tokens_.expect(",", "a comma or a )");
  }
  in_list_ = was_in_list;
  if (name.text == "roll" && made.arguments.size() == 1) {
    const Expr& thrown = *made.arguments[0].value;
    if (const auto message = comparison_in_roll(thrown)) throw Mistake(thrown.at, *message);
  }
  return make_expr(name.at, std::move(made));
}

Argument ExpressionParser::argument() {
  Argument given{"", tokens_.next().at, nullptr};
  if ((tokens_.sees(TokenType::name) || tokens_.sees(TokenType::dice)) && tokens_.peek(1).is("=")) {
    given.keyword = tokens_.take_name("a name").text;
    tokens_.take();
  }
  given.value = expression();
  if (tokens_.sees("for")) {
    given.value =
        comprehension(given.at, Comprehension::Makes::generator, nullptr, std::move(given.value));
    if (tokens_.sees(",")) {
      throw Mistake(given.at,
                    "with another value after it, this 'for' needs round brackets of its "
                    "own, as in max((u.men for u in army), default=0)");
    }
  }
  return given;
}

}  // namespace killdice::language
