#pragma once

#include <functional>

#include "run/method.hpp"

namespace killdice::runner {

/// The threads that a run with this method really gets: those asked for, or else OpenMP's choice
/// within the quota, less any that OMP_THREAD_LIMIT forbids or that the system cannot start.
int thread_count(const Method& method);

/// Does some jobs side by side, from within one of a run's threads or from outside any run. Callers
/// that are at it together divide the method's threads. It throws what the earliest job throws.
void share_out(const Method& method, int jobs, const std::function<void(int job)>& work);

}  // namespace killdice::runner
