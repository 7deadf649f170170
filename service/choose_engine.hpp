#pragma once

#include "analysis/grid.hpp"
#include "service/request.hpp"

namespace killdice::service {

/// If the user named no engine and the method's refuses these settings, changes it to the one that
/// can play them, with a note. Returns false, and changes nothing, if they do not fit together.
bool fall_back_if_refused(const Request& request, const model::Settings& settings,
                          const model::Expressions& expressions, runner::Method& method);

/// The same, going by the first of a grid's cells that fits together.
void fall_back_if_refused(const Request& request, const analysis::Grid& grid,
                          const model::Expressions& expressions, runner::Method& method);

}  // namespace killdice::service
