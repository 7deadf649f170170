// Python's statements, by recursive descent.
#include "language/syntax/parser.hpp"

#include <fmt/core.h>

#include <utility>

#include "language/limits.hpp"
#include "language/syntax/expressions.hpp"
#include "language/syntax/mistake.hpp"
#include "language/syntax/slips.hpp"

namespace killdice::language {
namespace {

constexpr BinaryOp kUpdates[] = {BinaryOp::add,    BinaryOp::subtract,     BinaryOp::multiply,
                                 BinaryOp::divide, BinaryOp::floor_divide, BinaryOp::modulo,
                                 BinaryOp::power};

const Call* call_of(const Expr& expr, std::string_view name) {
  const auto* call = expr.as<Call>();
  return call != nullptr && !call->is_method && call->name == name ? call : nullptr;
}

class StatementParser {
 public:
  StatementParser(Program& program, int file, const Include& include)
      : program_(program), include_(include), tokens_(tokenize(program.sources[file].text, file)) {}

  std::string parse() {
    const bool has_docstring =
        tokens_.sees(TokenType::word) && tokens_.peek(1).type == TokenType::newline;
    std::string docstring = has_docstring ? tokens_.next().text : "";
    while (!tokens_.sees(TokenType::end)) statement(program_.top_level);
    return docstring;
  }

 private:
  void statement(Block& block) {
    const Position at = tokens_.next().at;
    if (tokens_.peek(1).is("=") && is_keyword(tokens_.next().text) &&
        tokens_.sees(TokenType::symbol)) {
      throw Mistake(at, cannot_be_a_name(tokens_.next().text));
    }
    if (tokens_.accept("if")) {
      block.push_back({at, choice()});
    } else if (tokens_.accept("while")) {
      block.push_back({at, While{values_.expression(), loop_body()}});
    } else if (tokens_.accept("for")) {
      block.push_back({at, For{values_.loop_target(), values_.expressions(), loop_body()}});
    } else if (tokens_.accept("def")) {
      block.push_back({at, definition(at)});
    } else {
      simple_line(block);
    }
  }

  Block body() {
    const Position colon = tokens_.next().at;
    tokens_.expect(":", kWantsColon);
    const Nesting nesting(depth_, colon);
    Block block;
    if (!tokens_.accept(TokenType::newline)) {
      simple_line(block);
      return block;
    }
    if (!tokens_.accept(TokenType::indent)) {
      throw Mistake(colon, "nothing follows this colon; add the indented lines that belong to it");
    }
    while (!tokens_.accept(TokenType::dedent)) statement(block);
    return block;
  }

  Block loop_body() {
    ++loops_;
    Block block = body();
    --loops_;
    if (tokens_.sees("else")) {
      throw Mistake(tokens_.next().at,
                    "this else lines up with a loop, which cannot have one; "
                    "indent it to line up with its if");
    }
    return block;
  }

  If choice() {
    If made;
    do {
      made.branches.push_back({values_.expression(), body()});
    } while (tokens_.accept("elif"));
    if (tokens_.accept("else")) made.otherwise = body();
    return made;
  }

  Define definition(Position at) {
    if (depth_ > 0) {
      throw Mistake(at, "a def cannot be inside anything else; move it to the left margin");
    }
    const Token& name = tokens_.take_name("a name for the function");
    Function function{name.text, name.at, {}, {}};
    if (!tokens_.accept("(")) {
      throw Mistake(tokens_.next().at,
                    fmt::format("a function's name is one word with round brackets after "
                                "it, as in def {}():",
                                name.text));
    }
    while (!tokens_.accept(")")) {
      add_parameter(function);
      if (!tokens_.sees(")")) tokens_.expect(",", "a comma or a )");
    }
    if (tokens_.sees("->"))
      throw Mistake(tokens_.next().at, "annotations are not part of the language; take this out");
    in_function_ = true;
    function.body = body();
    in_function_ = false;
    function.first_line = at.line;
    function.last_line = last_line_read();
    program_.functions.push_back(std::move(function));
    return {static_cast<int>(program_.functions.size()) - 1};
  }

  /// Just after a block. A line's end stands at its last word, whatever comments follow.
  int last_line_read() const {
    int back = -1;
    while (tokens_.peek(back).type == TokenType::dedent) --back;
    return tokens_.peek(back).at.line;
  }

  void add_parameter(Function& function) {
    if (function.parameters.size() == kMostFunctionParameters) {
      throw Mistake(tokens_.next().at,
                    fmt::format("a function may take {} values; pass a list or a record",
                                kMostFunctionParameters));
    }
    if (tokens_.sees("*") || tokens_.sees("**")) {
      throw Mistake(tokens_.next().at, "unpacking with * is not part of the language; pass a list");
    }
    const Token& name = tokens_.take_name("a name for a value that the function takes");
    if (tokens_.sees(":") && tokens_.peek(1).type == TokenType::name &&
        tokens_.peek(1).at.line == name.at.line) {
      throw Mistake(tokens_.next().at, "annotations are not part of the language; take this out");
    }
    ExprPtr default_value = tokens_.accept("=") ? values_.expression() : nullptr;
    if (!default_value && !function.parameters.empty() &&
        function.parameters.back().default_value) {
      throw Mistake(
          name.at,
          fmt::format("'{}' has no default, so it must come before those that have", name.text));
    }
    function.parameters.push_back({name.text, name.at, std::move(default_value)});
  }

  void simple_line(Block& block) {
    do {
      simple_statement(block);
    } while (tokens_.accept(";") && !tokens_.sees(TokenType::newline));
    if (!tokens_.accept(TokenType::newline)) tokens_.refuse("the end of the line");
  }

  void simple_statement(Block& block) {
    const Token& first = tokens_.next();
    const Position at = first.at;
    if (tokens_.accept("pass")) {
      block.push_back({at, Pass{}});
    } else if (tokens_.accept("break") || tokens_.accept("continue")) {
      if (loops_ == 0) {
        throw Mistake(at, fmt::format("{} belongs inside a for or a while; indent it, or leave a "
                                      "function with return",
                                      first.text));
      }
      block.push_back(first.is("break") ? Statement{at, Break{}} : Statement{at, Continue{}});
    } else if (tokens_.accept("return")) {
      if (!in_function_) {
        throw Mistake(at, "return belongs inside a function; indent it under 'def play():'");
      }
      const bool bare = tokens_.sees(TokenType::newline) || tokens_.sees(";");
      block.push_back({at, Return{bare ? nullptr : values_.expressions()}});
    } else if (tokens_.accept("assert")) {
      block.push_back(
          {at, Assert{values_.expression(), tokens_.accept(",") ? values_.expression() : nullptr}});
    } else {
      assignment_or_value(block, at);
    }
  }

  void assignment_or_value(Block& block, Position at) {
    ExprPtr value = values_.expressions();
    for (const BinaryOp op : kUpdates) {
      if (!tokens_.accept(std::string(symbol_of(op)) + "=")) continue;
      check_target(*value);
      if (value->as<Sequence>() != nullptr) {
        throw Mistake(
            at, fmt::format("{}= changes one thing; give each a line of its own", symbol_of(op)));
      }
      block.push_back({at, Update{op, std::move(value), values_.expressions()}});
      return;
    }
    Exprs targets;
    while (tokens_.accept("=")) {
      check_target(*value);
      targets.push_back(std::exchange(value, values_.expressions()));
    }
    if (targets.empty()) return value_alone(block, at, std::move(value));
    if (depth_ == 0 && targets.size() == 1 && targets[0]->as<Name>() != nullptr &&
        call_of(*value, "param") != nullptr) {
      block.push_back({at, Declare{std::move(targets[0]), std::move(value)}});
    } else {
      block.push_back({at, Assign{std::move(targets), std::move(value)}});
    }
  }

  void value_alone(Block& block, Position at, ExprPtr value) {
    if (word_of(*value) != nullptr) return;  // a docstring
    const Call* include = depth_ == 0 ? call_of(*value, "include") : nullptr;
    if (include != nullptr) {
      const std::string* path =
          include->arguments.size() == 1 ? word_of(*include->arguments[0].value) : nullptr;
      if (path == nullptr)
        throw Mistake(at, "include takes a file's name in quotes, as in include(\"wall.kd\")");
      include_(*path, include->arguments[0].at);
    } else if (call_of(*value, "print") != nullptr) {
      block.push_back({at, Print{std::move(value)}});
    } else {
      block.push_back({at, Evaluate{std::move(value)}});
    }
  }

  Program& program_;
  const Include& include_;
  TokenReader tokens_;
  ExpressionParser values_{tokens_};
  int depth_ = 0;
  int loops_ = 0;
  bool in_function_ = false;
};

}  // namespace

std::string parse_file(Program& program, int file, const Include& include) {
  return StatementParser(program, file, include).parse();
}

}  // namespace killdice::language
