#pragma once

#include <vector>

#include "analysis/tactics/preferences.hpp"

// A strategy put so that a person can play by it.
namespace killdice::analysis {

/// A test of what is looked at.
struct SeenTest {
  enum class Is : std::uint8_t {
    /// Its number is no more than `against`.
    at_most,
    /// Its sight is the one at that place.
    the_same,
    /// Its number is less than that of the thing at that place among those looked at.
    below,
  };
  Is is;
  /// A place among the things that are looked at.
  int seen;
  int against;
  /// False for the opposite of all that.
  bool holds = true;
};

struct Advice {
  std::vector<SeenTest> when;
  Pick pick;
};

/// The leaves of a small decision tree, which is grown by always making the split that agrees the
/// most with the strategy. It is empty if there is never more than one option to tell apart.
std::vector<Advice> advise(const Census& census);

/// For a decision that looks at one or two things: what to do for each value of them.
struct TacticCard {
  /// The places of the things among those looked at, and their sights in order. With one thing,
  /// nothing goes across.
  int down = 0;
  std::vector<int> rows{};
  std::vector<int> columns{};
  /// Row after row. One that never comes up has a `per_battle` of 0.
  std::vector<Pick> picks{};
};
/// Empty for any other decision, or if the values are too many.
std::optional<TacticCard> card_of(const Census& census);

/// The looks that are often on offer beside others, and are never taken.
std::vector<int> never_taken(const Census& census);

}  // namespace killdice::analysis
