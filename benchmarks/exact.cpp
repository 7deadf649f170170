// The time that the exact engine takes on the defaults, and on its large cases.
#include <benchmark/benchmark.h>

#include <string>
#include <utility>
#include <vector>

#include "exact/engine.hpp"
#include "games/kinds.hpp"
#include "model/settings.hpp"

namespace killdice {
namespace {

using Changes = std::vector<std::pair<std::string, model::Value>>;

void solve(benchmark::State& state, const model::Kind& kind, const Changes& changes) {
  model::Settings settings(kind);
  for (const auto& [name, value] : changes) settings.set(name, value);
  const model::Scenario scenario = settings.resolve();
  for ([[maybe_unused]] const auto iteration : state) {
    model::Odds odds = exact::solve(scenario, {});
    benchmark::DoNotOptimize(odds);
  }
}

void exact_wall(benchmark::State& state, const char* targeting, int attackers, int defenders,
                int men) {
  solve(state, games::assault_kind(),
        {{"fire.targeting", std::string(targeting)},
         {"attacker.squads", attackers},
         {"defender.squads", defenders},
         {"squad.men", men}});
}

/// Near the most dice, on the longest sheet, with the squads armed in four different ways.
void exact_heavy_wall(benchmark::State& state, const char* targeting, int attackers,
                      int defenders) {
  solve(state, games::assault_kind(),
        {{"fire.targeting", std::string(targeting)},
         {"attacker.squads", attackers},
         {"defender.squads", defenders},
         {"support.squads", 40},
         {"sheet.boxes", model::Numbers{5, 10, 15, 20, 25, 30, 35, 100}},
         {"dice.revolver", 7},
         {"dice.rifle", 8},
         {"dice.lmg", 9},
         {"dice.hmg", 10},
         {"attacker.hmg", 2},
         {"attacker.lmg", 2},
         {"attacker.revolvers", 1}});
}

void exact_block(benchmark::State& state, int men, int tubes, int rounds) {
  solve(state, games::barrage_kind(),
        {{"target.formation", std::string("block")},
         {"target.men", men},
         {"mortar.tubes", tubes},
         {"mortar.rounds", rounds},
         {"cover.canopy_chance", 20}});
}

void exact_default(benchmark::State& state, const model::Kind& kind) { solve(state, kind, {}); }

constexpr auto kUnit = benchmark::kMillisecond;

// clang-format off
BENCHMARK_CAPTURE(exact_default, wall, games::assault_kind())->Unit(kUnit);
BENCHMARK_CAPTURE(exact_default, barrage, games::barrage_kind())->Unit(kUnit);
BENCHMARK_CAPTURE(exact_wall, 10v6_spread, "spread", 10, 6, 3)->Unit(kUnit);
BENCHMARK_CAPTURE(exact_wall, 10v6_paired, "paired", 10, 6, 3)->Unit(kUnit);
BENCHMARK_CAPTURE(exact_wall, 20v2_spread, "spread", 20, 2, 3)->Unit(kUnit);
BENCHMARK_CAPTURE(exact_wall, 3v2_12_men, "spread", 3, 2, 12)->Unit(kUnit);
BENCHMARK_CAPTURE(exact_wall, 6v4_12_men, "spread", 6, 4, 12)->Unit(kUnit);
BENCHMARK_CAPTURE(exact_heavy_wall, 10v2_spread, "spread", 10, 2)->Unit(kUnit);
BENCHMARK_CAPTURE(exact_heavy_wall, 10v2_paired, "paired", 10, 2)->Unit(kUnit);
BENCHMARK_CAPTURE(exact_heavy_wall, 6v4_spread, "spread", 6, 4)->Unit(kUnit);
BENCHMARK_CAPTURE(exact_heavy_wall, 6v4_paired, "paired", 6, 4)->Unit(kUnit);
BENCHMARK_CAPTURE(exact_block, 16_men_2400_bombs, 16, 12, 200)->Unit(kUnit);
BENCHMARK_CAPTURE(exact_block, 20_men_6_bombs, 20, 1, 6)->Unit(kUnit);
// clang-format on

}  // namespace
}  // namespace killdice
