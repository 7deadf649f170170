#include "language/compiler/compile.hpp"

#include <algorithm>

#include "language/compiler/evaluator/evaluator.hpp"
#include "language/errors.hpp"
#include "language/replay.hpp"

namespace killdice::language::compiler {

ir::Ssa compile(const Setup& setup, Options options) {
  const Program& program = setup.rulebook->program;
  try {
    Machine machine;
    machine.heap.sorts_by_insertion = options.sorts_by_insertion;
    machine.takes_strategies = options.takes_strategies;
    machine.keeps_every_choice = options.keeps_every_choice;
    machine.throws_pools_early = options.throws_pools_early;
    machine.heap.sheets = setup.sheets.get();
    machine.allow(static_cast<std::int64_t>(options.most_operations));
    std::vector<Id> results;
    try {
      results = Evaluator(machine, setup).play();
    } catch (const ir::Graph::TooLarge&) {
      decline_as_too_large(machine.at);
    }
    ir::Ssa ssa = std::move(machine.graph).finish(results);
    if (ssa.nodes.size() > options.most_operations)
      decline_as_too_large(program.functions[program.play].at);
    return ssa;
  } catch (const Declined& declined) {
    throw Refusal(message_at(program.sources, declined.at, declined.message), "vector");
  }
}

void raise(const Setup& setup, const ir::FaultSite& site, bool keeps_a_log) {
  if (!site.at) throw Fault(site.message);
  throw Fault(replay_fault(setup, *site.at, keeps_a_log)
                  .value_or(message_at(setup.rulebook->program.sources, *site.at, site.message)));
}

ir::FaultSite endless(Position loop, bool went_round_too_often) {
  return {loop, went_round_too_often
                    ? "this while has gone round 100,000 times in one trial, so this may never end"
                    : "this takes more than ten million steps in one trial, so this may never end"};
}

}  // namespace killdice::language::compiler
