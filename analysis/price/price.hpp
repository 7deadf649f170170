#pragma once

#include <array>
#include <optional>
#include <vector>

#include "analysis/executor.hpp"
#include "analysis/price/question.hpp"

namespace killdice::analysis {

/// One unit against another, taken both ways round: the target, plus half of what the first scores
/// as ours over what the second does. For an even chance that is its share of the wins.
struct Meeting {
  std::array<std::size_t, 2> units{};
  Estimate estimate{};
};

struct UnitPrice {
  /// Empty if no chain of even fights links the unit to the base.
  std::optional<double> price{};
  /// For the luck of the dice alone.
  Interval interval{};
  /// Its best and its worst at these prices, in whole units.
  std::optional<Meeting> best{};
  std::optional<Meeting> worst{};
};

struct PlayedArmies {
  Armies armies;
  /// Empty if their values do not fit together.
  std::optional<Estimate> estimate{};
};

struct Prices {
  std::vector<UnitPrice> units{};
  /// Each priced pair, each way round, with as many whole units as the budget buys, on fresh
  /// trials.
  std::vector<PlayedArmies> pairs{};
  /// The pairs that are surely uneven even with the budget spent to the last point, the stronger
  /// first.
  std::vector<Meeting> uneven{};
  /// The pairs that no counts within their limits make even.
  std::vector<std::array<std::size_t, 2>> never_even{};
  /// The sides and units for which the budget buys more than the count allows, or fewer.
  std::vector<std::pair<std::size_t, std::size_t>> limited{};
  /// The first reason why some armies could not be played, if there was one.
  model::Problem first_skip{};
  std::uint64_t trials = 0;
  bool short_of_precision = false;
};

/// What should each unit cost? Finds the ratio of counts at which each pair is even, each way
/// round, measures it again on fresh trials, and fits the prices to those ratios. Throws as
/// `require_answerable` does.
Prices price(const PriceQuestion& question, Executor& executor);

}  // namespace killdice::analysis
