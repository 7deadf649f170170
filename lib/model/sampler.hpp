#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "dice/address.hpp"
#include "model/tally.hpp"

namespace killdice::model {

/// Called every few milliseconds of a long block, with about how many of its trials are done. It
/// may throw, which abandons the block.
using Heartbeat = std::function<void(std::uint64_t)>;

/// A scenario and its expressions, made ready for one of the engines that throw dice.
class Sampler {
 public:
  virtual ~Sampler() = default;

  /// The trials in a whole block. It depends on the scenario alone. A block takes a fraction of a
  /// second, or else has a heartbeat. It is a power of two and at most 2^23, on which later streams
  /// rely to go on with this one's pieces.
  virtual std::uint64_t block_trials() const = 0;

  /// Whether a run of so few trials is left to the plain interpreter, as that of a long game is.
  virtual bool interprets(std::uint64_t /*run*/) const { return false; }
  /// Such a run has smaller blocks. For any other, finding their size can take as long as a block.
  virtual std::uint64_t block_trials_for(std::uint64_t /*run*/, const Heartbeat& /*beat*/) const {
    return block_trials();
  }

  /// Plays the block at `address`, with 1 to `block_trials()` trials, and adds them to `tally`,
  /// which began as the scenario's `empty_tally`. Threads may call it at the same time.
  virtual void play(const dice::Address& address, std::uint64_t trials, Tally& tally,
                    const Heartbeat& beat = {}) const = 0;

  /// The instruction set that `play` runs on; empty for an engine that does not choose one.
  virtual std::string instruction_set() const { return {}; }
};

}  // namespace killdice::model
