#pragma once

#include <string>
#include <string_view>

// UTF-8 text that is fit to show, measured in the columns of a fixed-width font.
namespace killdice::formats {

/// The text with control characters, which could move the cursor or turn the line round, and bytes
/// that are not UTF-8 replaced. Anything that a user wrote goes through this before it is shown.
std::string harmless(std::string_view text);

std::size_t display_width(std::string_view text);

/// Cut to `columns` at most, ending in an ellipsis if it was cut.
std::string shortened(std::string_view text, std::size_t columns);

}  // namespace killdice::formats
