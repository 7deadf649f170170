// Trials a second on one thread, as play/SCENARIO/reference and play/SCENARIO/INSTRUCTION_SET, for
// a built-in of each kind and for each file in benchmarks/scenarios.
#include <benchmark/benchmark.h>

#include <filesystem>
#include <fstream>
#include <iterator>
#include <set>
#include <string>

#include "formats/scenario_file.hpp"
#include "play_blocks.hpp"
#include "run/method.hpp"
#include "vector/engine.hpp"

namespace killdice {
namespace {

void register_cases(const std::string& name, std::string_view toml) {
  const model::Scenario scenario = formats::parse_scenario(toml, name).settings.resolve();
  const auto add = [&](const std::string& executor, const runner::Method& method) {
    benchmark::RegisterBenchmark(("play/" + name + "/" + executor).c_str(), play_blocks, scenario,
                                 method);
  };
  add("reference", {.engine = runner::Engine::reference});
  for (const std::string& set : vector::instruction_sets()) add(set, {.instruction_set = set});
}

void register_all() {
  for (const char* name : {"wall-game2", "mortar-medium", "town-game2"}) {
    register_cases(name, formats::find_built_in(name)->toml);
  }
  const std::set<std::filesystem::path> paths(
      std::filesystem::directory_iterator(KILLDICE_BENCH_SCENARIOS), {});
  for (const std::filesystem::path& path : paths) {
    std::ifstream file(path);
    register_cases(path.stem(), std::string(std::istreambuf_iterator<char>(file), {}));
  }
}

}  // namespace
}  // namespace killdice

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
  killdice::register_all();
  benchmark::RunSpecifiedBenchmarks();
  benchmark::Shutdown();
  return 0;
}
