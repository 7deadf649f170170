#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "model/kind.hpp"
#include "model/sampler.hpp"

namespace killdice::runner {

inline constexpr std::uint64_t kMostTrials = 10'000'000'000'000;
inline constexpr int kMostThreads = 1024;

enum class Engine { vector, reference, exact };

/// The engines as users name them, in the order of `Engine`.
inline constexpr std::array<std::string_view, 3> kEngineNames = {"vector", "reference", "exact"};
inline std::string_view name_of(Engine engine) { return kEngineNames[static_cast<int>(engine)]; }

/// How scenarios are played. Only the engine, the seed and the watch bear on the counts.
struct Method {
  Engine engine = Engine::vector;
  std::uint64_t seed = 1;
  /// 0 leaves it to OpenMP.
  int threads = 0;
  /// One of `vector::instruction_sets()`, or empty for the best.
  std::string instruction_set{};
  /// The processors that this process may keep busy, if it has a quota. It limits OpenMP's choice.
  int quota = 0;
  /// Whether the reference engine plays each cell that the vector engine refuses.
  bool falls_back = false;
  /// A log is kept only of rules that write to one.
  model::Watch watch = model::Watch::nothing;
};

/// Throws Refusal if the method would refuse the scenario. No trial is played.
void check_playable(const Method& method, const model::Scenario& scenario,
                    const model::Expressions& expressions);

/// Makes a scenario ready for the method's engine, which must not be the exact one. If it has
/// choices it must have been given its players.
std::unique_ptr<model::Sampler> prepare(const Method& method, const model::Scenario& scenario,
                                        const model::Expressions& expressions);

}  // namespace killdice::runner
