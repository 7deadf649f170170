#include "language/compiler/compile.hpp"

#include <algorithm>

#include "language/compiler/evaluator/evaluator.hpp"
#include "language/errors.hpp"

namespace killdice::language::compiler {
namespace {

Id test_node(Graph& graph, const model::Test& test, const std::vector<Id>& metrics) {
  Id all = Graph::kTrue;
  for (const model::Comparison& comparison : test.comparisons) {
    const std::int64_t number = std::clamp<std::int64_t>(comparison.number, -kLargestWhole, kLargestWhole);
    Table holds = {.first_row = static_cast<int>(number) - 1};
    for (const std::int64_t value : {number - 1, number, number + 1}) {
      holds.entries.push_back(comparison.holds(value) ? 1 : 0);
    }
    all = graph.both(all, graph.table(std::move(holds), metrics[comparison.metric]));
  }
  return all;
}

}  // namespace

Ssa compile(const Setup& setup, const model::Tests& tests) {
  const Program& program = setup.rulebook->program;
  try {
    Machine machine;
    std::vector<Id> results = Evaluator(machine, setup).play();
    for (const model::Test& test : tests) results.push_back(test_node(machine.graph, test, results));
    Ssa ssa = std::move(machine.graph).finish(results);
    if (ssa.nodes.size() > kMostOperations) decline_as_too_large(program.functions[program.play].at);
    return ssa;
  } catch (const Declined& declined) {
    throw Refusal(message_at(program.sources, declined.at, declined.message), "reference");
  }
}

void raise(const Setup& setup, const FaultSite& site) {
  throw Fault(message_at(setup.rulebook->program.sources, site.at, site.message));
}

FaultSite endless(const Loop& loop) {
  return {loop.at, loop.is_while ? "this `while` has gone round 100,000 times in one trial, and may "
                                   "never end"
                                 : "this loop takes more than ten million steps in one trial"};
}

}  // namespace killdice::language::compiler
