#pragma once

#include <optional>

#include "analysis/price/leads.hpp"

// The ratio of counts at which two units are even. Ratios are natural logarithms: 0 is one for one,
// and 0.69 is two of ours to one of theirs.
namespace killdice::analysis {

/// Our unit against theirs, in armies of about one size.
struct Pairing {
  std::array<std::size_t, 2> units{};
  /// The geometric mean of the two counts.
  double size = 1;
};

/// Armies at a ratio. A count of 12.3 is 12 units seven times in ten and 13 the rest, so the
/// measure changes smoothly with the ratio: that is bilinear interpolation between four whole
/// armies. If a count would pass its limit, both are scaled to keep the ratio.
WeightedArmies armies_at(const PriceQuestion& question, const Pairing& pairing, double ratio);

/// The ratios between the last at which ours is surely the weaker and the first at which it is
/// surely the stronger. They are many if the trials are few, or if many of them all give draws.
struct EvenRatios {
  Interval range{};
  /// What the lead gains for each unit of ratio, from one end to the other.
  double slope = 0;

  double middle() const { return (range.low + range.high) / 2; }
};

struct RatioFound {
  std::optional<EvenRatios> even{};
  /// The fewest of one unit that the counts allow surely beat the most of the other.
  bool never_even = false;
};

/// Finds where the lead changes sign, by steps that double and then by bisection. `direction` is
/// the sign of the stronger army's lead. It is complete once it leaves `leads` wanting nothing.
RatioFound find_even_ratios(const PriceQuestion& question, const Pairing& pairing, double guess,
                            int direction, Leads& leads);

}  // namespace killdice::analysis
