#include <fmt/core.h>

#include <algorithm>

#include "language/compiler/operations.hpp"
#include "language/expression/translator.hpp"
#include "language/syntax/builtins.hpp"
#include "language/syntax/mistake.hpp"

namespace killdice::language {

ExpressionTranslator::Number ExpressionTranslator::call(const Call& call, Position at, Id guard) {
  using compiler::Rounding;
  using ir::Op;
  const std::string& name = call.name;
  const auto numbers = [&] {
    std::vector<Number> all;
    for (const Argument& argument : call.arguments) {
      if (!argument.keyword.empty())
        throw Mistake(argument.at, "give only numbers here, with no name");
      all.push_back(number_of(*argument.value, guard));
    }
    return all;
  };
  const auto only = [&] {
    const std::vector<Number> all = numbers();
    if (all.size() != 1) throw Mistake(at, name + " takes just one number here");
    return all.front();
  };
  const auto extreme = [&](Op op) {
    const std::vector<Number> all = numbers();
    if (all.size() < 2)
      throw Mistake(at, fmt::format("{0} takes two numbers or more, as in {0}(a, b)", name));
    Number best = all.front();
    for (const Number next : all) {
      best.type = std::max(best.type, next.type);
      best.id = graph_.make(op, best.type == Type::decimal, best.id, next.id);
    }
    return best;
  };
  const auto rounded = [&](Rounding rounding) {
    return checked(compiler::round_to_whole(graph_, only().id, rounding), Type::whole, at, guard);
  };

  const Signature* const called = call.is_method ? nullptr : find_function(name);
  switch (called != nullptr ? called->builtin : Builtin::none) {
    case Builtin::min:
      return extreme(Op::minimum);
    case Builtin::max:
      return extreme(Op::maximum);
    case Builtin::round:
      return rounded(Rounding::nearest);
    case Builtin::floor:
      return rounded(Rounding::down);
    case Builtin::ceil:
      return rounded(Rounding::up);
    case Builtin::int_:
      return rounded(Rounding::towards_zero);
    case Builtin::bool_:
      return {truth_of(only()), Type::flag};
    case Builtin::abs: {
      const Number number = only();
      return {graph_.make(Op::absolute, number.type == Type::decimal, number.id),
              std::max(number.type, Type::whole)};
    }
    case Builtin::sqrt: {
      const Number number = only();
      fault_if(graph_.less(number.id, ir::Graph::kFalse), guard, at,
               "a negative number has no square root; put abs(...) inside");
      return {graph_.make(Op::square_root, true, number.id), Type::decimal};
    }
    default:
      throw Mistake(at, fmt::format("an expression cannot call {}, and throws no dice; it has abs, "
                                    "min, max, round, floor, ceil, int, bool and sqrt",
                                    name));
  }
}

}  // namespace killdice::language
