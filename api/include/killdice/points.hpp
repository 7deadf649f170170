#pragma once

#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include <killdice/export.hpp>
#include <killdice/job.hpp>

// Working out a points system. Each function gives the figures of the command of its name. It
// throws Error for bad input before any trial is played, and within a moment of a request to stop.
namespace killdice {

/// What two sides choose, each in secret. Ours wants the metric of interest high, and theirs low.
struct Sides {
  std::vector<std::string> ours{};    ///< written as `Job::vary` is; each combination is a choice
  std::vector<std::string> theirs{};  ///< the same for the other side
  std::vector<std::string> only{};    ///< tests that a choice must pass, each about one side
};

/// One of a side's choices.
struct Choice {
  std::vector<Setting> settings{};  ///< its values
  double share = 0;                 ///< how often to take it, as far as the trials show
  Estimate estimate{};              ///< the metric against the other side's mix, on fresh trials
  bool dominated = false;           ///< another, or a mix of others, surely does better
  bool unsure = false;              ///< the trials cannot tell whether best play takes it
};

/// A game of choices, solved. The intervals of the value and of all the choices hold jointly.
struct Matchups {
  Estimate value{};              ///< the metric under best play
  std::vector<Choice> ours{};    ///< in the order of the grid
  std::vector<Choice> theirs{};  ///< the same for the other side
  /// The metric for each of ours against each of theirs.
  std::vector<std::vector<Estimate>> pairs{};
};

/// Is there one best army?
KILLDICE_EXPORT Matchups matchups(const Scenario& scenario, const Sides& sides,
                                  const Options& options = {}, const std::stop_token& stop = {});

/// What `price` is to price.
struct Market {
  std::string
      ours{};  ///< the parameter that names our unit and the one that counts them: "red,red_men"
  std::string theirs{};   ///< the same for the other side
  std::string base{};     ///< the unit whose price is fixed
  double base_price = 1;  ///< that price
  double budget = 0;      ///< what each side spends
  /// The score of an even pair. For a chance it is 0.5 by default.
  std::optional<double> target{};
  /// A pair that is surely further from it is uneven. For a chance it is 0.05 by default.
  std::optional<double> tolerance{};
};

/// A unit and what it should cost.
struct Price {
  std::string unit{};               ///< its word
  std::optional<Estimate> price{};  ///< empty if no chain of even fights links it to the base
  std::optional<Estimate> worth{};  ///< its price if fractions of a unit could be bought
};

/// One unit against another, with as many of each as the budget buys.
struct PricedPair {
  std::string ours{};                  ///< our unit
  std::string theirs{};                ///< theirs
  int our_count = 0;                   ///< how many we field
  int their_count = 0;                 ///< and they
  std::optional<Estimate> estimate{};  ///< on fresh trials; empty if the values do not fit together
  std::optional<Estimate> score{};  ///< ours, both ways round; for a chance, our share of the wins
};

/// Two units.
struct UnitPair {
  std::string first{};   ///< the stronger, where that is known
  std::string second{};  ///< the other
};

/// A price list, and how it plays.
struct Prices {
  std::vector<Price> units{};         ///< in the order of our word's choices
  std::vector<PricedPair> pairs{};    ///< each pair of priced units, each way round
  std::vector<UnitPair> uneven{};     ///< the pairs that are surely uneven at these prices
  bool limited = false;               ///< a count's own limits got in the way
  std::vector<UnitPair> undecided{};  ///< the pairs where the trials cannot tell if they are even
  std::vector<std::string> more_is_worse{};  ///< the units of which more can do worse than fewer
};

/// What should each unit cost?
KILLDICE_EXPORT Prices price(const Scenario& scenario, const Market& market,
                             const Options& options = {}, const std::stop_token& stop = {});

}  // namespace killdice
