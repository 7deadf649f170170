#pragma once

#include <vector>

#include "json.hpp"
#include "service/commands/sweep/cell_row.hpp"
#include "service/core/chart.hpp"

// What the page shows of finished cells, besides their document.
namespace killdice::web {

/// The `Odds` of a run's one cell, which has figures.
Json odds_json(const service::SweepPlan& plan, const service::CellRow& row);

/// A cell's figure for the metric of interest, as it passes from one worker to another.
Json cell_json(const service::SweepPlan& plan, const service::CellRow& row);

/// The charts of the metric of interest, from an array of such cells: any of them, in any order.
std::vector<service::Chart> sweep_charts(const service::SweepPlan& plan, const Json& cells);

}  // namespace killdice::web
