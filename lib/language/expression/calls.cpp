#include <fmt/core.h>

#include <algorithm>

#include "language/compiler/operations.hpp"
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
  if (name == "abs") {
    return {graph_.make(Op::absolute, only.type == Type::decimal, only.id),
            std::max(only.type, Type::whole)};
  }
  if (name == "sqrt") {
    fault_if(graph_.less(only.id, ir::Graph::kFalse), guard, at,
             "a negative number has no square root; put abs(...) inside");
    return {graph_.make(Op::square_root, true, only.id), Type::decimal};
  }
  using compiler::Rounding;
  const Rounding rounding = name == "round"   ? Rounding::nearest
                            : name == "floor" ? Rounding::down
                            : name == "ceil"  ? Rounding::up
                                              : Rounding::towards_zero;
  return checked(compiler::round_to_whole(graph_, only.id, rounding), Type::whole, at, guard);
}

}  // namespace killdice::language
