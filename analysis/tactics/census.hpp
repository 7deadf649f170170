#pragma once

#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "model/key.hpp"
#include "run/method.hpp"

namespace killdice::analysis {

/// The situations that one decision comes to under some play, and what is done in them.
struct Census {
  /// A value that a player has seen.
  struct Sight {
    std::string text;
    /// Yes and no are words here.
    std::optional<int> number;
  };
  /// What is known of an option.
  struct Look {
    std::string text;
    /// A place in `sights` for each of `facts`, or -1. It may be shorter than that.
    std::vector<int> facts;
    /// The times in a battle that it is taken.
    double taken = 0;
  };
  /// All the options of one look, but that the usual one stands alone.
  struct Option {
    int look;
    bool is_usual;
    int count;
    double share;
  };
  struct Situation {
    /// A place in `sights` for each thing that is looked at.
    std::vector<int> seen;
    std::vector<Option> options;
    double per_battle = 0;
  };

  int decision = 0;
  double per_battle = 0;
  /// The fields that a `by` gives. An option that is known by one value has one, with no name.
  std::vector<std::string> facts{};
  std::vector<Sight> sights{};
  std::vector<Look> looks{};
  /// The commonest first.
  std::vector<Situation> situations{};
  /// A decision of the same side that often follows a mix here, and does not see how that fell.
  std::optional<int> forgotten_at{};
};

/// One for each decision, from trials that the interpreter plays. With the exact engine those only
/// find the situations, and how often each comes up is exact. The scenario has its players.
std::vector<Census> take_census(const runner::Method& method, const model::Scenario& scenario,
                                const std::stop_token& stop);

}  // namespace killdice::analysis
