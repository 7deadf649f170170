// Values that can only be of the wrong type for what is done with them.
#include <fmt/core.h>

#include <algorithm>

#include "language/advice.hpp"
#include "language/checks/checks.hpp"
#include "language/checks/house_rules.hpp"
#include "language/checks/types.hpp"
#include "language/checks/walks.hpp"
#include "language/syntax/mistake.hpp"
#include "language/syntax/overloaded.hpp"

namespace killdice::language {
namespace {

bool is_none(const Expr& expr) {
  const auto* literal = expr.as<Literal>();
  return literal != nullptr && std::holds_alternative<std::monostate>(literal->value);
}

class Misuses {
 public:
  Misuses(const Program& program, const InferredTypes& types) : program_(program), types_(types) {}

  void statement(const Statement& one) const {
    std::visit(Overloaded{
                   [&](const Update& node) { arithmetic(node.op, *node.target, *node.value); },
                   [&](const While& node) { tested(*node.condition); },
                   [&](const Assert& node) { tested(*node.condition); },
                   [&](const For& node) { walked(*node.items); },
                   [&](const If& node) {
                     for (const If::Branch& branch : node.branches) tested(*branch.condition);
                   },
                   [](const auto&) {},
               },
               one.node);
  }

  /// `men - d3` is far more often a missing roll than a die.
  void die_taken_away(const Expr& one) const {
    const auto* node = one.as<Binary>();
    if (node != nullptr && node->op == BinaryOp::subtract && node->left->as<Literal>() == nullptr &&
        (types_.of(*node->left).is & TypeSet::die) == 0)
      refuse_if(*node->right, TypeSet::die, advice::kDieAsNumber);
  }

  void expr(const Expr& one) const {
    std::visit(Overloaded{
                   [&](const Unary& node) {
                     node.op == UnaryOp::not_ ? tested(*node.operand)
                                              : used(*node.operand, advice::kDieAsNumber);
                   },
                   [&](const Binary& node) {
                     arithmetic(node.op, *node.left, *node.right, node.op <= BinaryOp::subtract);
                   },
                   [&](const Conditional& node) { tested(*node.condition); },
                   [&](const Logical& node) {
                     for (std::size_t i = 0; i + 1 < node.operands.size(); ++i)
                       tested(*node.operands[i]);
                   },
                   [&](const Compare& node) {
                     for (std::size_t i = 0; i < node.ops.size(); ++i) {
                       compared(node.ops[i], *node.operands[i], *node.operands[i + 1], one.at);
                     }
                   },
                   [&](const Index& node) {
                     used(*node.object, advice::kDieAsList);
                     if (node.index->as<DiceLiteral>() != nullptr)
                       used(*node.index, advice::kDieAsNumber);
                   },
                   [&](const Comprehension& node) {
                     for (const Clause& clause : node.clauses) {
                       walked(*clause.items);
                       for (const ExprPtr& condition : clause.conditions) tested(*condition);
                     }
                   },
                   [&](const Call& node) { call(node); },
                   [](const auto&) {},
               },
               one.node);
  }

 private:
  void refuse_if(const Expr& value, unsigned types, const char* message) const {
    if (types_.of(value).only(types)) throw mistake_in_value(program_, value, message);
  }

  /// Something is done with the value, which a die will not do for.
  void used(const Expr& value, const char* if_die) const {
    refuse_if(value, TypeSet::die, if_die);
    if (!types_.of(value).only(TypeSet::nothing)) return;
    const auto* call = value.as<Call>();
    if (call == nullptr) {
      throw mistake_in_value(program_, value,
                             "this comes from a function that gives nothing back; end that "
                             "function with return and a value");
    }
    throw mistake_in_value(
        program_, value,
        call->builtin == Builtin::none
            ? fmt::format("{} gives nothing back; end its def, on line {}, with return and a value",
                          call->name, program_.functions[call->function].at.line)
            : fmt::format(
                  ".{}() changes its list and gives nothing back; put it on a line of its own",
                  call->name));
  }

  void tested(const Expr& value) const {
    used(value, advice::kDieTested);
    if (const auto* logical = value.as<Logical>()) tested(*logical->operands.back());
  }

  void walked(const Expr& value) const {
    used(value, advice::kDieAsList);
    refuse_if(value, TypeSet::numeric,
              "a number cannot be looped over; write range(n) to go round n times");
  }

  void arithmetic(BinaryOp op, const Expr& left, const Expr& right, bool adds_dice = false) const {
    for (const Expr* value : {&left, &right}) {
      if (!adds_dice || !types_.of(*value).only(TypeSet::die))
        used(*value, op == BinaryOp::multiply ? advice::kDieMultiplied : advice::kDieAsNumber);
      refuse_if(*value, TypeSet::word, advice::kWordsBuilt);
    }
  }

  void compared(CompareOp op, const Expr& left, const Expr& right, Position at) const {
    if (is_none(left) || is_none(right)) return;
    if (op == CompareOp::in || op == CompareOp::not_in) {
      if (left.as<DiceLiteral>() != nullptr) used(left, advice::kDieCompared);
      return used(right, advice::kDieAsList);
    }
    used(left, advice::kDieCompared);
    used(right, advice::kDieCompared);
    const TypeSet a = types_.of(left);
    const TypeSet b = types_.of(right);
    if (op == CompareOp::is || op == CompareOp::is_not) {
      if (!a.only(TypeSet::number | TypeSet::word) && !b.only(TypeSet::number | TypeSet::word))
        return;
      throw Mistake(
          at, fmt::format("'is' is for None, records and lists; compare numbers and words with {}",
                          op == CompareOp::is ? "==" : "!="));
    }
    if ((a.only(TypeSet::list) && b.only(TypeSet::numeric)) ||
        (a.only(TypeSet::numeric) && b.only(TypeSet::list))) {
      if (a.only(TypeSet::numeric) && right.as<Sequence>() != nullptr)
        throw Mistake(at, kOneAgainstSeveral);
      const Mistake found = mistake_in_value(program_, a.only(TypeSet::list) ? left : right,
                                             advice::kListAgainstNumber);
      throw Mistake(found.at.file == at.file ? at : found.at, found.message);
    }
  }

  /// Whether it has nothing in it but written numbers and parameters.
  bool is_written_out(const Expr& value) const {
    if (const auto* name = value.as<Name>()) {
      return name->scope == Scope::global &&
             std::any_of(program_.parameters.begin(), program_.parameters.end(),
                         [&](const ParameterName& own) { return own.global == name->slot; });
    }
    bool is_so = value.as<Literal>() || value.as<Binary>() || value.as<Unary>();
    for_each_child(value, [&](const Expr& part) { is_so = is_so && is_written_out(part); });
    return is_so;
  }

  void call(const Call& node) const {
    // These come first, since their advice covers the other arguments too.
    for (const Argument& argument : node.arguments) {
      if (node.uses(argument, use::die)) {
        const bool takes_number =
            node.uses(argument, use::or_number) && !is_written_out(*argument.value);
        refuse_if(*argument.value, ~(TypeSet::die | (takes_number ? TypeSet::numeric : 0U)),
                  node.signature().if_not_die);
      }
      if (!node.uses(argument, use::limit)) continue;
      if (types_.of(*node.argument(0)).items == TypeSet::word)
        throw Mistake(argument.value->at, advice::kCountingWords);
      refuse_if(*argument.value, TypeSet::word, advice::kCountingWords);
    }
    for (const Argument& argument : node.arguments) {
      const Expr& value = *argument.value;
      if (node.uses(argument, use::counted)) {
        refuse_if(value, TypeSet::numeric,
                  node.is_method ? "this is one number, not a list of dice; compare it with >=, or "
                                   "throw pool(3, d6)"
                                 : "this is one number, not a list; write range(n) for n numbers");
      }
      if (node.uses(argument, use::list)) used(value, advice::kDieAsList);
      if (node.uses(argument, use::number)) used(value, advice::kDieAsNumber);
      if (node.uses(argument, use::result) && argument.parameter != program_.ending)
        refuse_if(value, TypeSet::word, advice::kWordAsResult);
    }
    if (node.has(trait::gathers)) candidates(node);
  }

  void candidates(const Call& node) const {
    const auto* listed = node.argument(0)->as<Sequence>();
    if (listed == nullptr || node.argument(1) != nullptr) return;
    for (const ExprPtr& item : listed->items) used(*item, advice::kDieAsNumber);
  }

  const Program& program_;
  const InferredTypes& types_;
};

}  // namespace

void check_types(const Program& program, const InferredTypes& types) {
  const Misuses misuses(program, types);
  for_each_expr(program, Reach::in_force, [&](const Expr& one) { misuses.die_taken_away(one); });
  for_each_expr(program, Reach::in_force, [&](const Expr& one) { misuses.expr(one); });
  for_each_statement(program, Reach::in_force,
                     [&](const Statement& one) { misuses.statement(one); });
}

}  // namespace killdice::language
