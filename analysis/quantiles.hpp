#pragma once

// How many standard errors make an interval. Each thread remembers its last answer, because a sweep
// asks the same question millions of times.
namespace killdice::analysis {

/// A normal variable is further than this from its mean with probability `alpha`.
double normal_critical(double alpha);

/// The same for Student's t.
double student_critical(double alpha, double degrees_of_freedom);

}  // namespace killdice::analysis
