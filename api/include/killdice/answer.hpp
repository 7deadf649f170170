#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace killdice {

/// A result table, as the program writes it.
struct ResultTable {
  std::string name{};  ///< that of its file: "balance.csv"
  std::string csv{};   ///< the file's contents
};

/// What the program says of a question, besides the figures that a function returns. The words are
/// for people, and may change between releases.
struct Answer {
  /// The answer in a sentence or two.
  std::string sentence{};
  /// An analysis's result tables, the main one first.
  std::vector<ResultTable> tables{};
  /// All that the program would note, such as a parameter that changed nothing.
  std::vector<std::string> notes{};
  /// False where the program exits with 1: a check did not pass, or a search found nothing.
  bool met = true;
  /// The most trials allowed were too few for the precision.
  bool short_of_precision = false;
  /// The settings that `balance` left out because the engine refused them. If there are any, its
  /// finalists are the best of the rest only.
  std::size_t refused_settings = 0;
  /// How the sides played, and for what; empty if the rules have no choices.
  std::string players{};
};

/// How far the work has come. An analysis plays several rounds, each of which runs from 0 to 1.
struct Progress {
  std::string round{};       ///< what is being played: "finalists"; empty in `run`
  double share = 0;          ///< of this round, from 0 to 1
  std::uint64_t trials = 0;  ///< those played so far, in all rounds
};

}  // namespace killdice
