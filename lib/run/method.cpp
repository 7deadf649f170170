#include "run/method.hpp"

#include "exact/engine.hpp"
#include "reference/engine.hpp"
#include "vector/engine.hpp"

namespace killdice::runner {

void check_playable(const Method& method, const model::Scenario& scenario,
                    const model::Tests& tests) {
  if (method.engine == Engine::exact) exact::check_solvable(scenario, tests);
  // The vector engine plays every built-in, but must compile a rules file to know.
  if (method.engine == Engine::vector && !scenario.kind->is_built_in())
    prepare(method, scenario, tests);
}

std::unique_ptr<model::Sampler> prepare(const Method& method, const model::Scenario& scenario,
                                        const model::Tests& tests) {
  return method.engine == Engine::reference
             ? reference::prepare(scenario, tests)
             : vector::prepare(scenario, tests, method.instruction_set);
}

}  // namespace killdice::runner
