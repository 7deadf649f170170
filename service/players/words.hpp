#pragma once

#include <string>

#include "analysis/players.hpp"

// How the sides of a game played, in words.
namespace killdice::service {

/// A strategy's folder without those that lead to it, which may be private.
std::string folder_to_show(std::string folder);

/// What was asked of the players, to tell two jobs apart: "attacker=best, defender=usual".
std::string play_as_typed(const model::Settings& settings);

/// "1.8 ±0.3 points" of a chance, or "0.021 ±0.004".
std::string gain_text(const analysis::Estimate& gain, bool of_a_chance);

/// How the sides that were to play their best came by their play.
enum class Found : std::uint8_t { optimal, learned, each_in_some };

/// "attacker played for a high win, by ...", and the same of the other side. `practice` is "1,000
/// trials", or the like.
std::string how_they_played(const model::Scenario& scenario, Found found,
                            const std::string& practice);

/// "a fresh reply gained 1.8 ±0.3 points for attacker and ...".
std::string what_replies_gained(const model::Scenario& scenario, const analysis::Gains& gains);

/// That something is hidden, and what players who saw everything would get, of a scenario that the
/// exact engine has had to learn.
std::string what_is_hidden(const model::Scenario& scenario, const std::stop_token& stop);

}  // namespace killdice::service
