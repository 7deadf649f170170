#include "service/commands/sweep/plan.hpp"

#include "service/commands/sweep/tables.hpp"

namespace killdice::service {

JobSpec SweepPlan::job_spec() const {
  JobSpec spec{.command = command,
               .settings = grid.base(),
               .title = title,
               .measure = measure,
               .method = method,
               .trials = trials,
               .precision = half_width,
               .files = sweep_table_names(*this),
               .stream = stream,
               .set = set,
               .description = description};
  spec.add_axes(grid.axes());
  spec.add_only(only);
  spec.add_armies();
  spec.add_play();
  spec.add_step_name(kind());
  for (const model::Expression& own : measure.expressions) {
    if (own.is_given) spec.facts.emplace_back("given", own.text);
    if (!own.body.empty()) spec.facts.emplace_back("metric " + own.name, own.body);
  }
  return spec;
}

}  // namespace killdice::service
