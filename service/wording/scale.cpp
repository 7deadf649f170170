#include "service/wording/scale.hpp"

#include <fmt/core.h>

#include <cmath>

#include "service/wording/numbers.hpp"

namespace killdice::service {
namespace {

constexpr double kPointsInAWhole = 100;
constexpr int kMostChangeDecimals = 7;

}  // namespace

void add_interval(formats::Record& record, const std::optional<analysis::Interval>& interval) {
  record.push_back(interval ? formats::Field(interval->low) : formats::Field());
  record.push_back(interval ? formats::Field(interval->high) : formats::Field());
}

double Scale::scaled(double value) const { return yes_no_ ? value * kPointsInAWhole : value; }

std::string Scale::level(double value) const {
  return yes_no_ ? percent_text(value, decimals_) : decimal_text(value, decimals_);
}

std::string Scale::size(double change) const {
  const double shown = std::abs(scaled(change));
  if (shown == 0) return "0";
  for (int decimals = decimals_; decimals <= kMostChangeDecimals; ++decimals) {
    if (shown * 2 > std::pow(10.0, -decimals)) return fmt::format("{:.{}f}", shown, decimals);
  }
  return fmt::format("{:.0e}", shown);
}

std::string Scale::change(double change) const {
  if (change == 0) return "0";
  return (change > 0 ? "+" : "-") + size(change);
}

std::string Scale::margin(double margin) const { return margin_text(scaled(margin), decimals_); }

/// The usual ones, or more if the margin would otherwise be rounded up past a size that exceeds it.
int Scale::decimals_to_tell(double size, double margin) const {
  int decimals = decimals_within(scaled(margin), decimals_);
  for (; size > margin && decimals < kMostDecimals; ++decimals) {
    const double power = std::pow(10.0, decimals);
    if (std::ceil(scaled(margin) * power) < std::round(scaled(size) * power)) break;
  }
  return decimals;
}

Figure Scale::size(double change, double margin) const {
  if (margin <= 0) return {size(change)};
  const int decimals = decimals_to_tell(std::abs(change), margin);
  return {decimal_text(std::abs(scaled(change)), decimals), margin_text(scaled(margin), decimals)};
}

std::string Scale::change(double change, const analysis::Interval& interval) const {
  const double arm = interval.longer_arm(change);
  if (arm <= 0) return this->change(change);
  if (arm < std::abs(change)) return (change > 0 ? "+" : "-") + size(change, arm).text();
  // The ends are rounded outwards.
  const double power = std::pow(10.0, decimals_);
  const auto end = [&](double steps) {
    return steps == 0 ? "0" : fmt::format("{:+.{}f}", steps / power, decimals_);
  };
  return end(std::floor(scaled(interval.low) * power)) + " to " +
         end(std::ceil(scaled(interval.high) * power));
}

std::string Scale::given_level(double value) const {
  return fmt::format("{:.12g}{}", scaled(value), yes_no_ ? "%" : "");
}

std::string Scale::given_size(double size) const {
  const std::string digits = fmt::format("{:.12g}", scaled(size));
  return digits + (yes_no_ && digits == "1" ? " point" : unit());
}

}  // namespace killdice::service
