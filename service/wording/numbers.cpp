#include "service/wording/numbers.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace killdice::service {
namespace {

constexpr double kPercent = 100;
constexpr int kExactDecimals = 2;
/// Keeps a figure that is whole, but for the last bit of a double, from being rounded up.
constexpr double kSlack = 1e-9;

double last_place(int decimals) { return std::pow(10.0, -decimals); }

double rounded_up(double number, int decimals) {
  return std::max(1.0, std::ceil(number / last_place(decimals) - kSlack)) * last_place(decimals);
}

/// At least `decimals`, and enough for a small percentage to show its first digit.
int decimals_to_show(double percent, int decimals) {
  while (decimals < kMostDecimals && percent > 0 && percent + kSlack < last_place(decimals))
    ++decimals;
  return decimals;
}

std::string estimate_margin(const analysis::Estimate& estimate, double scale, int decimals) {
  if (!estimate.interval) return {};
  const double arm = estimate.interval->longer_arm(estimate.mean);
  if (arm <= 0 || !estimate.trials) return {};
  // A count that never varied is right to its last digit, and a ± would say that it had varied.
  if (estimate.sd == 0.0 && 2 * arm * scale < last_place(decimals)) return {};
  return margin_text(arm * scale, decimals);
}

/// For a chance that is too near an end to have a figure of its own.
Figure bound_of(const analysis::Interval& interval, bool never, int least_decimals,
                int most_decimals) {
  const double doubt = (never ? interval.high : 1 - interval.low) * kPercent;
  const int decimals = std::min(decimals_to_show(doubt, least_decimals), most_decimals);
  const double bound = rounded_up(doubt, decimals);
  return {fmt::format("{}{:.{}f}%", never ? '<' : '>', never ? bound : kPercent - bound, decimals)};
}

Figure chance_of(const analysis::Estimate& estimate) {
  const int usual = percent_decimals(estimate.trials);
  const double from_end = std::min(estimate.mean, 1 - estimate.mean) * kPercent;
  const auto& interval = estimate.interval;
  if (from_end <= 0 && estimate.trials && interval && interval->high > interval->low) {
    return bound_of(*interval, estimate.mean <= 0, usual, kMostDecimals);
  }
  const int decimals = decimals_to_show(from_end, usual);
  return {percent_text(estimate.mean, decimals), estimate_margin(estimate, kPercent, decimals)};
}

}  // namespace

std::string percent_text(double probability, int decimals) {
  if (probability <= 0) return "0%";
  if (probability >= 1) return "100%";
  const double percent = probability * kPercent;
  const double least = last_place(decimals);
  if (percent + kSlack < least) return fmt::format("<{:.{}f}%", least, decimals);
  if (percent - kSlack > kPercent - least)
    return fmt::format(">{:.{}f}%", kPercent - least, decimals);
  return fmt::format("{:.{}f}%", percent, decimals);
}

int percent_decimals(std::optional<std::uint64_t> trials) {
  if (!trials) return kExactDecimals;
  // A hundred times the trials earns one more decimal, and 1,000 earn the first.
  const auto digits = static_cast<int>(std::to_string(*trials).size());
  return std::clamp(digits / 2 - 1, 0, kMostDecimals);
}

Figure figure_of(const analysis::Estimate& estimate, bool yes_no) {
  if (!estimate.exists()) return {"unknown"};
  if (yes_no) return chance_of(estimate);
  const double arm = estimate.interval ? estimate.interval->longer_arm(estimate.mean) : 0;
  const int decimals = decimals_within(arm, percent_decimals(estimate.trials) + 1);
  return {decimal_text(estimate.mean, decimals), estimate_margin(estimate, 1, decimals)};
}

Figure column_figure_of(const analysis::Estimate& estimate, bool yes_no) {
  if (!yes_no || !estimate.exists()) return figure_of(estimate, yes_no);
  const int decimals = percent_decimals(estimate.trials);
  const auto& interval = estimate.interval;
  const bool near_an_end =
      std::min(estimate.mean, 1 - estimate.mean) * kPercent + kSlack < last_place(decimals);
  if (near_an_end && estimate.trials && interval) {
    return bound_of(*interval, estimate.mean < 1 - estimate.mean, decimals, decimals);
  }
  return {percent_text(estimate.mean, decimals), estimate_margin(estimate, kPercent, decimals)};
}

bool is_whole(const analysis::Estimate& estimate) {
  if (!estimate.exists() || std::abs(estimate.mean - std::round(estimate.mean)) > kSlack)
    return false;
  const double arm = estimate.interval ? estimate.interval->longer_arm(estimate.mean) : 0;
  return estimate.sd == 0.0 || arm <= last_place(percent_decimals(estimate.trials) + 1);
}

Figure plain_figure_of(const analysis::Estimate& estimate, bool yes_no) {
  Figure figure = figure_of(estimate, yes_no);
  if (!yes_no && is_whole(estimate)) figure.value = decimal_text(estimate.mean, 0);
  return figure;
}

std::string decimal_text(double number, int decimals) {
  const std::string text = fmt::format("{:.{}f}", number, decimals);
  const bool is_zero = text.find_first_not_of("-0.") == std::string::npos;
  return is_zero && text.starts_with('-') ? text.substr(1) : text;
}

int decimals_within(double margin, int decimals) {
  constexpr double kWideMargin = 1000;
  return margin < kWideMargin ? decimals : 0;
}

std::string margin_text(double margin, int decimals) {
  decimals = decimals_within(margin, decimals);
  return margin > 0 ? fmt::format("±{:.{}f}", rounded_up(margin, decimals), decimals) : "";
}

double whole_percent(double chance) { return std::nearbyint(chance * kPercent); }

std::string card_text(double mean, bool yes_no) {
  constexpr double kRoundsToThreeDigits = 99.95;
  if (!yes_no) return decimal_text(mean, std::abs(mean) < kRoundsToThreeDigits ? 1 : 0);
  if (mean * kPercent < 1) return "<1";
  return mean * kPercent > kPercent - 1 ? ">99" : decimal_text(whole_percent(mean), 0);
}

std::size_t round_up_to_1_2_5(std::size_t least) {
  for (std::size_t power = 1;; power *= 10) {
    for (const std::size_t step : {1, 2, 5}) {
      if (step * power >= least) return step * power;
    }
  }
}

std::string grouped(std::uint64_t count) {
  constexpr std::size_t kGroup = 3;
  std::string digits = std::to_string(count);
  for (std::size_t end = digits.size(); end > kGroup; end -= kGroup)
    digits.insert(end - kGroup, 1, ',');
  return digits;
}

std::string grouped_count(std::uint64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", grouped(count), noun, count == 1 ? "" : "s");
}

std::string rounded_count(double count) {
  constexpr std::array<std::string_view, 5> kNames = {"", " thousand", " million", " billion",
                                                      " trillion"};
  constexpr double kStep = 1000;
  std::size_t name = 0;
  for (; count >= kStep - 0.5 && name + 1 < kNames.size(); ++name) count /= kStep;
  return fmt::format("{:.3g}{}", count, kNames[name]);
}

std::string duration_text(double seconds) {
  constexpr long long kMinute = 60;
  constexpr long long kHour = 60 * kMinute;
  constexpr long long kDay = 24 * kHour;
  constexpr double kShortWait = 10;
  const long long whole = std::llround(seconds);
  if (seconds < 1) return fmt::format("{:.0f} ms", std::max(1.0, seconds * 1000));
  if (seconds < kShortWait) return fmt::format("{:.1f} s", seconds);
  if (whole < kMinute) return fmt::format("{} s", whole);
  if (whole < kHour) return fmt::format("{} min {} s", whole / kMinute, whole % kMinute);
  if (whole < 2 * kDay) return fmt::format("{} h {} min", whole / kHour, whole % kHour / kMinute);
  return grouped_count(whole / kDay, "day");
}

}  // namespace killdice::service
