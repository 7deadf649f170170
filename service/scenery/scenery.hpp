#pragma once

#include <string>
#include <vector>

#include "service/core/chart.hpp"
#include "service/core/results.hpp"

// The maps of a kind's scenery. Each piece of it has a figure of its name.
namespace killdice::service {

/// A row of a kind's item table, such as a man under a barrage.
struct Item {
  /// The values of the table's own columns.
  std::vector<double> known;
  analysis::Estimate chance;
};

/// The cell of a run or a sweep whose scenery is drawn.
struct SceneryCell {
  std::vector<Item> items{};
  /// Which cell it is; empty if there is only one.
  std::string words{};
  std::string margin_note{};
};

/// A barrage's ground is drawn only with its men's chances, which an analysis does not have.
std::vector<Chart> scenery_charts(const Results& results, const SceneryCell& cell = {});

/// The names of those figures, for a job that is yet to be played.
std::vector<std::string> scenery_names(const std::string& scenery, bool has_items);

}  // namespace killdice::service
