// What a metric of one's own costs the default wall: the speed with it over the speed without,
// block by block in turn.
#include <benchmark/benchmark.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <string>
#include <vector>

#include "formats/measure.hpp"
#include "formats/scenario_file.hpp"
#include "run/method.hpp"

namespace killdice {
namespace {

constexpr int kBlocksOfEach = 300;

void own_metric(benchmark::State& state, const std::string& text, bool is_given) {
  const model::Scenario wall =
      formats::parse_scenario(formats::find_built_in("wall-game2")->toml, "wall")
          .settings.resolve();
  const std::array<model::Expressions, 2> counted = {
      {{},
       is_given ? model::Expressions{formats::parse_given(*wall.kind, text)}
                : formats::parse_measure(*wall.kind, text).expressions}};
  const std::array samplers = {runner::prepare({}, wall, counted[0]),
                               runner::prepare({}, wall, counted[1])};
  std::array tallies = {wall.empty_tally(counted[0]), wall.empty_tally(counted[1])};
  std::vector<double> ratios;
  dice::Address address;
  for ([[maybe_unused]] const auto iteration : state) {
    std::array<std::chrono::duration<double>, 2> times{};
    for (std::size_t which = 0; which < samplers.size(); ++which) {
      const auto start = std::chrono::steady_clock::now();
      samplers[which]->play(address, samplers[which]->block_trials(), tallies[which]);
      times[which] = std::chrono::steady_clock::now() - start;
    }
    ratios.push_back(times[0] / times[1]);
    ++address.block;
  }
  std::sort(ratios.begin(), ratios.end());
  state.counters["speed_kept"] = ratios[ratios.size() / 2];
}

BENCHMARK_CAPTURE(own_metric, test, "attacker_killed > defender_killed or taken_by_fire", false)
    ->Iterations(kBlocksOfEach);
BENCHMARK_CAPTURE(own_metric, margin, "defender_killed - attacker_killed", false)
    ->Iterations(kBlocksOfEach);
BENCHMARK_CAPTURE(own_metric, ratio, "round(100 * defender_killed / max(1, attacker_killed))",
                  false)
    ->Iterations(kBlocksOfEach);
BENCHMARK_CAPTURE(own_metric, points,
                  "20 * attacker_win + 3 * defender_killed + 8 * defender_surrendered - 2 * "
                  "attacker_killed - attacker_grenades_used",
                  false)
    ->Iterations(kBlocksOfEach);
BENCHMARK_CAPTURE(own_metric, given, "attacker_killed > defender_killed", true)
    ->Iterations(kBlocksOfEach);

}  // namespace
}  // namespace killdice
