#include "support/agreement.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <cstdlib>
#include <map>
#include <numeric>
#include <set>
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

/// The weight of each value that occurred.
using Weights = std::map<int, double>;

/// The split at each of some values, and the split of each and all above it from the rest.
struct Splits {
  std::vector<Split> values;
  std::vector<Split> tails;
};

Splits split_up(const Weights& weights, const std::set<int>& values) {
  std::vector<double> in_order;
  in_order.reserve(values.size());
  for (const int value : values)
    in_order.push_back(weights.contains(value) ? weights.at(value) : 0);
  std::vector<double> above(values.size() + 1);
  std::partial_sum(in_order.rbegin(), in_order.rend(), above.rbegin() + 1);
  Splits splits;
  double below = 0;
  for (std::size_t i = 0; i < values.size(); ++i) {
    splits.values.push_back({in_order[i], below + above[i + 1]});
    splits.tails.push_back({above[i], below});
    below += in_order[i];
  }
  return splits;
}

/// A tally or odds, as the weights of each metric's values and then of each man's life and death.
std::vector<Weights> weights_of(const model::Outcome& outcome) {
  std::vector<Weights> weights;
  model::with_histograms(outcome, [&](const auto& histograms) {
    for (const auto& histogram : histograms) {
      Weights& own = weights.emplace_back();
      for (const auto& bin : histogram.bins()) own[bin.value] = static_cast<double>(bin.weight);
    }
  });
  if (const auto* odds = std::get_if<model::Odds>(&outcome)) {
    for (const double killed : odds->items) weights.push_back({{0, 1 - killed}, {1, killed}});
    return weights;
  }
  const auto& tally = std::get<model::Tally>(outcome);
  for (const std::uint64_t killed : tally.items) {
    weights.push_back(
        {{0, static_cast<double>(tally.trials - killed)}, {1, static_cast<double>(killed)}});
  }
  return weights;
}

void add_events(const std::string& name, const Weights& counted, const Weights& other,
                std::vector<Event>& events) {
  std::set<int> values;
  for (const Weights* weights : {&counted, &other}) {
    for (const auto& entry : *weights) values.insert(entry.first);
  }
  const Splits first = split_up(counted, values);
  const Splits second = split_up(other, values);
  auto value = values.begin();
  for (std::size_t i = 0; i < values.size(); ++i, ++value) {
    events.push_back({fmt::format("{}=={}", name, *value), first.values[i], second.values[i]});
    if (i < 2 || i + 1 == values.size()) continue;  // such a tail splits as a value does
    events.push_back({fmt::format("{}>={}", name, *value), first.tails[i], second.tails[i]});
  }
}

}  // namespace

int test_scale() { return std::max(1, static_cast<int>(from_environment("KILLDICE_TEST_SCALE"))); }

std::uint64_t test_seed() { return from_environment("KILLDICE_TEST_SEED"); }

std::string disagreement(const std::vector<model::Metric>& metrics, const model::Tally& tally,
                         const model::Outcome& other) {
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

  const auto measure = std::holds_alternative<model::Odds>(other) ? surprise : surprise_between;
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
