#include "language/expression/compile.hpp"

#include <utility>

#include "language/expression/code.hpp"

namespace killdice::language {

ir::Ssa ExpressionsOfCell::compile(std::span<const ir::Interval> ranges, std::size_t first) const {
  using ir::Id;
  ir::Graph graph;
  std::vector<Id> results;
  results.reserve(ranges.size() + expressions.size());
  for (const ir::Interval range : ranges) {
    results.push_back(graph.input(static_cast<int>(results.size()), range));
  }
  const auto value_of = [&](const model::Expression& expression, Id guard) {
    const ExpressionCode& code = code_of(expression);
    return inline_code(code, graph, guard, [&](const ir::Node& input) {
      return code.is_metric(input.detail) ? results[input.detail]
                                          : graph.constant(code.value_of(input.detail, values));
    });
  };

  const model::Expression* given = model::given_in(expressions);
  const Id fits = given != nullptr ? value_of(*given, ir::Graph::kTrue) : ir::Graph::kTrue;
  for (const model::Expression& expression : expressions) {
    if (!expression.is_given) results.push_back(value_of(expression, fits));
  }
  if (given != nullptr) {
    for (Id& result : results) result = graph.select(fits, result, graph.constant(unfit));
    results.push_back(fits);
  }
  return std::move(graph).finish(std::span(results).subspan(first));
}

void ExpressionsOfCell::add_to(ir::Ssa& rules) const {
  using ir::Id;
  using ir::Op;
  if (expressions.empty()) return;
  std::vector<ir::Interval> ranges;
  ranges.reserve(rules.results.size());
  for (const Id result : rules.results) ranges.push_back(rules[result].range);
  const ir::Ssa own = compile(ranges);

  // Its nodes go at the end, and so leave the draws as they were.
  std::vector<Id> places;
  for (ir::Node node : own.nodes) {
    if (node.op == Op::input) {
      places.push_back(rules.results[node.detail]);
      continue;
    }
    for (Id& operand : node.operands) {
      if (operand != ir::kNoId) operand = places[operand];
    }
    if (node.op == Op::table) node.detail += static_cast<int>(rules.tables.size());
    if (node.op == Op::check) node.detail += static_cast<int>(rules.faults.size());
    places.push_back(static_cast<Id>(rules.nodes.size()));
    rules.nodes.push_back(node);
  }
  rules.tables.insert(rules.tables.end(), own.tables.begin(), own.tables.end());
  rules.faults.insert(rules.faults.end(), own.faults.begin(), own.faults.end());
  rules.results.clear();
  for (const Id result : own.results) rules.results.push_back(places[result]);
}

}  // namespace killdice::language
