#include "bridge.hpp"

namespace killdice {

void run(const Job& job, const Sink& sink, const std::stop_token& stop) {
  api::translating_errors([&] {
    const model::Settings& settings = api::settings_of(job.scenario);
    const model::Kind& kind = settings.kind();
    const analysis::Grid grid(settings, api::axes_of(job.vary, kind));
    const model::Measure measure = api::measure_of(job.options, kind);
    const analysis::Effort effort = api::effort_of(job.options);
    const analysis::Gauge gauge(kind, measure);
    analysis::EngineExecutor executor(api::method_of(job.options), stop);
    if (!sink) throw model::InputError("the sink is empty; give a function that takes each cell");
    if (job.vary.empty())
      runner::check_playable(executor.method(), settings.resolve(), measure.tests);

    const auto task = [&](std::size_t cell) { return gauge.task(grid.settings(cell), effort, 0); };
    executor.play({"sweep", grid.size(), task}, [&](std::size_t place, runner::CellResult result) {
      Cell cell{.number = place + 1,
                .settings = api::varied_values(grid, place),
                .reason = result.skip_reason.text};
      if (result.outcome) {
        cell.short_of_precision = gauge.falls_short(*result.outcome, effort);
        cell.tally = api::Access::tally({&kind, measure.tests, std::move(*result.outcome)});
      }
      sink(cell);
    });
  });
}

}  // namespace killdice
