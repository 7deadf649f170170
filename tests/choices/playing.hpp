#pragma once

#include <optional>
#include <string>

#include "model/settings.hpp"
#include "run/method.hpp"

namespace killdice::testing {

inline constexpr std::array kEveryEngine = {runner::Engine::exact, runner::Engine::vector,
                                            runner::Engine::reference};

/// Of a file in tests/data/decisions, with changes such as "tiles=6 dice=1".
model::Settings decision_game(const std::string& file, const std::string& changes = "");
model::Settings game_from(const std::string& text);
model::Settings played(model::Settings settings, model::How high, model::How low);
model::Settings practised(model::Settings settings, std::uint64_t trials);

model::Outcome outcome_on(runner::Engine engine, const model::Settings& settings,
                          std::uint64_t trials = 0);
double mean_of(const model::Outcome& outcome, std::size_t metric = 0);
/// Of the first result.
inline double exact_mean(const model::Settings& settings) {
  return mean_of(outcome_on(runner::Engine::exact, settings));
}

/// The same, with what the vector engine learns for each best side as a saved strategy.
model::Settings with_what_is_learned(model::Settings settings);

/// The mean of the aim for players who see all that has happened, by plain expectiminimax over the
/// interpreter's trials. It is empty if the tree has more leaves than these.
std::optional<double> expectiminimax(const model::Settings& settings, int most_leaves);

}  // namespace killdice::testing
