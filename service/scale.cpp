#include "service/scale.hpp"

#include <fmt/core.h>

#include <cmath>

#include "service/numbers.hpp"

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
  return yes_no_ ? percent_text(value, decimals_) : fmt::format("{:.{}f}", value, decimals_);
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

std::string Scale::given_level(double value) const {
  return fmt::format("{:.12g}{}", scaled(value), yes_no_ ? "%" : "");
}

std::string Scale::given_size(double size) const {
  const std::string digits = fmt::format("{:.12g}", scaled(size));
  return digits + (yes_no_ && digits == "1" ? " point" : unit());
}

}  // namespace killdice::service
