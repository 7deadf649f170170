#pragma once

#include "vector/batch/player/notes.hpp"

namespace killdice::vector::batch {

/// What a small batch with fixed dice took, or would have taken had it not been cut short. Work is
/// in lanes of a pass over bytes, of which some thirty take a nanosecond.
struct Pilot {
  /// For each trial; and for the batch, however many trials it has.
  double lane_work = 0;
  double lane_bytes = 0;
  double fixed_work = 0;
  /// The plain interpreter's, for a trial.
  double steps = 0;
  bool has_ended = false;
  bool has_room = true;
  bool has_gathered = false;
};

/// It takes some 30 ms at most. `usual_steps` says how much of a trial it has then seen.
Pilot fly_pilot(const language::Setup& setup, const Notes& notes, int lanes, double usual_steps);

}  // namespace killdice::vector::batch
