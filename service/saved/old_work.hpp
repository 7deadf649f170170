#pragma once

#include "run/method.hpp"
#include "run/task.hpp"

// Whether a result that another release saved is one that this release would give.
namespace killdice::service {

/// Whether no other release's result is to be trusted for the task. Up to 1.1.0, exact odds could
/// be cut short under a rare given test, and a trial could play on through what is now a fault.
bool is_in_doubt(const runner::Method& method, const runner::Task& task);

/// Up to release 1.1.0 a cell was skipped if the vector engine refused it. The reference engine now
/// plays it.
bool is_still_skipped(const runner::Method& method, const runner::Task& task);

/// Up to release 1.1.0 a tally kept no reach. That of rules which no longer run is left without.
void add_missing_reach(const runner::Method& method, const runner::Task& task, model::Tally& tally);

}  // namespace killdice::service
