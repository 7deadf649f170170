#include "analysis/sensitivity/survey.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace killdice::analysis {
namespace {

/// How far the figure is from its average, with each replicate left out in turn.
std::vector<double> deviations(const Survey& survey, const Survey::Statistic& statistic) {
  std::vector<double> all;
  for (std::size_t view = 1; view < survey.views.size(); ++view) all.push_back(statistic(view));
  const double sum = std::accumulate(all.begin(), all.end(), 0.0);
  for (double& figure : all) figure -= sum / static_cast<double>(all.size());
  return all;
}

/// The jackknife's covariance of two figures, from their deviations.
double covariance(const std::vector<double>& a, const std::vector<double>& b) {
  if (a.empty()) return 0;
  const auto replicates = static_cast<double>(a.size());
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0) * (replicates - 1) / replicates;
}

double critical(const std::vector<double>& deviations, double alpha) {
  return deviations.empty() ? 0
                            : student_critical(alpha, static_cast<double>(deviations.size() - 1));
}

}  // namespace

std::optional<Figure> Survey::figure(const Statistic& statistic, double alpha) const {
  const double value = statistic(0);
  const std::vector<double> own = deviations(*this, statistic);
  const double reach = critical(own, alpha) * std::sqrt(covariance(own, own));
  if (!std::isfinite(value) || !std::isfinite(reach)) return std::nullopt;
  return Figure{value, {value - reach, value + reach}};
}

// With a over b estimated as r, the interval has each r + x for which a - (r + x) b cannot be told
// from 0. Writing e for a - r b, that is (x b)² <= t² var(e - x b), a quadratic in x.
std::optional<Figure> Survey::ratio(const Statistic& numerator,
                                    const Statistic& denominator) const {
  const double divisor = denominator(0);
  const double value = numerator(0) / divisor;
  const std::vector<double> b = deviations(*this, denominator);
  const std::vector<double> e = deviations(
      *this, [&](std::size_t view) { return numerator(view) - value * denominator(view); });
  const double t = critical(b, kAlpha);
  const double leading = divisor * divisor - t * t * covariance(b, b);
  const double shift = -t * t * covariance(e, b) / leading;
  const double reach = std::sqrt(shift * shift + t * t * covariance(e, e) / leading);
  if (leading <= 0 || !std::isfinite(value) || !std::isfinite(reach)) return std::nullopt;
  return Figure{value, {value + shift - reach, value + shift + reach}};
}

// As in Wilson's interval for something that never came up.
double Survey::least_margin(std::size_t steps, double alpha) const {
  if (!trials) return 0;
  const double z = normal_critical(alpha);
  const std::size_t samples_a_step = std::max<std::size_t>(1, independent_samples / steps);
  return z * z * leap / (*trials * static_cast<double>(samples_a_step));
}

Figure widened(Figure figure, double margin) {
  figure.interval = {std::min(figure.interval.low, figure.value - margin),
                     std::max(figure.interval.high, figure.value + margin)};
  return figure;
}

}  // namespace killdice::analysis
