#pragma once

#include "json.hpp"
#include "service/commands/sweep/cell_row.hpp"
#include "service/commands/sweep/layout.hpp"

// Finished cells, ready to draw.
namespace killdice::web {

/// The `Odds` of a run's one cell, which has figures.
Json odds_json(const service::SweepPlan& plan, const service::CellRow& row);

class SweepJson {
 public:
  /// The plan must outlive it.
  explicit SweepJson(const service::SweepPlan& plan);

  /// A `Sweep` that has no cells yet.
  Json outline() const;
  Json cell(const service::CellRow& row) const;

 private:
  const service::SweepPlan& plan_;
  service::SweepLayout layout_;
  model::Metric metric_;
  bool can_be_fair_;
};

}  // namespace killdice::web
