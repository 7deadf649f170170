#pragma once

#include <vector>

#include "service/commands/sweep/swept.hpp"

namespace killdice::service {

/// Every cell's figure, led by the notable ones if there are many.
std::vector<WordedTable> cell_tables(const Swept& swept, const Style& style);

/// Why cells were skipped, or fell short of their precision.
WordedTable reasons_table(const Results& results, const Style& style);

}  // namespace killdice::service
