#pragma once

#include <string>
#include <vector>

#include "service/commands/sweep/cell_means.hpp"

// The figures of a sweep's metric of interest. They can be drawn while cells are still to come.
namespace killdice::service {

/// For one axis a curve, for two a heat map and a card, and for more small multiples and effects.
std::vector<Chart> mean_charts(const CellMeans& means, const Style& style = {});
/// Their names, for so many axes.
std::vector<std::string> mean_chart_names(std::size_t axes);

/// Of one axis, it has one column.
Chart odds_card(const CellMeans& means, const Style& style = {});
/// Of two axes: the first along the foot, and a curve for each step of the second.
Chart crossed_curves(const CellMeans& means, const Style& style = {});
/// For a terminal: a card of the first two axes for each step of any others, with one more digit.
Chart fine_cards(const CellMeans& means, const Style& style);

/// The steps of a sweep of one axis that a figure has room for.
std::vector<std::size_t> steps_on_the_line(const CellMeans& means);
/// One metric at some of those steps: a curve along numbers, and otherwise a row for each.
Panel line_panel(StepAxis steps, ValueAxis axis, std::vector<Point> points, double guide = kNone);
/// From 0 to a little past these points.
ValueAxis axis_for(const model::Metric& metric, const std::vector<Point>& points);
void add_key_to_gaps(const CellMeans& means, Chart& chart);
/// " It shows 40 of the 1,000 values.", or nothing if it shows them all.
std::string thinning_note(std::size_t shown, std::size_t count);

}  // namespace killdice::service
