#pragma once

#include <optional>
#include <vector>

#include "analysis/sensitivity/sobol_points.hpp"

namespace killdice::analysis {

/// Throws InputError for a combination that cannot be played.
[[noreturn]] void reject_combination(const Grid& grid, std::uint64_t cell,
                                     const model::Problem& reason);

/// Has the combinations of a sensitivity study played, and gathers their means into a survey.
class Surveyor {
 public:
  /// They must all outlive it.
  Surveyor(const Grid& grid, const Gauge& gauge, Executor& executor)
      : grid_(grid), gauge_(gauge), executor_(executor) {}

  /// The estimates in each of these cells, from so many trials on the same dice.
  std::vector<Estimate> look_at(const std::vector<std::uint64_t>& cells, std::uint64_t trials,
                                std::string purpose) const;

  /// Gives every combination so many trials, in equal parts; or solves it, if there are none.
  Survey play(const Sampling& sampling, Design design, std::optional<std::uint64_t> trials) const;
  /// Whether saved work goes on with `play`.
  bool has_begun(const Sampling& sampling, std::uint64_t trials) const;

  /// Whether `play_in_two_stages` would save much and cost no precision that shows. A pilot tells.
  bool two_stages_pay(const SobolPoints& points, std::uint64_t trials) const;

  /// Two-stage sampling of a chance. A combination whose first part went the same way in every
  /// trial is *cut short*: its second part has only a few.
  ///
  /// The parts keep fixed weights, and the second's mean is right on average whatever the first
  /// showed. So means and products stay unbiased, which pooling the trials would not be.
  Survey play_in_two_stages(const SobolPoints& points, std::uint64_t trials) const;

 private:
  runner::Task equal_part(const Sampling& sampling, std::size_t number,
                          std::optional<std::uint64_t> trials) const;
  const model::Outcome& outcome_in(std::uint64_t cell, const runner::CellResult& played) const;
  void pool(model::Outcome& pooled, const model::Outcome& more) const;

  const Grid& grid_;
  const Gauge& gauge_;
  Executor& executor_;
};

/// A few of the sampling's cells, evenly spaced, for a pilot.
std::vector<std::uint64_t> pilot_cells(const Sampling& sampling);

}  // namespace killdice::analysis
