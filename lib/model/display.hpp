#pragma once

#include <string>
#include <string_view>

// What the C library knows of UTF-8 letters: which are fit to show, their case, and their width in
// the columns of a fixed-width font.
namespace killdice::model {

/// The text with control characters, which could move the cursor or turn the line round, and bytes
/// that are not UTF-8 replaced. Anything that a user wrote goes through this before it is shown.
std::string harmless(std::string_view text);

/// In small letters, in any alphabet, for comparing.
std::string case_folded(std::string_view text);

std::size_t display_width(std::string_view text);

/// Cut to `columns` at most, ending in an ellipsis if it was cut.
std::string shortened(std::string_view text, std::size_t columns);

}  // namespace killdice::model
