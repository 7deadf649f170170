#include "analysis/sensitivity/survey.hpp"

#include <cmath>
#include <numeric>

#include "analysis/quantiles.hpp"

namespace killdice::analysis {

std::optional<Figure> Survey::figure(const std::function<double(std::size_t)>& work_out,
                                     double alpha) const {
  const double value = work_out(0);
  std::vector<double> partial;
  for (std::size_t view = 1; view < views.size(); ++view) partial.push_back(work_out(view));

  double reach = 0;
  if (!partial.empty()) {
    const auto replicates = static_cast<double>(partial.size());
    const double centre = std::accumulate(partial.begin(), partial.end(), 0.0) / replicates;
    double squares = 0;
    for (const double figure : partial) squares += (figure - centre) * (figure - centre);
    reach = student_critical(alpha, replicates - 1) *
            std::sqrt(squares * (replicates - 1) / replicates);
  }
  if (!std::isfinite(value) || !std::isfinite(reach)) return std::nullopt;
  return Figure{value, {value - reach, value + reach}};
}

}  // namespace killdice::analysis
