// Trials a second on one thread, as interpret/FILE, for the reference engine on rules files.
#include <benchmark/benchmark.h>

#include "model/settings.hpp"
#include "reference/engine.hpp"
#include "rules_file.hpp"

namespace killdice {
namespace {

void interpret(benchmark::State& state, const char* name) {
  const model::Scenario scenario = model::Settings(*bench_rules_file(name)).resolve();
  const auto sampler = reference::prepare(scenario, {});
  model::Tally tally = scenario.empty_tally({});
  dice::Address address;
  for ([[maybe_unused]] const auto iteration : state) {
    sampler->play(address, sampler->block_trials(), tally);
    ++address.block;
  }
  state.counters["trials"] = {static_cast<double>(tally.trials), benchmark::Counter::kIsRate};
}

BENCHMARK_CAPTURE(interpret, wall, "wall");
BENCHMARK_CAPTURE(interpret, barrage, "barrage");
BENCHMARK_CAPTURE(interpret, town, "town");
BENCHMARK_CAPTURE(interpret, firefight, "firefight");
BENCHMARK_CAPTURE(interpret, invasion, "invasion");

}  // namespace
}  // namespace killdice
