#pragma once

#include <string>
#include <vector>

#include "analysis/sensitivity.hpp"
#include "formats/records.hpp"
#include "service/core/answer.hpp"

namespace killdice::service {

/// The names of the files that `sensitivity` writes, the main one first.
const std::vector<std::string>& sensitivity_file_names();

/// Those files, in that order.
std::vector<NamedTable> sensitivity_files(const analysis::Grid& grid, const model::Metric& metric,
                                          const analysis::Sensitivity& found);

/// "up", "down" or "no"; empty for words and lists.
std::string monotone_text(const analysis::Influence& influence);

}  // namespace killdice::service
