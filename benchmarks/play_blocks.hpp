#pragma once

#include <benchmark/benchmark.h>

#include "run/method.hpp"

namespace killdice {

/// Plays a block at each iteration, on one thread, and reports the trials a second.
inline void play_blocks(benchmark::State& state, const model::Scenario& scenario,
                        const runner::Method& method) {
  const auto sampler = runner::prepare(method, scenario, {});
  model::Tally tally = scenario.empty_tally({});
  dice::Address address;
  for ([[maybe_unused]] const auto iteration : state) {
    sampler->play(address, sampler->block_trials(), tally);
    ++address.block;
  }
  state.counters["trials"] = {static_cast<double>(tally.trials), benchmark::Counter::kIsRate};
}

}  // namespace killdice
