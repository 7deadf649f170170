#include "language/expression/code.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <any>
#include <utility>

#include "model/errors.hpp"

namespace killdice::language {

using ir::Id;
using ir::Node;
using ir::Op;

ExpressionCode::ExpressionCode(const model::Kind& kind) : metrics(kind.metrics.size()) {
  for (const model::Parameter& parameter : kind.parameters) {
    words.insert(words.end(), parameter.domain.words.begin(), parameter.domain.words.end());
  }
}

int ExpressionCode::number_of(const std::string& word) const {
  return static_cast<int>(std::find(words.begin(), words.end(), word) - words.begin());
}

double ExpressionCode::value_of(int input, const model::Values& values) const {
  const model::Value value = values[parameter_of(input)];
  if (const model::Parameter* cell = values.unlisted(parameter_of(input));
      cell != nullptr && std::holds_alternative<std::string>(value)) {
    throw model::Fault(fmt::format("{} is {}, and an expression reads only a cell's number",
                                   cell->name, model::to_text(value)));
  }
  if (input == word_input(parameter_of(input))) {
    const auto* word = std::get_if<std::string>(&value);
    return word != nullptr ? number_of(*word) : kNoWord;
  }
  if (const auto* flag = std::get_if<bool>(&value)) return *flag ? 1 : 0;
  if (const auto* whole = std::get_if<int>(&value)) return *whole;
  const auto* decimal = std::get_if<double>(&value);
  return decimal != nullptr ? *decimal : 0;
}

const ExpressionCode& code_of(const model::Expression& expression) {
  return *std::any_cast<const std::shared_ptr<const ExpressionCode>&>(expression.code);
}

bool means_the_same(const model::Expression& a, const model::Expression& b) {
  const auto same = [](const Node& x, const Node& y) {
    return x.op == y.op && x.detail == y.detail && x.operands == y.operands && x.range == y.range;
  };
  const ir::Ssa& one = code_of(a).ssa;
  const ir::Ssa& other = code_of(b).ssa;
  return one.results == other.results && one.tables == other.tables &&
         std::equal(one.nodes.begin(), one.nodes.end(), other.nodes.begin(), other.nodes.end(),
                    same);
}

Id inline_code(const ExpressionCode& code, ir::Graph& graph, Id guard,
               const std::function<Id(const Node& input)>& input_of) {
  std::vector<Id> copies;
  const auto copy_of = [&](const Node& node) {
    const auto operand = [&](std::size_t which) {
      return node.operands[which] == ir::kNoId ? ir::kNoId : copies[node.operands[which]];
    };
    switch (node.op) {
      case Op::constant:
        return graph.constant(node.range.low);
      case Op::input:
        return input_of(node);
      case Op::table:
        return graph.table(code.ssa.tables[node.detail], operand(0), operand(1));
      case Op::check:
        add_fault(graph, graph.both(guard, operand(0)), code.ssa.faults[node.detail].message);
        return ir::kNoId;
      default:
        return graph.make(node.op, node.decimal, operand(0), operand(1), operand(2));
    }
  };
  for (const Node& node : code.ssa.nodes) copies.push_back(copy_of(node));
  return copies[code.ssa.results.front()];
}

void add_fault(ir::Graph& graph, Id failed, std::string message) {
  if (failed == ir::Graph::kFalse) return;
  std::vector<ir::FaultSite>& faults = graph.details().faults;
  graph.check(failed, static_cast<int>(faults.size()));
  faults.push_back({std::nullopt, std::move(message)});
}

}  // namespace killdice::language
