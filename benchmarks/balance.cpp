// The trials that a balance search plays, against a sweep that takes every setting to the precision
// of the search's finalists. The sweep, too, stops each cell as soon as it is precise enough.
#include "analysis/balance.hpp"

#include <benchmark/benchmark.h>

#include "formats/values.hpp"
#include "games/kinds.hpp"

namespace killdice {
namespace {

analysis::BalanceQuestion even_wall() {
  const model::Kind& kind = games::assault_kind();
  analysis::BalanceQuestion question{
      .settings = model::Settings(kind), .tune = {}, .goals = {analysis::Goal::near({}, 0.5)}};
  for (const char* values : {"attacker.squads=1..10", "defender.squads=1..6", "defender.hmg=0..6",
                             "defender.grenades=0..3"}) {
    question.tune.push_back(formats::parse_axis(kind, values));
  }
  return question;
}

double trials_of_full_sweep(const analysis::BalanceQuestion& question,
                            analysis::Executor& executor) {
  const analysis::Grid grid = analysis::balance_grid(question);
  const analysis::Gauge gauge(question.settings.kind(), question.goals.front().measure);
  const analysis::Effort effort = analysis::final_effort(question);
  const double alpha = analysis::kAlpha / static_cast<double>(question.top);
  const auto task = [&](std::size_t cell) {
    return gauge.task(grid.settings(cell), effort, 0, alpha);
  };
  std::uint64_t trials = 0;
  executor.play({"sweep", grid.size(), task}, [&](std::size_t, const runner::CellResult& result) {
    if (result.outcome) trials += std::get<model::Tally>(*result.outcome).trials;
  });
  return static_cast<double>(trials);
}

void search_against_sweep(benchmark::State& state) {
  const analysis::BalanceQuestion question = even_wall();
  analysis::EngineExecutor executor({.threads = 1});
  double searched = 0;
  for ([[maybe_unused]] const auto iteration : state) {
    searched = static_cast<double>(analysis::balance(question, executor).trials);
  }
  const double swept = trials_of_full_sweep(question, executor);
  state.counters["search_trials"] = searched;
  state.counters["sweep_trials"] = swept;
  state.counters["times_fewer"] = swept / searched;
}

BENCHMARK(search_against_sweep)->Name("balance")->Iterations(1)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace killdice
