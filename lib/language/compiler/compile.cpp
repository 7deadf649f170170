#include "language/compiler/compile.hpp"

#include <algorithm>

#include "language/compiler/evaluator/evaluator.hpp"
#include "language/errors.hpp"

namespace killdice::language::compiler {

Ssa compile(const Setup& setup, Options options) {
  const Program& program = setup.rulebook->program;
  try {
    Machine machine;
    machine.heap.sorts_by_insertion = options.sorts_by_insertion;
    const std::vector<Id> results = Evaluator(machine, setup).play();
    Ssa ssa = std::move(machine.graph).finish(results);
    if (ssa.nodes.size() > kMostOperations)
      decline_as_too_large(program.functions[program.play].at);
    return ssa;
  } catch (const Declined& declined) {
    throw Refusal(message_at(program.sources, declined.at, declined.message), "reference");
  }
}

void raise(const Setup& setup, const FaultSite& site) {
  throw Fault(message_at(setup.rulebook->program.sources, site.at, site.message));
}

void add_tests(Ssa& ssa, const model::Tests& tests) {
  const auto append = [&](const Node& node) {
    ssa.nodes.push_back(node);
    return static_cast<Id>(ssa.nodes.size()) - 1;
  };
  for (const model::Test& test : tests) {
    Id all = append({.range = {1, 1}});
    for (const model::Comparison& comparison : test.comparisons) {
      const auto number =
          std::clamp<std::int64_t>(comparison.number, -kLargestWhole, kLargestWhole);
      Table& holds = ssa.tables.emplace_back(Table{.first_row = static_cast<int>(number) - 1});
      for (const std::int64_t value : {number - 1, number, number + 1}) {
        holds.entries.push_back(comparison.holds(value) ? 1 : 0);
      }
      const int table = static_cast<int>(ssa.tables.size()) - 1;
      const Id one =
          append({Op::table, false, table, {ssa.results[comparison.metric], kNoId, kNoId}, {0, 1}});
      all = append({Op::and_, false, 0, {all, one, kNoId}, {0, 1}});
    }
    ssa.results.push_back(all);
  }
}

FaultSite endless(Position loop, bool went_round_too_often) {
  return {loop, went_round_too_often
                    ? "this while has gone round 100,000 times in one trial, so this may never end"
                    : "this takes more than ten million steps in one trial, so this may never end"};
}

}  // namespace killdice::language::compiler
