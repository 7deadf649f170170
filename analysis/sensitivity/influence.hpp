#pragma once

#include "analysis/sensitivity/survey.hpp"

// An axis's first-order Sobol index is Var(E[Y | X]) / Var(Y). Its total index (Homma and Saltelli
// 1996) is E[Var(Y | all but X)] / Var(Y). Its effects are the main effects, E[Y | X = x].
namespace killdice::analysis {

/// One axis's indices, effects, swing and trend.
Influence find_influence(const Grid& grid, const Survey& survey, std::size_t axis);

}  // namespace killdice::analysis
