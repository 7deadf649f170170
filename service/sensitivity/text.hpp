#pragma once

#include <string>

#include "analysis/sensitivity.hpp"
#include "service/page.hpp"
#include "service/scale.hpp"

namespace killdice::service {

/// What `sensitivity` found, in words and tables. The arguments must outlive it.
class SensitivityText {
 public:
  /// `readings` says that the axes are the plausible readings, not the user's own.
  SensitivityText(const analysis::Grid& grid, const model::Metric& metric,
                  const analysis::Sensitivity& found, bool readings);

  /// How far the metric moves, and what moves it most.
  std::string sentence() const;
  /// The first `top` parameters, with a key.
  Page influences(std::size_t top) const;
  /// The first `top` steps.
  Listing worth(std::size_t top) const;
  /// Why a worth is missing or not to be trusted; empty if all is well. `unit_field` is
  /// what the user would choose another unit with.
  std::string worth_warning(const std::string& unit_field) const;

 private:
  std::string level_text(double mean) const;
  std::string spread_sentence() const;
  std::string leader_sentence() const;
  std::string method_sentence() const;
  std::string value_text(std::size_t axis, std::size_t step) const;
  std::string in_units_text(const analysis::Worth& worth) const;

  const analysis::Grid& grid_;
  const model::Metric& metric_;
  const analysis::Sensitivity& found_;
  bool readings_;
  Scale scale_;
};

}  // namespace killdice::service
