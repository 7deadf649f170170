#include "analysis/statistics.hpp"

#include <boost/math/distributions/normal.hpp>
#include <boost/math/distributions/students_t.hpp>

// How many standard errors make an interval. Each thread remembers its last answer, because a sweep
// asks the same question millions of times.
namespace killdice::analysis {
namespace {

namespace math = boost::math;

/// `long double` differs between processors, and is slow on some.
using InDoubles = math::policies::policy<math::policies::promote_double<false>>;

struct Remembered {
  double alpha = 0;
  double degrees_of_freedom = 0;
  double critical = 0;
};

}  // namespace

double normal_critical(double alpha) {
  thread_local Remembered last;
  if (last.alpha != alpha) {
    const math::normal_distribution<double, InDoubles> normal;
    last = {.alpha = alpha, .critical = math::quantile(math::complement(normal, alpha / 2))};
  }
  return last.critical;
}

double student_critical(double alpha, double degrees_of_freedom) {
  thread_local Remembered last;
  if (last.alpha != alpha || last.degrees_of_freedom != degrees_of_freedom) {
    const math::students_t_distribution<double, InDoubles> student(degrees_of_freedom);
    last = {alpha, degrees_of_freedom, math::quantile(math::complement(student, alpha / 2))};
  }
  return last.critical;
}

}  // namespace killdice::analysis
