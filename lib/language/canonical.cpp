// The tree as an S-expression.
#include "language/canonical.hpp"

#include <fmt/core.h>

#include "language/sheets/calls.hpp"
#include "language/syntax/overloaded.hpp"
#include "model/digest.hpp"

namespace killdice::language {
namespace {

std::string spelt(const Literal& literal) {
  return std::visit(
      Overloaded{
          [](std::monostate) -> std::string { return "None"; },
          [](double number) { return fmt::format("decimal {}", number); },
          [](const std::string& word) { return fmt::format("word {}:{}", word.size(), word); },
          [](auto other) { return fmt::format("{}", other); },
      },
      literal.value);
}

/// All that sets an expression apart from another with the same children.
std::string head_of(const Expr& expr) {
  return std::visit(
      Overloaded{
          [](const Literal& node) { return spelt(node); },
          [](const DiceLiteral& node) {
            return fmt::format("{}d{}{}", node.count, node.sides,
                               is_tens_and_units(node.sides) ? " by digits" : "");
          },
          [](const Name& node) { return "name " + node.text; },
          [](const Unary& node) -> std::string {
            return node.op == UnaryOp::not_ ? "not" : node.op == UnaryOp::minus ? "-" : "+";
          },
          [](const Binary& node) -> std::string { return symbol_of(node.op); },
          [](const Logical& node) -> std::string { return node.is_and ? "and" : "or"; },
          [](const Compare& node) {
            std::string head = "compare";
            for (const CompareOp op : node.ops) head += fmt::format(",{}", symbol_of(op));
            return head;
          },
          [](const Conditional&) -> std::string { return "choose"; },
          [](const Sequence& node) -> std::string { return node.is_tuple ? "tuple" : "list"; },
          [](const DictLiteral&) -> std::string { return "dict"; },
          [](const Index&) -> std::string { return "index"; },
          [](const Slice& node) {
            return fmt::format("slice {} {}", node.start != nullptr, node.stop != nullptr);
          },
          [](const Field& node) { return "field " + node.name; },
          [](const Call& node) { return (node.is_method ? "method " : "call ") + node.name; },
          [](const Lambda&) -> std::string { return "lambda"; },
          [](const Comprehension& node) {
            std::string head = node.makes == Comprehension::Makes::generator ? "generate"
                               : node.key                                    ? "entries"
                                                                             : "items";
            for (const Clause& clause : node.clauses)
              head += fmt::format(",{}", clause.conditions.size());
            return head;
          },
          [](const Text& node) {
            std::string head = "text";
            for (const Text::Part& part : node.parts) {
              head += fmt::format(" {}:{} {}:{} {}", part.before.size(), part.before,
                                  part.format.size(), part.format, part.quoted);
            }
            return head;
          },
      },
      expr.node);
}

std::string digest_of(const model::Sheet& sheet) {
  model::Digest digest;
  digest.add(sheet.rows());
  for (const std::string& name : sheet.row_names.names()) digest.add(name);
  for (const model::SheetColumn& column : sheet.columns) {
    digest.add(column.field).add(static_cast<std::uint64_t>(column.holds));
    for (const model::Cell& cell : column.cells)
      digest.add(cell.value.index()).add(model::to_text(cell.value));
    for (const std::uint32_t code : column.codes) digest.add(code);
  }
  return digest.text();
}

class CanonicalWriter {
 public:
  explicit CanonicalWriter(const Program& program) : program_(program) {}

  std::string text;

  void block(const Block& statements) {
    text += '{';
    for (const Statement& one : statements) {
      if (one.as<Print>() == nullptr && one.as<Pass>() == nullptr) statement(one);
    }
    text += '}';
  }

 private:
  void expr(const Expr& one) {
    text += '(' + head_of(one);
    if (const auto* call = one.as<Call>()) {
      for (const Argument& argument : call->arguments) {
        if (call->builtin == Builtin::param && argument.keyword == "help") continue;
        // A sheet is known by what is in it, and not by where that was found.
        if (reads_a_sheet(*call) && argument.parameter < 2) continue;
        text += fmt::format(" {}=", argument.keyword);
        expr(*argument.value);
      }
    } else {
      for_each_child(one, [&](const Expr& child) { expr(child); });
    }
    text += ')';
  }

  void statement(const Statement& one) {
    for_each_child(one, [&](const Expr& child) { expr(child); });
    std::visit(Overloaded{
                   [&](const Assign&) { text += '='; },
                   [&](const Declare&) { text += '='; },
                   [&](const Update& node) { text += fmt::format("{}=", symbol_of(node.op)); },
                   [&](const Break&) { text += "break"; },
                   [&](const Continue&) { text += "continue"; },
                   [&](const Return&) { text += "return"; },
                   [&](const Assert&) { text += "assert"; },
                   [&](const While& node) { block("while", node.body); },
                   [&](const For& node) { block("for", node.body); },
                   [&](const Define& node) { function(program_.functions[node.function]); },
                   [&](const If& node) {
                     for (const If::Branch& branch : node.branches) block("if", branch.body);
                     block("else", node.otherwise);
                   },
                   [](const auto&) {},
               },
               one.node);
    text += '\n';
  }

  void block(const char* head, const Block& statements) {
    text += head;
    block(statements);
  }

  void function(const Function& defined) {
    text += "def " + defined.name;
    for (const FunctionParameter& parameter : defined.parameters) {
      text += ' ' + parameter.name;
      if (parameter.default_value) expr(*parameter.default_value);
    }
    block(defined.body);
  }

  const Program& program_;
};

}  // namespace

std::string canonical_form(const Program& program) {
  CanonicalWriter writer(program);
  writer.block(program.top_level);
  for (const SheetInRules& read : program.sheets) writer.text += digest_of(*read.sheet);
  return std::move(writer.text);
}

}  // namespace killdice::language
