#include "killdice/job.hpp"

#include "bridge.hpp"
#include "service/commands/sweep/inquiry.hpp"

namespace killdice {

void run(const Job& job, const Sink& sink, const std::stop_token& stop) {
  api::translating_errors([&] {
    using Command = service::SweepInquiry::Command;
    api::Caller caller(job.options, stop);
    caller.add(job.scenario);
    caller.add(service::Field::vary, job.vary);
    caller.add(service::Field::only, job.only);
    service::SweepInquiry inquiry(caller.request(),
                                  job.vary.empty() ? Command::run : Command::sweep);
    if (!sink) throw model::InputError("the sink is empty; give a function that takes each cell");
    const service::SweepPlan& plan = inquiry.plan();
    inquiry.allow_every_cell_to_be_skipped();  // each comes with its reason

    inquiry.send_cells_to([&](const service::CellRow& row) {
      Cell cell{.number = row.cell + 1,
                .settings = api::varied_values(plan.grid, row.cell),
                .reason = row.has_figures() ? "" : row.reason,
                .short_of_precision = row.short_of_precision};
      if (row.given) cell.given = api::published(*row.given);
      if (row.has_figures()) {
        cell.tally = api::Access::tally(
            {plan.kind().shared_from_this(), plan.measure.expressions, row.outcome()});
      }
      sink(cell);
    });
    caller.deliver(caller.ask(inquiry));
  });
}

}  // namespace killdice
