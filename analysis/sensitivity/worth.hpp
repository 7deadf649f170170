#pragma once

#include "analysis/sensitivity/survey.hpp"

// The additive fit: a main-effects generalised linear model (Nelder and Wedderburn 1972), with a
// logit link for a probability. A step's worth is the change in its term over the unit's slope.
namespace killdice::analysis {

/// Fills in `worth` and `fit`, given the result's unit, spread and influences in the order of the
/// axes. The fit is a straight line in the unit plus a term for each value of every other axis.
void find_worth(const Grid& grid, const Survey& survey, bool yes_no, Sensitivity& result);

}  // namespace killdice::analysis
