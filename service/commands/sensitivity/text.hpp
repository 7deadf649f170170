#pragma once

#include <string>

#include "analysis/sensitivity.hpp"
#include "service/core/page.hpp"
#include "service/wording/scale.hpp"

namespace killdice::service {

/// What the sentence calls the axes when they are not the user's own.
inline constexpr const char* kPlausibleReadings = "the plausible readings";

/// A Sobol index: "76.2%" and "±0.3".
Figure share_figure(const analysis::Figure& share, int decimals = 1);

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

  /// The same figures one at a time, for other tables. `level` is for a figure of the spread, all
  /// of which have the one margin.
  std::string level(double mean) const;
  std::string spread_margin() const { return scale_.margin(found_.spread.margin); }
  std::string scenario() const;
  Figure swing(const analysis::Influence& influence) const;
  std::string change(const analysis::Worth& worth) const;
  std::string in_units(const analysis::Worth& worth) const;

 private:
  std::string priced_name(std::size_t axis) const;
  std::string spread_sentence() const;
  std::string leader_sentence() const;
  std::string method_sentence() const;
  std::string saturation_sentence() const;
  std::string value_text(std::size_t axis, std::size_t step) const;

  const analysis::Grid& grid_;
  const model::Metric& metric_;
  const analysis::Sensitivity& found_;
  bool readings_;
  Scale scale_;
};

}  // namespace killdice::service
