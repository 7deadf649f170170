#pragma once

#include "analysis/grid.hpp"
#include "service/core/request.hpp"

namespace killdice::service {

/// If the user named no engine, has the reference engine play whatever the method's refuses. If it
/// refuses these settings, that becomes the job's engine, with a note. Returns false if they do not
/// fit together.
bool fall_back_if_refused(const Request& request, const model::Settings& settings,
                          const model::Expressions& expressions, runner::Method& method);

/// The same, going by the first of a grid's cells that fits together.
void fall_back_if_refused(const Request& request, const analysis::Grid& grid,
                          const model::Expressions& expressions, runner::Method& method);

}  // namespace killdice::service
