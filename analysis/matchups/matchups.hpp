#pragma once

#include <array>
#include <optional>
#include <vector>

#include "analysis/executor.hpp"
#include "analysis/matchups/question.hpp"

namespace killdice::analysis {

/// What is sure about taking a choice.
enum class Advice {
  always,
  sometimes,  ///< its share of the time, in a mix
  as_good,    ///< it has no share, but ties with what has
  never,
  unsure,  ///< the trials cannot tell it from the best
};

struct ChoiceResult {
  /// How often to take it, if the pairs are just as they were measured.
  double share = 0;
  Advice advice = Advice::unsure;
  /// Against the other side's mix, from fresh trials. Those of all choices hold jointly at 95%.
  Estimate estimate{};
  /// Another choice of its side, or a mix of others, is surely no worse against everything, and
  /// better against something.
  bool dominated = false;
  /// Empty if it takes a mix.
  std::optional<std::size_t> dominated_by{};
  /// The other side's best answer to it, of the choices in that side's mix, if that is sure.
  std::optional<std::size_t> answer{};
};

struct Matchups {
  /// For each pair of `Choices`. The mixes are worked out from these.
  std::vector<Estimate> pairs{};
  std::array<std::vector<ChoiceResult>, 2> choices{};
  /// What the game is worth under best play. It lies between the worst that our mix can meet and
  /// the best answer to theirs, so its interval holds the true value even if the mixes are a little
  /// out.
  Estimate value{};
  /// Whether it is sure that no one choice of each side would do.
  bool must_mix = false;
  std::uint64_t trials = 0;
  bool short_of_precision = false;

  /// The choices with a share, the most often taken first.
  std::vector<std::size_t> mix_of(std::size_t side) const;
};

/// Throws InputError if the engine refuses the first pair. No trial is played.
void require_answerable(const MatchupsQuestion& question, const Choices& choices,
                        const runner::Method& method);

/// Is there one best choice? Plays every pair, solves that game, and plays each choice afresh
/// against the other side's mix. Throws InputError if the engine refuses a pair.
Matchups matchups(const MatchupsQuestion& question, const Choices& choices, Executor& executor);

}  // namespace killdice::analysis
