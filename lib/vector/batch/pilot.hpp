#pragma once

#include "language/callback.hpp"
#include "vector/batch/passes/passes.hpp"
#include "vector/batch/player/notes.hpp"

namespace killdice::vector::batch {

/// What a small batch with fixed dice took. Its trials count in no result, so choices may rest on
/// it with no bias. Work is in lanes of a pass over bytes, of which some thirty take a nanosecond.
struct Pilot {
  enum class End : std::uint8_t { played, cut_short, fault, no_room };

  End end = End::played;
  int lanes = 0;
  /// For each trial; and for the batch, however many trials it has.
  double lane_work = 0;
  double lane_bytes = 0;
  double fixed_work = 0;
  /// The plain interpreter's, for a trial.
  double steps = 0;

  double work() const { return fixed_work + lane_work * lanes; }
};

/// Every few milliseconds it asks `goes_on`, with its work so far and the steps of all its trials.
Pilot fly_pilot(const language::Setup& setup, const Notes& notes, int lanes,
                language::Callback<bool(double, double)> goes_on);

}  // namespace killdice::vector::batch
