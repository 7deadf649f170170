#pragma once

#include <string_view>

#include "rules/question.hpp"

namespace killdice::formats {

/// Reads the bytes of a spreadsheet of cells, with a column for each parameter and perhaps a
/// `label`. Errors begin with `origin` and the line.
rules::Axis parse_cells(const rules::Kind& kind, std::string_view bytes, std::string_view origin);

}  // namespace killdice::formats
