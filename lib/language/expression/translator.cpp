#include "language/expression/translator.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "ir/arithmetic.hpp"
#include "language/compiler/operations.hpp"
#include "language/limits.hpp"
#include "language/syntax/mistake.hpp"
#include "model/digest.hpp"
#include "model/errors.hpp"

namespace killdice::language {
namespace {

using ir::Graph;
using ir::Op;

constexpr std::size_t kMostShownCharacters = 120;
/// Named expressions that each read the last one twice could otherwise fill the memory.
constexpr ir::Id kMostExpressionNodes = 20'000;

}  // namespace

std::string place_in(std::string_view text, Position at) {
  return fmt::format("'{}', column {}: ", printable(text, kMostShownCharacters), at.column);
}

ExpressionTranslator::ExpressionTranslator(const model::Kind& kind, std::string_view text,
                                           const ExpressionNames& names)
    : kind_(kind), text_(text), names_(names), code_(kind) {}

model::Expression ExpressionTranslator::translate(const Expr& tree) && {
  const Number value = number_of(tree, Graph::kTrue);
  if (value.type == Type::decimal) {
    throw model::InputError(fmt::format(
        "'{0}' may be a fraction, and only whole numbers are counted; write round({0}), and "
        "multiply inside the brackets to keep more digits, as in round(100 * a / b)",
        printable(text_, kMostShownCharacters)));
  }
  const Id least = graph_.constant(-kLargestResult);
  const Id most = graph_.constant(kLargestResult);
  fault_if(graph_.either(graph_.less(value.id, least), graph_.less(most, value.id)), Graph::kTrue,
           {}, "a metric must be from -1,000,000 to 1,000,000; divide it with //");
  const Id result = graph_.clamp(value.id, least, most);
  const ir::Interval range = graph_.range(result);

  model::Expression expression{.name = text_,
                               .text = text_,
                               .yes_no = value.type == Type::flag,
                               .metrics = {metrics_.begin(), metrics_.end()},
                               .parameters = {parameters_.begin(), parameters_.end()}};
  if (!expression.yes_no) {
    expression.bounds = {static_cast<int>(range.low), static_cast<int>(range.high)};
  }
  for (const std::string& other : read_) expression.identity += " " + other;
  code_.ssa = std::move(graph_).finish(std::span(&result, 1));
  expression.code = std::make_shared<const ExpressionCode>(std::move(code_));
  return expression;
}

ExpressionTranslator::Operand ExpressionTranslator::operand_of(const Expr& expr, Id guard) {
  if (const auto* name = expr.as<Name>()) return named(name->text, expr.at, guard);
  if (const std::string* word = word_of(expr)) return {.at = expr.at, .spelt = *word};
  return {expr.at, computed(expr, guard)};
}

ExpressionTranslator::Operand ExpressionTranslator::named(const std::string& name, Position at,
                                                          Id guard) {
  const std::optional<Meaning> meaning = names_.find(name);
  if (!meaning) return {.at = at, .spelt = name, .is_bare = true};
  if (meaning->sort == Meaning::Sort::parameter) return parameter(meaning->index, at);
  if (meaning->sort == Meaning::Sort::flag) {
    return {at, Number{graph_.constant(static_cast<double>(meaning->index)), Type::flag}};
  }
  if (meaning->sort == Meaning::Sort::metric) {
    const model::Metric& metric = kind_.metrics[meaning->index];
    const Id id = input(static_cast<int>(meaning->index),
                        {1.0 * metric.bounds.least, 1.0 * metric.bounds.greatest});
    return {at, Number{id, metric.is_yes_no() ? Type::flag : Type::whole}};
  }
  const model::Expression& other = *meaning->expression;
  read_.insert(model::Digest().add(other.identity).text());
  const Id id = inline_code(code_of(other), graph_, guard, [&](const ir::Node& node) {
    return input(node.detail, node.range, node.decimal);
  });
  if (graph_.size() > kMostExpressionNodes) {
    throw Mistake(at,
                  "with the metrics that it names, this is too long; work it out in a rules file");
  }
  return {at, Number{id, other.yes_no ? Type::flag : Type::whole}};
}

ExpressionTranslator::Operand ExpressionTranslator::parameter(std::size_t index, Position at) {
  const model::Parameter& own = kind_.parameter(index);
  Operand operand{at};
  const int number = code_.number_input(index);
  if (own.domain.read && own.domain.type == model::Type::word)
    throw Mistake(at, own.name + " is not a number, so an expression cannot read it");
  switch (own.domain.type) {
    case model::Type::flag:
      operand.number = {input(number, {0, 1}), Type::flag};
      break;
    case model::Type::whole:
      operand.number = {input(number, {-kLargestWhole, kLargestWhole}), Type::whole};
      break;
    case model::Type::decimal:
      operand.number = {input(number, ir::any_number(true), true), Type::decimal};
      break;
    case model::Type::word:
      break;
    default:
      throw Mistake(at, own.name + " is a list, and an expression reads only numbers and words");
  }
  if (!own.domain.words.empty()) {
    operand.parameter = &own;
    operand.word = input(code_.word_input(index),
                         {ExpressionCode::kNoWord, static_cast<double>(code_.words.size())});
  }
  return operand;
}

ir::Id ExpressionTranslator::input(int number, ir::Interval range, bool decimal) {
  if (code_.is_metric(number)) {
    metrics_.insert(number);
  } else {
    parameters_.insert(code_.parameter_of(number));
  }
  const auto [known, is_new] = inputs_.try_emplace(number);
  if (is_new) known->second = graph_.input(number, range, decimal);
  return known->second;
}

ExpressionTranslator::Number ExpressionTranslator::as_number(const Operand& operand, Id guard) {
  if (operand.spelt) {
    throw Mistake(operand.at, operand.is_bare
                                  ? names_.unknown(*operand.spelt)
                                  : "a word can only be compared with a parameter, by == or !=");
  }
  if (!operand.number) {
    throw Mistake(operand.at,
                  fmt::format("{0} is a word, not a number; compare it, as in {0} == \"{1}\"",
                              operand.parameter->name, operand.parameter->domain.words.front()));
  }
  if (operand.parameter != nullptr) {
    fault_if(graph_.less(graph_.constant(ExpressionCode::kNoWord), operand.word), guard, operand.at,
             fmt::format("{0} is a word here, not a number; first test for {0} == \"{1}\"",
                         operand.parameter->name, operand.parameter->domain.words.front()));
  }
  return *operand.number;
}

ir::Id ExpressionTranslator::truth_of(Number number) {
  return graph_.negate(graph_.equal(number.id, Graph::kFalse));
}

ExpressionTranslator::Number ExpressionTranslator::computed(const Expr& expr, Id guard) {
  if (const auto* literal = expr.as<Literal>()) {
    const auto& value = literal->value;
    if (const auto* flag = std::get_if<bool>(&value))
      return {graph_.constant(*flag ? 1 : 0), Type::flag};
    if (const auto* whole = std::get_if<int>(&value)) return {graph_.constant(*whole), Type::whole};
    if (const auto* decimal = std::get_if<double>(&value))
      return {graph_.constant(*decimal), Type::decimal};
  }
  if (const auto* unary = expr.as<Unary>()) {
    const Number value = number_of(*unary->operand, guard);
    if (unary->op == UnaryOp::not_) return {graph_.negate(truth_of(value)), Type::flag};
    const Op op = unary->op == UnaryOp::minus ? Op::subtract : Op::add;
    return checked(graph_.make(op, value.type == Type::decimal, Graph::kFalse, value.id),
                   value.type, expr.at, guard);
  }
  if (const auto* choice = expr.as<Conditional>()) {
    const Id flag = truth_of(number_of(*choice->condition, guard));
    const Number yes = number_of(*choice->then, graph_.both(guard, flag));
    return choose(flag, yes,
                  number_of(*choice->otherwise, graph_.both(guard, graph_.negate(flag))));
  }
  if (const auto* binary = expr.as<Binary>()) return arithmetic(*binary, expr.at, guard);
  if (const auto* chain = expr.as<Logical>()) return logical(*chain, guard);
  if (const auto* chain = expr.as<Compare>()) return {compare(*chain, guard), Type::flag};
  if (const auto* called = expr.as<Call>()) return call(*called, expr.at, guard);
  throw Mistake(expr.at,
                expr.as<DiceLiteral>() != nullptr
                    ? "an expression throws no dice; throw them in a rules file"
                    : "an expression has only names, numbers, arithmetic, comparisons, "
                      "'and', 'or', 'not' and 'x if test else y'; do the rest in a rules file");
}

ExpressionTranslator::Number ExpressionTranslator::arithmetic(const Binary& binary, Position at,
                                                              Id guard) {
  const Op op = compiler::op_of(binary.op);
  const Number a = number_of(*binary.left, guard);
  Number b = number_of(*binary.right, guard);
  if (compiler::divides(binary.op)) {
    fault_if(graph_.equal(b.id, Graph::kFalse), guard, at,
             "this divides by zero; say what it should be then, as in a // b if b else 0");
  }
  if (op == Op::power) {
    if (b.type == Type::decimal) throw Mistake(at, "** needs a whole power; sqrt(...) is a root");
    fault_if(graph_.less(b.id, Graph::kFalse), guard, at, "this power is below 0; divide instead");
    b.id = graph_.maximum(b.id, Graph::kFalse);
  }
  const Type type = op == Op::divide ? Type::decimal : std::max(a.type, b.type);
  return checked(graph_.make(op, type == Type::decimal, a.id, b.id), type, at, guard);
}

ExpressionTranslator::Number ExpressionTranslator::logical(const Logical& chain, Id guard) {
  Number value = number_of(*chain.operands.front(), guard);
  for (const ExprPtr& next : std::span(chain.operands).subspan(1)) {
    const Id goes_on = chain.is_and ? truth_of(value) : graph_.negate(truth_of(value));
    const Number more = number_of(*next, graph_.both(guard, goes_on));
    if (value.type == Type::flag && more.type == Type::flag) {
      value.id = chain.is_and ? graph_.both(value.id, more.id) : graph_.either(value.id, more.id);
    } else {
      value = choose(goes_on, more, value);
    }
  }
  return value;
}

ExpressionTranslator::Number ExpressionTranslator::choose(Id flag, Number yes, Number no) {
  return {graph_.select(flag, yes.id, no.id), std::max(yes.type, no.type)};
}

ExpressionTranslator::Number ExpressionTranslator::checked(Id id, Type type, Position at,
                                                           Id guard) {
  fault_if(compiler::overflows(graph_, id, type == Type::decimal), guard, at,
           "this number is too large to work with; make its parts smaller");
  return {id, std::max(type, Type::whole)};
}

void ExpressionTranslator::fault_if(Id failed, Id guard, Position at, std::string_view message) {
  add_fault(graph_, graph_.both(guard, failed), place_in(text_, at).append(message));
}

}  // namespace killdice::language
