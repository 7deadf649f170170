#pragma once

#include <array>
#include <optional>
#include <vector>

#include "analysis/executor.hpp"
#include "analysis/price/ladders.hpp"
#include "analysis/price/question.hpp"

namespace killdice::analysis {

/// What the budget buys of one unit against what it buys of another, taken both ways round.
struct Meeting {
  std::array<std::size_t, 2> units{};
  /// The first's score: the target, plus how far it is above even.
  Estimate estimate{};
  /// It is uneven, and so is each pair of a chain that leads back from the second to the first.
  bool in_circle = false;
};

struct UnitPrice {
  /// Its worth, moved so as to buy the right whole number. Empty if no chain of even fights links
  /// the unit to the base.
  std::optional<double> price{};
  /// For the luck of the dice alone. Those of all the units hold jointly.
  Interval interval{};
  /// The price at which it would be even if fractions of a unit could be bought.
  double worth = 0;
  Interval worth_interval{};
  /// How many the budget buys, within the limits of the counts.
  int count = 0;
  std::optional<Meeting> best{};
  std::optional<Meeting> worst{};
};

struct PlayedArmies {
  Armies armies;
  /// Empty if their values do not fit together.
  std::optional<Estimate> estimate{};
  /// Of our army, as in a `Meeting`.
  std::optional<Estimate> score{};
};

struct Prices {
  std::vector<UnitPrice> units{};
  /// Each priced pair, each way round, with as many whole units as the budget buys, on fresh
  /// trials.
  std::vector<PlayedArmies> pairs{};
  /// How far from the target the score of an even pair may be.
  double tolerance = 0;
  /// Those pairs that are surely within it, those surely not, with the higher score first, and
  /// those of which the trials cannot tell. A pair that could not be played as bought is in none.
  std::vector<Meeting> even{};
  std::vector<Meeting> uneven{};
  std::vector<Meeting> undecided{};
  /// The pairs that surely no counts within their limits make even.
  std::vector<std::array<std::size_t, 2>> never_even{};
  /// Those for which no counts were found on either side of even, though there may be some.
  std::vector<std::array<std::size_t, 2>> unmatched{};
  /// Where more of a unit is not better.
  std::vector<Setback> setbacks{};
  /// Fewer of the base beat as many as the budget buys, so nothing is priced against them.
  bool base_is_too_many = false;
  /// The sides and units for which the budget buys more than the count allows, or fewer.
  std::vector<std::pair<std::size_t, std::size_t>> limited{};
  /// The first reason why some armies could not be played, if there was one.
  model::Problem first_skip{};
  std::uint64_t trials = 0;
  bool short_of_precision = false;
};

/// What should each unit cost? Finds the ratio of counts at which each pair is even, measures it
/// again on fresh trials, fits the prices to those ratios, and judges the armies that they buy.
/// Throws as `require_answerable` does.
Prices price(const PriceQuestion& question, Executor& executor);

/// Plays each pair of priced units each way round, with the whole units that the budget buys, and
/// says which are even. Each is played at a stage of its own, from the given one up.
/// `direction` is -1 if more of our units lowers the metric.
void judge_prices(const PriceQuestion& question, const Effort& effort, int direction,
                  std::uint32_t first_stage, Executor& executor, Prices& found);

}  // namespace killdice::analysis
