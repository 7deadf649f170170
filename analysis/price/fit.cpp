#include "analysis/price/fit.hpp"

#include <Eigen/Cholesky>
#include <Eigen/Core>
#include <cmath>

namespace killdice::analysis {
namespace {

std::vector<bool> linked_to(std::size_t base, const std::vector<MeasuredRatio>& ratios,
                            std::size_t units) {
  std::vector<bool> linked(units);
  linked[base] = true;
  for (bool grew = true; grew;) {
    grew = false;
    for (const MeasuredRatio& one : ratios) {
      if (linked[one.units[0]] == linked[one.units[1]]) continue;
      grew = linked[one.units[0]] = linked[one.units[1]] = true;
    }
  }
  return linked;
}

}  // namespace

std::vector<std::optional<LogPrice>> fit_prices(const std::vector<MeasuredRatio>& ratios,
                                                std::size_t units, std::size_t base) {
  const std::vector<bool> linked = linked_to(base, ratios, units);
  const auto size = static_cast<Eigen::Index>(units);
  const auto is_free = [&](std::size_t unit) { return linked[unit] && unit != base; };

  // A row for each ratio, with -1 at its first unit and 1 at its second.
  Eigen::MatrixXd design = Eigen::MatrixXd::Zero(static_cast<Eigen::Index>(ratios.size()), size);
  Eigen::VectorXd measured(design.rows());
  Eigen::VectorXd errors(design.rows());
  for (Eigen::Index row = 0; row < design.rows(); ++row) {
    const MeasuredRatio& one = ratios[row];
    if (is_free(one.units[0])) design(row, static_cast<Eigen::Index>(one.units[0])) = -1;
    if (is_free(one.units[1])) design(row, static_cast<Eigen::Index>(one.units[1])) = 1;
    measured(row) = one.ratio;
    errors(row) = one.error;
  }
  Eigen::MatrixXd normal = design.transpose().lazyProduct(design);
  for (Eigen::Index unit = 0; unit < size; ++unit) {
    if (!is_free(unit)) normal(unit, unit) = 1;  // which holds it at 0
  }
  // Each price is a weighted sum of the ratios, and its variance follows from the same weights.
  const Eigen::LDLT<Eigen::MatrixXd> solver(normal);
  std::vector<std::optional<LogPrice>> prices(units);
  for (Eigen::Index unit = 0; unit < size; ++unit) {
    if (!linked[unit]) continue;
    const Eigen::VectorXd column = solver.solve(Eigen::VectorXd::Unit(size, unit));
    const Eigen::VectorXd weights = design * column;
    prices[unit] = LogPrice{weights.dot(measured), weights.cwiseProduct(errors).norm()};
  }
  return prices;
}

}  // namespace killdice::analysis
