#pragma once

#include <optional>
#include <string>

#include "analysis/statistics.hpp"
#include "formats/records.hpp"
#include "service/wording/numbers.hpp"

// The analyses' figures, for files and for people.
namespace killdice::service {

/// Adds both ends.
void add_interval(formats::Record& record, const std::optional<analysis::Interval>& interval);

/// Writes a metric's values: a probability as a percentage, and a change in one as points.
class Scale {
 public:
  /// `decimals` are those of a percentage; a count gets one more.
  Scale(bool yes_no, int decimals) : yes_no_(yes_no), decimals_(decimals + (yes_no ? 0 : 1)) {}

  /// "58.99%", "6.487".
  std::string level(double value) const;
  /// "7.21": the size of a change, which is never shown as 0 unless it is.
  std::string size(double change) const;
  /// "+7.21", "-0.350".
  std::string change(double change) const;
  /// "±0.3"; empty for none.
  std::string margin(double margin) const;
  /// A sampled change: "+7.2 ±0.3", or "-0.4 to +0.9" if its margin leaves its sign in doubt.
  std::string change(double change, const analysis::Interval& interval) const;
  /// "7.2" and "±0.3", with the same decimals.
  Figure size(double change, double margin) const;
  /// " points", or nothing for a count.
  std::string unit() const { return yes_no_ ? " points" : ""; }

  /// A figure that the user gave, with the digits that it had: "50%", "2.5".
  std::string given_level(double value) const;
  /// "2 points", "0.02".
  std::string given_size(double size) const;

 private:
  double scaled(double value) const;
  int decimals_to_tell(double size, double margin) const;

  bool yes_no_;
  int decimals_;
};

}  // namespace killdice::service
