#pragma once

#include <algorithm>

namespace killdice::model {

/// What a result can come to in one scenario, whether or not a trial has shown it. Trials that have
/// not yet met a rare, large value say nothing of it, so the interval of a mean leaves room for it.
struct Reach {
  int least = 0;
  int greatest = 0;
  /// The furthest that one stroke of luck can take it. It is less than the span where that is
  /// crossed only in many small steps, as by a count of turns, whose tail the trials do show.
  int leap = 0;

  Reach joined(const Reach& other) const {
    return {std::min(least, other.least), std::max(greatest, other.greatest),
            std::max(leap, other.leap)};
  }
  bool operator==(const Reach&) const = default;
};

}  // namespace killdice::model
