#include "language/syntax/spelt_out.hpp"

#include <fmt/core.h>

#include "language/syntax/overloaded.hpp"

namespace killdice::language {
namespace {

constexpr std::size_t kLongestSpelling = 120;

/// How tightly an expression holds together, as Python's operators do.
int tightness(const Expr& expr) {
  if (expr.as<Conditional>() != nullptr) return 0;
  if (const auto* logical = expr.as<Logical>()) return logical->is_and ? 2 : 1;
  if (const auto* unary = expr.as<Unary>()) return unary->op == UnaryOp::not_ ? 3 : 7;
  if (expr.as<Compare>() != nullptr) return 4;
  const auto* binary = expr.as<Binary>();
  if (binary == nullptr) return 9;
  return binary->op == BinaryOp::power ? 8 : binary->op <= BinaryOp::subtract ? 5 : 6;
}

std::string spelt_within(const Expr& part, int least) {
  return tightness(part) < least ? "(" + spelt_out(part) + ")" : spelt_out(part);
}

std::string spelt_in_turn(const Exprs& parts, const char* between, int least) {
  std::string text;
  for (const ExprPtr& part : parts) {
    if (text.size() > kLongestSpelling) break;
    text += (text.empty() ? "" : between) + spelt_within(*part, least);
  }
  return text;
}

std::string spelt_call(const Call& call) {
  std::string before;
  std::string given;
  for (const Argument& argument : call.arguments) {
    const auto* several = call.has(trait::gathers) ? argument.value->as<Sequence>() : nullptr;
    if (call.is_method && before.empty()) {
      before = spelt_within(*argument.value, 9) + ".";
    } else {
      given +=
          (given.empty() ? "" : ", ") + argument.keyword + (argument.keyword.empty() ? "" : "=");
      given += several != nullptr && several->is_tuple ? spelt_in_turn(several->items, ", ", 0)
                                                       : spelt_out(*argument.value);
    }
  }
  return fmt::format("{}{}({})", before, call.name, given);
}

std::string spelt_literal(const Literal& literal) {
  return std::visit(Overloaded{[](std::monostate) -> std::string { return "None"; },
                               [](bool flag) -> std::string { return flag ? "True" : "False"; },
                               [](const std::string& word) { return '"' + word + '"'; },
                               [](auto number) { return fmt::format("{}", number); }},
                    literal.value);
}

}  // namespace

std::string spelt_out(const Expr& expr) {
  const int own = tightness(expr);
  const std::string text = std::visit(
      Overloaded{
          [](const Literal& literal) { return spelt_literal(literal); },
          [](const Call& call) { return spelt_call(call); },
          [](const Name& name) { return name.text; },
          [](const DiceLiteral& dice) {
            return fmt::format("{}d{}", dice.count > 1 ? std::to_string(dice.count) : "",
                               dice.sides);
          },
          [&](const Unary& unary) {
            return (unary.op == UnaryOp::not_    ? "not "
                    : unary.op == UnaryOp::minus ? "-"
                                                 : "+") +
                   spelt_within(*unary.operand, own);
          },
          [&](const Binary& binary) {
            return fmt::format("{} {} {}", spelt_within(*binary.left, own), symbol_of(binary.op),
                               spelt_within(*binary.right, own + 1));
          },
          [&](const Logical& logical) {
            return spelt_in_turn(logical.operands, logical.is_and ? " and " : " or ", own + 1);
          },
          [&](const Compare& compare) {
            std::string all = spelt_within(*compare.operands[0], own + 1);
            for (std::size_t i = 0; i < compare.ops.size(); ++i) {
              all += fmt::format(" {} {}", symbol_of(compare.ops[i]),
                                 spelt_within(*compare.operands[i + 1], own + 1));
            }
            return all;
          },
          [](const Conditional& choice) {
            return fmt::format("{} if {} else {}", spelt_within(*choice.then, 1),
                               spelt_within(*choice.condition, 1), spelt_out(*choice.otherwise));
          },
          [](const Sequence& sequence) {
            const std::string items = spelt_in_turn(sequence.items, ", ", 0);
            return sequence.is_tuple ? "(" + items + ")" : "[" + items + "]";
          },
          [](const Index& index) {
            return fmt::format("{}[{}]", spelt_within(*index.object, 9), spelt_out(*index.index));
          },
          [](const Slice& slice) { return spelt_within(*slice.object, 9) + "[...]"; },
          [](const Field& field) { return spelt_within(*field.object, 9) + "." + field.name; },
          [](const Comprehension& made) {
            const std::string inside = spelt_out(*made.element) + " for ...";
            return made.makes == Comprehension::Makes::generator ? inside : "[" + inside + "]";
          },
          [](const DictLiteral&) -> std::string { return "{...}"; },
          [](const Lambda&) -> std::string { return "..."; },
          [](const Text&) -> std::string { return "..."; },
      },
      expr.node);
  return printable(text, kLongestSpelling);
}

}  // namespace killdice::language
