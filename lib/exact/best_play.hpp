#pragma once

#include <array>
#include <optional>
#include <stop_token>

#include "model/key_map.hpp"
#include "model/kind.hpp"

// The exact engine on a rules file with choices. These throw Refusal for a game that is too large,
// Fault, and Stopped.
namespace killdice::exact {

/// The optimal way for the sides that the scenario's play has at their best, against the way that
/// it gives any other. It is empty if something that matters is hidden from them.
std::optional<model::Policy> best_play(const model::Scenario& scenario,
                                       const std::stop_token& stop);

/// The mean of the aim under that play, if there is such play and a second or two will find it.
std::optional<double> optimum_if_quick(const model::Scenario& scenario,
                                       const std::stop_token& stop);

/// The mean of the aim if those sides saw everything that had happened.
double value_seeing_all(const model::Scenario& scenario, const std::stop_token& stop);

/// How often things come up in an average trial, for one decision.
struct Frequencies {
  /// By strategy::Offer::situation.
  model::KeyMap<double> situations{};
  /// The options that are taken, by the hash of their facts.
  model::KeyMap<double> options{};
  double all = 0;
};
/// By decision. The scenario has its policy, under which every trial ends.
std::vector<Frequencies> frequencies_of_choices(const model::Scenario& scenario,
                                                const std::stop_token& stop);

}  // namespace killdice::exact
