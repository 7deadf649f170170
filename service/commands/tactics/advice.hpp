#pragma once

#include <array>
#include <string>
#include <vector>

#include "analysis/tactics/tactics.hpp"

// What `tactics` has found, in words. They rest on more than its tables hold, so the answer keeps
// them among its details.
namespace killdice::service {

using SideTexts = std::array<std::string, model::kSides>;

/// The names of the details for a row of decisions.csv, from 0.
inline std::string advice_detail(std::size_t row) { return "advice " + std::to_string(row + 1); }
inline std::string card_detail(std::size_t row) { return "card " + std::to_string(row + 1); }

/// A heading that says what the decision sees; whether it matters; and then how to play it.
std::vector<std::string> advice_lines(const analysis::Tactics& found,
                                      const analysis::DecisionStudy& study);

/// The headings down and across, the number of columns, and then each line of the card: the labels
/// of the columns, and each row with its label first. It is empty if the decision has no card.
std::vector<std::string> card_texts(const analysis::Tactics& found, const analysis::Census& census);

/// "attacker best, defender usual".
std::string pairing_words(const SideTexts& sides, const SideTexts& ways);

std::string tactics_sentence(const analysis::Tactics& found);

}  // namespace killdice::service
