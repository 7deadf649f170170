#include "run/method.hpp"

#include "exact/engine.hpp"
#include "reference/engine.hpp"
#include "run/players.hpp"
#include "vector/engine.hpp"

namespace killdice::runner {

void check_playable(const Method& method, const model::Scenario& unplayed,
                    const model::Expressions& expressions) {
  const model::Scenario scenario = with_untrained_players(unplayed);
  if (method.engine == Engine::exact) exact::check_solvable(scenario, expressions);
  // The vector engine plays every built-in, but must compile a rules file to know.
  if (method.engine == Engine::vector && !method.falls_back && !scenario.kind->is_built_in())
    prepare(method, scenario, expressions);
}

std::unique_ptr<model::Sampler> prepare(const Method& method, const model::Scenario& scenario,
                                        const model::Expressions& expressions) {
  model::Scenario watched = scenario;
  if (method.watch != model::Watch::log || scenario.kind->keeps_a_log())
    watched.watch = method.watch;
  return method.engine == Engine::reference
             ? reference::prepare(watched, expressions)
             : vector::prepare(watched, expressions, method.instruction_set);
}

}  // namespace killdice::runner
