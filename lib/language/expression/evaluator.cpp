#include "language/expression/evaluator.hpp"

#include "ir/arithmetic.hpp"
#include "language/expression/code.hpp"
#include "model/errors.hpp"

namespace killdice::language {

int ExpressionEvaluator::value_of(const model::Expression& expression,
                                  std::span<const int> metrics) {
  using ir::Op;
  const ExpressionCode& code = code_of(expression);
  numbers_.clear();
  for (const ir::Node& node : code.ssa.nodes) {
    const auto operand = [&](std::size_t which) {
      return node.operands[which] == ir::kNoId ? 0 : numbers_[node.operands[which]];
    };
    double number = node.range.low;
    if (node.op == Op::input) {
      number =
          code.is_metric(node.detail) ? metrics[node.detail] : code.value_of(node.detail, values_);
    } else if (node.op == Op::table) {
      number = code.ssa.tables[node.detail].at(operand(0), operand(1));
    } else if (node.op == Op::check) {
      if (operand(0) != 0) throw model::Fault(code.ssa.faults[node.detail].message);
    } else if (node.op != Op::constant) {
      number = ir::apply(node.op, node.decimal, operand(0), operand(1), operand(2));
    }
    numbers_.push_back(number);
  }
  return static_cast<int>(numbers_[code.ssa.results.front()]);
}

bool ExpressionEvaluator::count(const model::Expressions& expressions, std::span<const int> metrics,
                                model::Tally& tally) {
  const model::Expression* given = model::given_in(expressions);
  if (given != nullptr && value_of(*given, metrics) == 0) {
    ++tally.trials;
    tally.histograms.back().add(0, 1);
    return false;
  }
  tally.add_trial(metrics);
  std::size_t index = metrics.size();
  for (const model::Expression& expression : expressions) {
    tally.add(index++, value_of(expression, metrics));
  }
  return true;
}

}  // namespace killdice::language
