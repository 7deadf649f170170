#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "model/choices.hpp"
#include "model/key_map.hpp"

// How the sides of a rules file play.
namespace killdice::model {

/// How one decision is made. strategy/offer.hpp and features.hpp say what its numbers are keyed by.
struct Tactic {
  enum class Form : std::uint8_t {
    /// A chance for each option of each situation, where that is not just the usual option.
    shares,
    /// A weight for each feature of an option.
    weights,
    /// The same, and one for each option of each whole situation.
    weights_and_table,
    /// Only the last.
    table,
  };
  Form form = Form::shares;
  KeyMap<double> numbers{};
  /// With weights, an option is left out if it has less than this part of the likeliest's chance.
  double cutoff = 0;
};

/// One side's way of making all its decisions. With no tactics it takes the usual options.
struct Strategy {
  /// By site.
  std::vector<Tactic> tactics{};
  /// The trials that it was learned from; or 0, if it was solved for and is optimal.
  std::uint64_t practice = 0;
  /// What it was played for: Aim::name.
  std::string aim{};
  /// A hash of the tactics in any order, which `seal` works out. Files keep it, to show damage.
  std::uint64_t identity = 0;
};
using SharedStrategy = std::shared_ptr<const Strategy>;
SharedStrategy seal(Strategy strategy);

enum class How : std::uint8_t { best, usual, random, saved };
inline constexpr std::array<const char*, 4> kHowWords = {"best", "usual", "random", "saved"};

struct Way {
  How how = How::best;
  /// Of a saved one: the strategy, and its folder as the user named it.
  SharedStrategy strategy{};
  std::string folder{};
  /// What a fresh reply to it gained when it was learned: "1.2 ±0.3 points".
  std::string reply_gained{};

  const char* word() const { return kHowWords[static_cast<int>(how)]; }
};

inline constexpr std::uint64_t kLeastPractice = 100;
inline constexpr std::uint64_t kMostPractice = 10'000'000'000;

/// What the user has asked of the players.
struct Play {
  std::array<Way, kSides> sides{};
  /// If it is empty, it is worked out from the game's steps.
  std::optional<std::uint64_t> practice{};
  /// One decision that is made in the usual way or at random, however its side plays otherwise.
  std::optional<std::pair<int, How>> except{};
  /// Each attempt at learning has dice of its own.
  std::uint32_t attempt = 0;

  /// It is 0 for the default.
  std::uint64_t identity() const;
  bool operator==(const Play& other) const { return identity() == other.identity(); }
};

/// How every decision is made, once nothing is left to learn or to solve.
struct Policy {
  /// By decision: usual, random or saved.
  std::vector<How> hows{};
  std::array<SharedStrategy, kSides> strategies{};

  /// A side that is to play its best has a strategy with no tactics.
  Policy(const Play& play, int decisions);

  /// Null if there is none.
  const Tactic* tactic(int decision) const;
  std::uint64_t identity() const;
};

}  // namespace killdice::model
