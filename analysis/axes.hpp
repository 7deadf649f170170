#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/grid.hpp"

// What the analyses need to know of a grid's axes.
namespace killdice::analysis {

/// The parameter's name, or the names of those that move together, joined by `+`.
std::string axis_name(const Grid& grid, std::size_t axis);

/// The value of the axis's first parameter at a step.
model::Value axis_value(const Grid& grid, std::size_t axis, std::size_t step);

/// The axis's values, if they are numbers.
std::optional<std::vector<double>> axis_numbers(const Grid& grid, std::size_t axis);

/// Whether the axis takes a number through two or more different values.
bool varies_a_number(const Grid& grid, std::size_t axis);

/// "attacker.squads = 3, defender.hmg = 2".
std::string describe_cell(const Grid& grid, std::uint64_t cell);

/// The cell's value of each varied parameter.
std::vector<model::Change> changes_of(const Grid& grid, std::size_t cell);

/// Several lists of axes, one after another.
std::vector<model::Axis> joined(std::initializer_list<const std::vector<model::Axis>*> lists);

/// The axes along which nothing changes, given a mean for each cell that could be played. When the
/// cells share their dice, a parameter with no effect leaves the means just as they are.
std::vector<std::size_t> idle_axes(const Grid& grid,
                                   const std::vector<std::optional<double>>& means);

/// Whether two cells that differ only in this axis have different means.
bool moves(const Grid& grid, const std::vector<std::optional<double>>& means, std::size_t axis);

/// The cells that these axes make, as a double because it may be past any integer.
double count_cells(const std::vector<model::Axis>& axes);

/// The grid's axes, less the steps at which every cell is left out.
std::vector<model::Axis> axes_in_use(const Grid& grid);

/// One axis for each assumed rule that has readings and is in effect in these settings.
std::vector<model::Axis> plausible_readings(const model::Settings& settings);

}  // namespace killdice::analysis
