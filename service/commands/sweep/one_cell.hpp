#pragma once

#include <vector>

#include "service/commands/sweep/swept.hpp"
#include "service/scenery/scenery.hpp"

namespace killdice::service {

/// The sentence, the tables and the figures of a job that has one cell.
void add_one_cell(const Swept& swept, const Style& style, std::vector<Chart> scenery,
                  Content& content);

/// The rows of a kind's item table for a cell; none if it has no such table.
std::vector<Item> items_in(const Swept& swept, std::size_t cell);

}  // namespace killdice::service
