// Arithmetic of several operators on variables, fields and constants, as one node that works
// through it in postfix order on plain doubles, which hold every whole number exactly. Whatever is
// out of the ordinary is done again the long way, since reading those operands changes nothing.
#include <cmath>
#include <utility>

#include "language/checks/walks.hpp"
#include "language/interpreter/builder.hpp"

namespace killdice::language {

struct Formula final : Node {
  /// The left sides that may wait at once for their right sides.
  static constexpr int kMostHeld = 8;

  /// An operator with an operand has the value so far on its left. With none, it has that on its
  /// right and the value last held on its left. `start` holds the value so far.
  enum class Action : std::uint8_t { start, add, subtract, multiply, divide, square, root };
  struct Term {
    Action action;
    Operand operand{};
  };
  std::vector<Term> terms;
  /// Whether whole numbers alone give a decimal.
  bool is_decimal = false;
  const Node* long_way = nullptr;

  Value evaluate(Machine& machine, Frame frame) const override {
    double held[kMostHeld + 1];
    double* top = held;
    double value = 0;
    bool decimal = is_decimal;
    for (const Term& term : terms) {
      double right = value;
      if (term.operand) {
        const Value given = term.operand.peek(machine, frame);
        if (given.is_decimal()) {
          decimal = true;
          right = given.decimal();
        } else if (given.is_integer()) {
          right = given.whole();
        } else {
          return long_way->evaluate(machine, frame);
        }
        if (term.action == Action::start) {
          *top++ = std::exchange(value, right);
          continue;
        }
      } else if (term.action < Action::square) {
        value = *--top;
      }
      value = apply(term.action, value, right);
      if (!(std::abs(value) <= kLargestWhole)) [[unlikely]]
        return long_way->evaluate(machine, frame);
    }
    if (!decimal) return Value::of_whole(static_cast<int>(value));
    // A whole 0 has no sign, and here it may have got one.
    return value != 0 ? Value::of_decimal(value) : long_way->evaluate(machine, frame);
  }

  static double apply(Action action, double left, double right) {
    if (action == Action::subtract) return left - right;
    if (action == Action::add) return left + right;
    if (action == Action::root) return std::sqrt(right);
    return action == Action::divide ? left / right : left * right;
  }
};

namespace {

bool is_two(const Expr& expr) {
  const auto* literal = expr.as<Literal>();
  const int* number = literal != nullptr ? std::get_if<int>(&literal->value) : nullptr;
  return number != nullptr && *number == 2;
}

/// Whether a Formula can work it out, with so many values held already.
bool suits_formula(const Expr& expr, int held) {
  if (const Call* root = as_call(expr, Builtin::sqrt))
    return suits_formula(*root->argument(0), held);
  const auto* sides = expr.as<Binary>();
  if (sides == nullptr) return held <= Formula::kMostHeld && is_read_in_place(expr);
  const bool is_known =
      sides->op <= BinaryOp::divide || (sides->op == BinaryOp::power && is_two(*sides->right));
  return is_known && suits_formula(*sides->left, held) && suits_formula(*sides->right, held + 1);
}

}  // namespace

void Builder::add_terms(const Expr& expr, Formula& formula) {
  using Action = Formula::Action;
  // In the order of BinaryOp.
  static constexpr Action kActions[] = {Action::add, Action::subtract, Action::multiply,
                                        Action::divide};
  const auto* sides = expr.as<Binary>();
  if (const Call* root = as_call(expr, Builtin::sqrt)) {
    add_terms(*root->argument(0), formula);
    formula.terms.push_back({Action::root});
    formula.is_decimal = true;
  } else if (sides == nullptr) {
    formula.terms.push_back({Action::start, operand(expr)});
  } else {
    add_terms(*sides->left, formula);
    if (sides->op == BinaryOp::power) return formula.terms.push_back({Action::square});
    const bool in_place = is_read_in_place(*sides->right);
    if (!in_place) add_terms(*sides->right, formula);
    formula.terms.push_back(
        {kActions[static_cast<int>(sides->op)], in_place ? operand(*sides->right) : Operand{}});
    formula.is_decimal |= sides->op == BinaryOp::divide;
  }
}

const Node* Builder::formula(const Expr& expr) {
  bool has_several = false;
  for_each_child(expr, [&](const Expr& part) { has_several |= !is_read_in_place(part); });
  if (in_formula_ || is_observed_ || !has_several || !suits_formula(expr, 0)) return nullptr;
  auto& node = add<Formula>(expr.at);
  add_terms(expr, node);
  in_formula_ = true;
  node.long_way = operand(expr).node;
  in_formula_ = false;
  return &node;
}

}  // namespace killdice::language
