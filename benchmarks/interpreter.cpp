// Trials a second on one thread, as interpret/FILE, for the reference engine on rules files.
#include <benchmark/benchmark.h>

#include <fstream>
#include <iterator>
#include <string>

#include "games/rules_file.hpp"
#include "model/settings.hpp"
#include "reference/engine.hpp"

namespace killdice {
namespace {

void interpret(benchmark::State& state, const char* name) {
  const auto read = [](const std::string& path) {
    std::ifstream file(path);
    return std::string(std::istreambuf_iterator<char>(file), {});
  };
  const std::string path = std::string(KILLDICE_BENCH_RULES "/") + name + ".kd";
  const model::Scenario scenario =
      model::Settings(*games::declare_rules_file({path, read(path)}, read)).resolve();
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
