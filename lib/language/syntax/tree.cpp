#include "language/syntax/tree.hpp"

#include <algorithm>

#include "language/syntax/overloaded.hpp"

namespace killdice::language {
namespace {

/// Visits the expressions that are present in each of its arguments.
class Children {
 public:
  explicit Children(const std::function<void(Expr&)>& visit) : visit_(visit) {}

  template <class... Parts>
  void operator()(const Parts&... parts) const {
    (part(parts), ...);
  }

 private:
  void part(const ExprPtr& expr) const {
    if (expr) visit_(*expr);
  }
  void part(const Argument& argument) const { part(argument.value); }
  void part(const Clause& clause) const { (*this)(clause.target, clause.items, clause.conditions); }
  void part(const Text::Part& text) const { part(text.value); }
  void part(const If::Branch& branch) const { part(branch.condition); }
  template <class Part>
  void part(const std::vector<Part>& parts) const {
    for (const Part& one : parts) part(one);
  }

  const std::function<void(Expr&)>& visit_;
};

}  // namespace

bool is_tens_and_units(int sides) { return sides == 66 || sides == 666 || sides == 6666; }

const Expr* Call::argument(int parameter) const {
  for (const Argument& given : arguments) {
    if (given.parameter == parameter) return given.value.get();
  }
  return nullptr;
}

bool Call::uses(const Argument& given, unsigned one_use) const {
  const Signature& row = signature();
  if (given.parameter == kFurther || row.parameters.empty()) return (row.further & one_use) != 0;
  return given.parameter < std::ssize(row.uses) && (row.uses[given.parameter] & one_use) != 0;
}

void for_each_child(const Expr& expr, const std::function<void(Expr&)>& visit) {
  const Children each(visit);
  std::visit(Overloaded{
                 [&](const Unary& node) { each(node.operand); },
                 [&](const Binary& node) { each(node.left, node.right); },
                 [&](const Logical& node) { each(node.operands); },
                 [&](const Compare& node) { each(node.operands); },
                 [&](const Conditional& node) { each(node.condition, node.then, node.otherwise); },
                 [&](const Sequence& node) { each(node.items); },
                 [&](const DictLiteral& node) { each(node.keys, node.values); },
                 [&](const Index& node) { each(node.object, node.index); },
                 [&](const Slice& node) { each(node.object, node.start, node.stop, node.step); },
                 [&](const Field& node) { each(node.object); },
                 [&](const Call& node) { each(node.arguments); },
                 [&](const Lambda& node) { each(node.parameter, node.body); },
                 [&](const Comprehension& node) { each(node.key, node.element, node.clauses); },
                 [&](const Text& node) { each(node.parts); },
                 [](const auto&) {},
             },
             expr.node);
}

void for_each_child(const Statement& statement, const std::function<void(Expr&)>& visit) {
  const Children each(visit);
  std::visit(Overloaded{
                 [&](const Evaluate& node) { each(node.value); },
                 [&](const Print& node) { each(node.call); },
                 [&](const Assign& node) { each(node.targets, node.value); },
                 [&](const Update& node) { each(node.target, node.value); },
                 [&](const If& node) { each(node.branches); },
                 [&](const While& node) { each(node.condition); },
                 [&](const For& node) { each(node.target, node.items); },
                 [&](const Return& node) { each(node.value); },
                 [&](const Assert& node) { each(node.condition, node.message); },
                 [&](const Declare& node) { each(node.target, node.call); },
                 [](const auto&) {},
             },
             statement.node);
}

void for_each_expr(const Expr& expr, const std::function<void(const Expr&)>& visit) {
  visit(expr);
  for_each_child(expr, [&](const Expr& child) { for_each_expr(child, visit); });
}

void for_each_statement(const Block& block, const std::function<void(const Statement&)>& visit) {
  for (const Statement& statement : block) {
    visit(statement);
    if (const auto* choice = statement.as<If>()) {
      for (const If::Branch& branch : choice->branches) for_each_statement(branch.body, visit);
      for_each_statement(choice->otherwise, visit);
    } else if (const auto* loop = statement.as<While>()) {
      for_each_statement(loop->body, visit);
    } else if (const auto* walk = statement.as<For>()) {
      for_each_statement(walk->body, visit);
    }
  }
}

void for_each_expr(const Block& block, const std::function<void(const Expr&)>& visit) {
  for_each_statement(block, [&](const Statement& statement) {
    for_each_child(statement, [&](const Expr& expr) { for_each_expr(expr, visit); });
  });
}

void for_each_name_set(const Expr& target, const std::function<void(const Expr&)>& visit) {
  if (target.as<Name>() != nullptr) visit(target);
  if (const auto* sequence = target.as<Sequence>()) {
    for (const ExprPtr& item : sequence->items) for_each_name_set(*item, visit);
  }
}

const std::string* word_of(const Expr& expr) {
  const auto* literal = expr.as<Literal>();
  return literal != nullptr ? std::get_if<std::string>(&literal->value) : nullptr;
}

bool has_minus_in_front(const Expr* place) {
  if (place == nullptr) return false;
  const auto has_one = [](const ExprPtr& part) { return has_minus_in_front(part.get()); };
  return std::visit(
      Overloaded{
          [](const Unary& node) { return node.op == UnaryOp::minus; },
          [&](const Binary& node) { return has_one(node.left); },
          [&](const Conditional& node) { return has_one(node.then) || has_one(node.otherwise); },
          [&](const Logical& node) {
            return std::any_of(node.operands.begin(), node.operands.end(), has_one);
          },
          [](const auto&) { return false; },
      },
      place->node);
}

bool is_lazy(const Expr& expr) {
  if (const auto* call = expr.as<Call>()) return call->has(trait::lazy);
  const auto* comprehension = expr.as<Comprehension>();
  return comprehension != nullptr && comprehension->makes == Comprehension::Makes::generator;
}

const char* symbol_of(BinaryOp op) {
  static constexpr const char* kSymbols[] = {"+", "-", "*", "/", "//", "%", "**"};
  return kSymbols[static_cast<int>(op)];
}

const char* symbol_of(CompareOp op) {
  static constexpr const char* kSymbols[] = {"==", "!=", "<",      "<=", ">",
                                             ">=", "in", "not in", "is", "is not"};
  return kSymbols[static_cast<int>(op)];
}

}  // namespace killdice::language
