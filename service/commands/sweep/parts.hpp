#pragma once

#include <vector>

#include "service/commands/sweep/swept.hpp"
#include "service/scenery/scenery.hpp"

// The parts of a run's or a sweep's content.
namespace killdice::service {

/// The sentence, the tables and the figures of a job that has one cell.
void add_one_cell(const Swept& swept, const Style& style, std::vector<Chart> scenery,
                  Content& content);

/// The rows of a kind's item table for a cell; none if it has no such table.
std::vector<Item> items_in(const Swept& swept, std::size_t cell);

/// All the figures of a sweep of one axis, in their groups.
std::vector<std::vector<Chart>> charts_along_a_line(const Swept& swept, const Style& style,
                                                    std::vector<Chart> scenery);

/// Every cell's figure, led by the notable ones if there are many.
std::vector<WordedTable> cell_tables(const Swept& swept, const Style& style);

/// Why cells were skipped, or fell short of their precision.
WordedTable reasons_table(const Results& results, const Style& style);

}  // namespace killdice::service
