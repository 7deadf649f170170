#include "support/agreement.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <cstdlib>
#include <numeric>
#include <stdexcept>

namespace killdice::testing {
namespace {

constexpr double kFalseAlarmBudget = 1e-3;
constexpr int kMostComparisons = 10'000;

/// How often something happened and how often it did not, as counts or as chances.
struct Split {
  double yes = 0;
  double no = 0;

  double all() const { return yes + no; }
  double share() const { return yes / all(); }
};

struct Event {
  std::string name;
  Split counted;
  Split other;
};

std::uint64_t from_environment(const char* name) {
  const char* text = std::getenv(name);
  return text == nullptr ? 1 : std::stoull(text);
}

/// Spends one comparison, and gives the surprise at which any one of its events fails it.
double surprise_allowed(std::size_t events) {
  static std::atomic<int> made = 0;
  const int most = kMostComparisons * test_scale();
  if (++made > most) throw std::logic_error("the budget for false alarms is spent");
  constexpr double kSides = 2;
  return std::log(kSides * static_cast<double>(events) * most / kFalseAlarmBudget);
}

/// Counts this far from the odds, on this side, have a chance of at most e^-surprise.
double surprise(const Split& counts, const Split& odds) {
  const auto term = [&](double count, double chance) {
    return count == 0 ? 0 : count * std::log(count / counts.all() / (chance / odds.all()));
  };
  return term(counts.yes, odds.yes) + term(counts.no, odds.no);
}

/// The same for two samples, given their sum. That sum has a chance of at least
/// 1 / sqrt(8 variance) under the pooled odds, which the bound is divided by.
double surprise_between(const Split& a, const Split& b) {
  const Split pooled = {a.yes + b.yes, a.no + b.no};
  const double variance = pooled.yes * pooled.no / pooled.all();
  return surprise(a, pooled) + surprise(b, pooled) - std::log(std::max(1.0, 8 * variance)) / 2;
}

/// The split at each value, and the split of each value and all above it from the rest.
struct Splits {
  std::vector<Split> values;
  std::vector<Split> tails;
};

Splits split_up(std::vector<double> weights, std::size_t size) {
  weights.resize(size);
  std::vector<double> above(size + 1);
  std::partial_sum(weights.rbegin(), weights.rend(), above.rbegin() + 1);
  Splits splits;
  double below = 0;
  for (std::size_t value = 0; value < size; ++value) {
    splits.values.push_back({weights[value], below + above[value + 1]});
    splits.tails.push_back({above[value], below});
    below += weights[value];
  }
  return splits;
}

/// A tally or odds, as the weights of each metric's values and then of each man's life and death.
std::vector<std::vector<double>> weights_of(const rules::Outcome& outcome) {
  if (const auto* odds = std::get_if<rules::Odds>(&outcome)) {
    auto weights = odds->distributions;
    for (const double killed : odds->men) weights.push_back({1 - killed, killed});
    return weights;
  }
  const auto& tally = std::get<rules::Tally>(outcome);
  std::vector<std::vector<double>> weights;
  for (const auto& counts : tally.histograms) weights.emplace_back(counts.begin(), counts.end());
  for (const std::uint64_t killed : tally.men) {
    weights.push_back({static_cast<double>(tally.trials - killed), static_cast<double>(killed)});
  }
  return weights;
}

void add_events(const std::string& name, const std::vector<double>& counted,
                const std::vector<double>& other, std::vector<Event>& events) {
  const std::size_t size = std::max(counted.size(), other.size());
  const Splits first = split_up(counted, size);
  const Splits second = split_up(other, size);
  for (std::size_t value = 0; value < size; ++value) {
    events.push_back(
        {fmt::format("{}=={}", name, value), first.values[value], second.values[value]});
    if (value < 2 || value + 1 == size) continue;  // such a tail splits as a value does
    events.push_back({fmt::format("{}>={}", name, value), first.tails[value], second.tails[value]});
  }
}

}  // namespace

int test_scale() { return std::max(1, static_cast<int>(from_environment("KILLDICE_TEST_SCALE"))); }

std::uint64_t test_seed() { return from_environment("KILLDICE_TEST_SEED"); }

std::string disagreement(const std::vector<rules::Metric>& metrics, const rules::Tally& tally,
                         const rules::Outcome& other) {
  const auto counted = weights_of(tally);
  const auto expected = weights_of(other);
  if (tally.histograms.size() != metrics.size() || counted.size() != expected.size()) {
    return "the two answers do not have the same metrics and men";
  }
  std::vector<Event> events;
  for (std::size_t i = 0; i < counted.size(); ++i) {
    const std::string name =
        i < metrics.size() ? metrics[i].name : fmt::format("man_{}", i - metrics.size() + 1);
    if (counted[i].empty() || expected[i].empty()) return name + " was not counted";
    add_events(name, counted[i], expected[i], events);
  }

  const auto measure = std::holds_alternative<rules::Odds>(other) ? surprise : surprise_between;
  const Event* worst = nullptr;
  double most = surprise_allowed(events.size());
  for (const Event& event : events) {
    const double found = measure(event.counted, event.other);
    if (found <= most) continue;
    most = found;
    worst = &event;
  }
  if (worst == nullptr) return {};
  return fmt::format("{} in {} of {} trials, which is {:.6g} against {:.6g}", worst->name,
                     worst->counted.yes, worst->counted.all(), worst->counted.share(),
                     worst->other.share());
}

bool all_fair(const std::vector<std::uint64_t>& heads, std::uint64_t trials) {
  const double allowed = surprise_allowed(heads.size());
  return std::all_of(heads.begin(), heads.end(), [&](std::uint64_t count) {
    const Split tosses = {static_cast<double>(count), static_cast<double>(trials - count)};
    return surprise(tosses, {1, 1}) <= allowed;
  });
}

}  // namespace killdice::testing
