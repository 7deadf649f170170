// Trials a second on one thread, for each kind's default scenario on each engine that throws dice,
// and the time that the exact engine takes to solve it.
#include <benchmark/benchmark.h>

#include <string>

#include "rules/errors.hpp"
#include "run/runner.hpp"

namespace killdice {
namespace {

void play_blocks(benchmark::State& state, const rules::Kind* kind, runner::Engine engine) {
  const rules::Scenario scenario = rules::Settings(*kind).resolve();
  const auto sampler = runner::prepare({.engine = engine}, scenario, {});
  rules::Tally tally = scenario.empty_tally({});
  dice::Address address;
  for ([[maybe_unused]] const auto iteration : state) {
    sampler->play(address, sampler->block_trials(), tally);
    ++address.block;
  }
  state.counters["trials"] = {static_cast<double>(tally.trials), benchmark::Counter::kIsRate};
  state.SetLabel(sampler->instruction_set());
}

void solve(benchmark::State& state, const rules::Kind* kind) {
  const runner::Task task = {.settings = rules::Settings(*kind)};
  for ([[maybe_unused]] const auto iteration : state) {
    rules::Outcome odds = runner::run_one({.engine = runner::Engine::exact, .threads = 1}, task);
    benchmark::DoNotOptimize(odds);
  }
}

bool has_exact_answer(const rules::Kind& kind) {
  try {
    runner::check_playable({.engine = runner::Engine::exact}, rules::Settings(kind).resolve(), {});
    return true;
  } catch (const rules::Refusal&) {
    return false;
  }
}

void register_cases(const rules::Kind& kind) {
  for (const runner::Engine engine : {runner::Engine::reference, runner::Engine::vector}) {
    const std::string name = kind.name + "/" + std::string(runner::name_of(engine));
    benchmark::RegisterBenchmark(name.c_str(), play_blocks, &kind, engine);
  }
  if (has_exact_answer(kind)) {
    benchmark::RegisterBenchmark((kind.name + "/exact").c_str(), solve, &kind);
  }
}

}  // namespace
}  // namespace killdice

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
  for (const auto* kind : killdice::rules::all_kinds()) killdice::register_cases(*kind);
  benchmark::RunSpecifiedBenchmarks();
  benchmark::Shutdown();
  return 0;
}
