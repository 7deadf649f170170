#pragma once

#include <array>
#include <optional>

#include "analysis/executor.hpp"
#include "analysis/statistics.hpp"

// What every analysis of a game with choices needs to know of its players.
namespace killdice::analysis {

/// runner::with_players, for work that is outside any round. Throws Stopped.
model::Scenario with_players(const runner::Method& method, const model::Settings& settings,
                             const std::stop_token& stop);

/// The play of a scenario that has its players, with each side's best as a saved strategy.
model::Play finished_play(const model::Scenario& scenario);
/// The same, but that one side learns afresh against the other.
model::Play reply_to(model::Play finished, int side);

/// The trials that take a second or two, and are enough to tell two ways of playing apart.
std::uint64_t trials_to_judge_play(const model::Scenario& scenario);

/// Whether the aim is a chance.
bool aims_at_a_chance(const model::Scenario& scenario);
Estimate estimate_aim(const model::Scenario& scenario, const model::Outcome& outcome);

/// How much better `after` is for a side than `before`, from independent trials.
Estimate gain_of(int side, const Estimate& before, const Estimate& after);

/// What a fresh reply gains for each of these sides, against the play that the settings come to.
using Gains = std::array<std::optional<Estimate>, model::kSides>;
Gains gains_of_replies(const model::Settings& settings, std::array<bool, model::kSides> sides,
                       Executor& executor, const std::stop_token& stop);

}  // namespace killdice::analysis
