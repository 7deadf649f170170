#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "model/display.hpp"

// UTF-8 text, measured in the columns that it takes on a terminal.
namespace killdice::sim {

/// Tables and paragraphs keep within this many columns where they can.
inline constexpr std::size_t kPageColumns = 100;

using model::display_width;
using model::harmless;
using model::shortened;

enum class Align { left, right };

/// Filled with spaces to `columns` at least.
std::string padded(std::string_view text, std::size_t columns, Align align = Align::left);

/// Harmless lines, each indented and ending in a line feed, broken between words to fit the page.
std::string paragraph(std::string_view text, std::size_t indent = 0);

/// A bar of `share` (0 to 1) of `columns`, in eighths of a column, with no spaces after it.
std::string bar(double share, std::size_t columns);

/// One column for each height, scaled to the highest. Only a height of 0 is blank. If there are too
/// many, neighbours are added together.
std::string sparkline(const std::vector<double>& parts, std::size_t most_columns);

}  // namespace killdice::sim
