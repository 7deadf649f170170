#include "analysis/sensitivity/regression.hpp"

#include <Eigen/Cholesky>
#include <Eigen/Core>
#include <algorithm>
#include <cmath>

namespace killdice::analysis {
namespace {

constexpr int kMostSteps = 50;
/// The error that is left after a step is about the square of its length.
constexpr double kSettled = 1e-5;
/// Keeps the log-odds finite where a value always wins or always loses.
constexpr double kLeastProbability = 1e-9;
/// Newton's method can overshoot on a flat tail; no step moves any log-odds further than this.
constexpr double kLongestStep = 4;

double sum_of(const std::vector<Term>& row, const double* coefficients) {
  double sum = 0;
  for (const Term& term : row) sum += term.value * coefficients[term.column];
  return sum;
}

double predict(const Regression& model, std::size_t row, const std::vector<double>& coefficients) {
  const double sum = sum_of(model.rows[row], coefficients.data());
  return model.log_odds ? 1 / (1 + std::exp(-sum)) : sum;
}

Eigen::VectorXd newton_step(const Regression& model, const std::vector<double>& coefficients) {
  const auto columns = static_cast<Eigen::Index>(coefficients.size());
  Eigen::MatrixXd curvature = Eigen::MatrixXd::Zero(columns, columns);
  Eigen::VectorXd slope = Eigen::VectorXd::Zero(columns);
  for (std::size_t row = 0; row < model.rows.size(); ++row) {
    const double fitted = predict(model, row, coefficients);
    double mean = model.means[row];
    double weight = 1;
    if (model.log_odds) {
      mean = std::clamp(mean, kLeastProbability, 1 - kLeastProbability);
      weight = fitted * (1 - fitted);
    }
    for (const Term& a : model.rows[row]) {
      slope(a.column) += a.value * (mean - fitted);
      // The factorisation reads only the lower triangle.
      for (const Term& b : model.rows[row]) {
        if (b.column > a.column) break;
        curvature(a.column, b.column) += weight * a.value * b.value;
      }
    }
  }
  return curvature.ldlt().solve(slope);
}

}  // namespace

std::vector<double> Regression::fit(const std::vector<double>& start) const {
  std::vector<double> coefficients = start;
  for (int steps = 0; steps < kMostSteps; ++steps) {
    const Eigen::VectorXd step = newton_step(*this, coefficients);
    double length = 0;
    for (const auto& row : rows) length = std::max(length, std::abs(sum_of(row, step.data())));
    const double scale = log_odds && length > kLongestStep ? kLongestStep / length : 1;
    for (std::size_t i = 0; i < coefficients.size(); ++i) coefficients[i] += scale * step(i);
    if (!log_odds || length < kSettled) break;
  }
  return coefficients;
}

double Regression::worst_miss(const std::vector<double>& coefficients) const {
  double worst = 0;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    worst = std::max(worst, std::abs(means[row] - predict(*this, row, coefficients)));
  }
  return worst;
}

}  // namespace killdice::analysis
