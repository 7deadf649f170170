#include <fmt/core.h>

#include <algorithm>

#include "language/expression/translator.hpp"
#include "language/syntax/mistake.hpp"
#include "model/wording.hpp"

namespace killdice::language {

ExpressionTranslator::Number ExpressionTranslator::call(const Call& call, Position at, Id guard) {
  using ir::Op;
  static const std::vector<std::string> functions = {"abs",  "min", "max",  "round", "floor",
                                                     "ceil", "int", "bool", "sqrt"};
  const std::string& name = call.name;
  if (call.is_method || std::find(functions.begin(), functions.end(), name) == functions.end()) {
    throw Mistake(at, fmt::format("an expression cannot call {}, and throws no dice; it has {}",
                                  name, model::list_of(functions, "and")));
  }
  std::vector<Number> numbers;
  for (const Argument& argument : call.arguments) {
    if (!argument.keyword.empty())
      throw Mistake(argument.at, "give only numbers here, with no name");
    numbers.push_back(number_of(*argument.value, guard));
  }

  if (name == "min" || name == "max") {
    if (numbers.size() < 2) {
      throw Mistake(at, fmt::format("{0} takes two numbers or more, as in {0}(a, b)", name));
    }
    Number best = numbers.front();
    for (const Number next : numbers) {
      best.type = std::max(best.type, next.type);
      best.id = graph_.make(name == "min" ? Op::minimum : Op::maximum, best.type == Type::decimal,
                            best.id, next.id);
    }
    return best;
  }
  if (numbers.size() != 1) throw Mistake(at, name + " takes just one number here");
  const Number only = numbers.front();
  if (name == "bool") return {truth_of(only), Type::flag};
  if (name == "abs") return checked(Op::absolute, only.type, only.id, ir::kNoId, at, guard);
  if (name == "sqrt") {
    fault_if(graph_.less(only.id, ir::Graph::kFalse), guard, at,
             "a negative number has no square root; put abs(...) inside");
    return {graph_.make(Op::square_root, true, only.id), Type::decimal};
  }
  return rounded(name, only, at, guard);
}

ExpressionTranslator::Number ExpressionTranslator::rounded(const std::string& how, Number number,
                                                           Position at, Id guard) {
  using ir::Op;
  constexpr Id kZero = ir::Graph::kFalse;
  if (number.type != Type::decimal) return {number.id, Type::whole};
  const auto down = [&](Id id) {
    return checked(Op::floor, Type::whole, id, ir::kNoId, at, guard);
  };
  if (how == "floor") return down(number.id);
  if (how == "round") return down(graph_.make(Op::round, true, number.id, kZero));
  const Number up = {
      graph_.subtract(kZero, down(graph_.make(Op::subtract, true, kZero, number.id)).id),
      Type::whole};
  return how == "ceil" ? up : choose(graph_.less(number.id, kZero), up, down(number.id));
}

}  // namespace killdice::language
