#pragma once

#include "run/method.hpp"

namespace killdice::runner {

/// The threads that a run with this method really gets: those asked for, or else OpenMP's choice
/// within the quota, less any that OMP_THREAD_LIMIT forbids or that the system cannot start.
int thread_count(const Method& method);

}  // namespace killdice::runner
