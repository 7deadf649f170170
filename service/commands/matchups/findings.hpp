#pragma once

#include <string>
#include <vector>

#include "analysis/matchups/matchups.hpp"
#include "formats/records.hpp"

namespace killdice::service {

std::vector<std::string> mix_columns(const analysis::Choices& choices);
std::vector<std::string> pair_columns(const analysis::Choices& choices);

/// As `take_it` has it in mix.csv: "always", "cannot tell".
std::string advice_word(analysis::Advice advice);
/// "33%", "<1%".
std::string share_text(double share);
/// The name of the detail that has a side's `dominators`.
std::string dominators_detail(std::size_t side);

/// What `matchups` found, for its files and for people. The arguments must outlive it.
class MatchupsFindings {
 public:
  MatchupsFindings(const analysis::Choices& choices, model::Metric metric,
                   const analysis::Matchups& found);

  formats::Table mix_table() const;
  formats::Table pairs_table() const;
  std::string sentence() const;
  /// For each of a side's dominated rows of mix.csv, the rank in that side of the choice that
  /// dominates it, or 0 if that takes a mix: "1 1 0".
  std::string dominators(std::size_t side) const;

 private:
  /// A side's choices: those of its mix by their shares, and then the rest from the best down.
  std::vector<std::size_t> ranked(std::size_t side) const;
  /// "pikes" for a lone word, and otherwise "(squads=3, hmg=2)".
  std::string name_of(std::size_t side, std::size_t choice) const;
  /// Whether both sides choose among the very same values.
  bool is_mirrored() const;
  /// One text if it is the same for both sides; otherwise each that is not empty, with its side.
  static std::string for_each_side(const std::string& ours, const std::string& theirs);

  std::string mix_text(std::size_t side) const;
  std::string circle_text() const;
  /// Those of a side's choices that fit, by name if they are few.
  std::string list_text(std::size_t side, bool (*fits)(const analysis::ChoiceResult&)) const;
  std::string best_text() const;

  const analysis::Choices& choices_;
  model::Metric metric_;
  const analysis::Matchups& found_;
};

}  // namespace killdice::service
