#pragma once

#include <string_view>

#include "model/question.hpp"

namespace killdice::formats {

/// Reads the bytes of a spreadsheet of cells, with a column for each parameter and perhaps a
/// `label` and columns of the user's own, whose headings start with #. Errors begin with `origin`
/// and the line.
model::Axis parse_cells(const model::Kind& kind, std::string_view bytes, std::string_view origin);

}  // namespace killdice::formats
