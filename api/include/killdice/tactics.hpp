#pragma once

#include <killdice/export.hpp>
#include <killdice/job.hpp>
#include <killdice/scenario.hpp>
#include <killdice/tally.hpp>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

namespace killdice {

/// A row of decisions.csv, and its words.
struct Decision {
  std::string side{};     ///< who makes it
  std::string name{};     ///< as the rules name it
  double per_battle = 0;  ///< the times that it is made in an average battle
  /// What the side loses by taking the usual option there; empty if that play may never end.
  std::optional<Estimate> worth{};
  std::string commonest{};     ///< the option that is taken the most
  double commonest_share = 0;  ///< in this share of its choices
  /// Sentences on what it sees, whether it matters, and how to play it.
  std::vector<std::string> advice{};
};

/// A row of plays.csv.
struct Pairing {
  /// How the side that wants the aim high plays: "best", "usual", "random", "saved" or "reply".
  /// It is empty for a side with no choices.
  std::string high{};
  std::string low{};  ///< the same of the other side
  /// The mean of the aim; empty if that play may never end, or the engine refuses it.
  std::optional<Estimate> estimate{};
};

/// What `tactics` finds.
struct Tactics {
  std::vector<Decision> decisions{};  ///< in the order of the rules
  std::vector<Pairing> plays{};       ///< the first is the one that the options ask for
  /// Whether the best play was solved for. If not it is only the best found.
  bool optimal = false;
  /// The text of strategy.json, for Options::strategy.
  std::string strategy{};
};

/// How should a rules file with choices be played, and does each choice matter? It throws Error for
/// bad input before any trial is played, and within a moment of a request to stop.
KILLDICE_EXPORT Tactics tactics(const Scenario& scenario, const Options& options = {},
                                const std::stop_token& stop = {});

}  // namespace killdice
