// The time that the exact engine takes on rules files, as solved/NAME, compiling included.
#include <benchmark/benchmark.h>

#include <string>
#include <utility>
#include <vector>

#include "exact/engine.hpp"
#include "model/errors.hpp"
#include "model/settings.hpp"
#include "rules_file.hpp"

namespace killdice {
namespace {

using Numbers = std::vector<std::pair<std::string, int>>;

void solved(benchmark::State& state, const std::string& name, const Numbers& changes) {
  model::Settings settings(*bench_rules_file(name));
  for (const auto& [parameter, value] : changes) settings.set(parameter, value);
  const model::Scenario scenario = settings.resolve();
  for ([[maybe_unused]] const auto iteration : state) {
    try {
      model::Odds odds = exact::solve(scenario, {});
      benchmark::DoNotOptimize(odds);
    } catch (const model::Refusal&) {
      state.SetLabel("refused");
    }
  }
}

// clang-format off
BENCHMARK_CAPTURE(solved, invasion_200v200, "invasion", {{"attackers", 200}, {"defenders", 200}});
BENCHMARK_CAPTURE(solved, axis_allies, "axis-allies", {});
BENCHMARK_CAPTURE(solved, firefight, "firefight", {});
BENCHMARK_CAPTURE(solved, battle_dice_10v10, "battle-dice", {{"red_units", 10}, {"blue_units", 10}});
BENCHMARK_CAPTURE(solved, wall, "wall", {});
BENCHMARK_CAPTURE(solved, barrage, "barrage", {});
BENCHMARK_CAPTURE(solved, slow/wall_6v4, "wall", {{"attacker_squads", 6}, {"defender_squads", 4}});
BENCHMARK_CAPTURE(solved, slow/barrage_200_rounds, "barrage", {{"mortar_rounds", 200}});
BENCHMARK_CAPTURE(solved, slow/skirmish_60v60, "skirmish", {{"red_men", 60}, {"blue_men", 60}});
BENCHMARK_CAPTURE(solved, slow/town, "town", {});
// clang-format on

}  // namespace
}  // namespace killdice
