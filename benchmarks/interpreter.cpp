// Trials a second on one thread, as interpret/FILE, for the reference engine on rules files.
#include <benchmark/benchmark.h>

#include "model/settings.hpp"
#include "play_blocks.hpp"
#include "rules_file.hpp"

namespace killdice {
namespace {

void interpret(benchmark::State& state, const char* name) {
  const model::Scenario scenario = model::Settings(*bench_rules_file(name)).resolve();
  play_blocks(state, scenario, {.engine = runner::Engine::reference});
}

BENCHMARK_CAPTURE(interpret, wall, "wall");
BENCHMARK_CAPTURE(interpret, barrage, "barrage");
BENCHMARK_CAPTURE(interpret, town, "town");
BENCHMARK_CAPTURE(interpret, firefight, "firefight");
BENCHMARK_CAPTURE(interpret, invasion, "invasion");

}  // namespace
}  // namespace killdice
