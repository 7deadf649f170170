#include "service/commands/sweep/fairness.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "formats/text.hpp"
#include "service/wording/numbers.hpp"

namespace killdice::service {
namespace {

constexpr double kLeastFairPercent = 45;
constexpr double kMostFairPercent = 55;

using Words = std::set<std::string>;

Words words_of(const model::Metric& metric) {
  const std::string name = formats::lower_case(metric.name);
  Words words;
  for (const std::string_view word : formats::split(name, '_')) words.emplace(word);
  return words;
}

bool is_win_word(const std::string& word) {
  static const Words kAll = {"win", "wins", "won", "victory"};
  return kAll.contains(word);
}

/// A metric of the user's own is no result of the game. A saved job tells it only by its being
/// labelled with its name, and explained.
bool is_expression(const model::Metric& metric) {
  return metric.label == metric.name && !metric.help.empty();
}

/// `red_wins_big` is the same side's win as `red_wins`, and `blue_wins` is not.
bool is_another_sides_win(const Words& words, const model::Metric& first) {
  Words side = words_of(first);
  std::erase_if(side, is_win_word);
  return std::any_of(words.begin(), words.end(), is_win_word) &&
         (side.empty() || !std::includes(words.begin(), words.end(), side.begin(), side.end()));
}

}  // namespace

bool can_be_fair(const std::vector<model::Metric>& metrics, const model::Metric& metric) {
  if (!metric.is_yes_no() || metrics.empty() || metric.name != metrics.front().name) return false;
  const auto is_ending = [](const model::Metric& one) {
    return one.type == model::MetricType::ending;
  };
  const bool has_two_endings =
      is_ending(metric) && std::count_if(metrics.begin(), metrics.end(), is_ending) == 2;
  return std::none_of(metrics.begin(), metrics.end(), [&](const model::Metric& other) {
    if (!other.is_yes_no() || is_expression(other)) return false;
    const Words words = words_of(other);
    if (other.is_a_draw()) return true;
    // Endings add up to 1, so the second of two is all the rest.
    if (other.name == metric.name || (has_two_endings && is_ending(other))) return false;
    return is_another_sides_win(words, metric);
  });
}

bool is_fair(double chance) {
  const double printed = whole_percent(chance);
  return printed >= kLeastFairPercent && printed <= kMostFairPercent;
}

std::string fair_range() {
  return fmt::format("{:g}% to {:g}%", kLeastFairPercent, kMostFairPercent);
}

}  // namespace killdice::service
