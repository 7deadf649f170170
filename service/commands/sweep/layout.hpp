#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "analysis/grid.hpp"
#include "service/core/content.hpp"

namespace killdice::service {

/// Whether one of an axis's parameters takes more than one value along it.
bool changes_along(const analysis::Grid& grid, std::size_t axis, std::size_t column);

/// A sweep's cells as a reader sees them. An axis of one step is left out (but not for whoever
/// typed it), numbers rise, and a list of cells that has every combination of its columns' values
/// becomes an axis for each column. A cell's position is its index in that arrangement, the last
/// axis varying fastest.
class SweepLayout {
 public:
  struct Axis {
    enum class Sort {
      numbers,  ///< on a number line
      values,   ///< words, flags, lists, or numbers that repeat
      several,  ///< parameters that move together through different values
      labels,   ///< the designer's own, which need no heading to be understood
    };

    std::string heading;
    Sort sort = Sort::values;
    /// The grid's axis that it comes from, and those of its columns that name a step.
    std::size_t source = 0;
    std::vector<std::size_t> columns{};
    /// For each step, one of the source's steps that has its values.
    std::vector<std::uint32_t> steps{};
    /// The positions between one step and the next.
    std::size_t stride = 1;
    /// Whether other axes come from the same source.
    bool is_crossed = false;

    std::size_t step_at(std::size_t position) const { return position / stride % steps.size(); }
  };

  /// The grid must outlive it.
  explicit SweepLayout(const analysis::Grid& grid, const Style& style = {});

  const std::vector<Axis>& axes() const { return axes_; }
  std::size_t position(std::size_t cell) const;

  std::string step_text(const Axis& axis, std::size_t step) const;
  /// The values at a step, with those of the parameters that never change.
  Setting setting(const Axis& axis, std::size_t step) const;
  /// These steps, for a figure.
  StepAxis step_axis(const Axis& axis, const std::vector<std::size_t>& steps,
                     bool with_settings = true) const;
  /// "Attacking squads: 3".
  std::string describe(const Axis& axis, std::size_t step) const;
  /// "Attacking squads: 3, Defending HMGs: 2".
  std::string describe(std::size_t cell) const;

 private:
  bool add_crossed_axes(std::size_t source, const std::vector<std::size_t>& columns);
  void add_whole_axis(std::size_t source, const std::vector<std::size_t>& columns, bool labelled);
  Axis make_axis(std::size_t source, const std::vector<std::size_t>& columns,
                 std::vector<std::uint32_t> steps) const;
  void put_numbers_in_order(Axis& axis) const;
  std::vector<std::size_t> changing_columns(std::size_t source) const;

  const analysis::Grid& grid_;
  Style style_;
  Setting constants_;
  std::vector<Axis> axes_;
  /// Where each step of each of the grid's axes comes, in the order shown.
  std::vector<std::vector<std::uint32_t>> ranks_;
};

}  // namespace killdice::service
