#include "service/sweep/plan.hpp"

#include "service/sweep/csv.hpp"

namespace killdice::service {

JobSpec SweepPlan::job_spec() const {
  JobSpec spec{.command = command,
               .settings = grid.base(),
               .title = title,
               .measure = measure,
               .method = method,
               .trials = trials,
               .precision = half_width,
               .files = SweepCsv::names(kind()),
               .uncounted = uncounted,
               .stream = stream,
               .set = set};
  spec.add_axes(grid.axes());
  return spec;
}

}  // namespace killdice::service
