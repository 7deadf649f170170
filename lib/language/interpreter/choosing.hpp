#pragma once

#include <span>
#include <string>
#include <vector>

#include "language/values/value.hpp"
#include "strategy/chooser.hpp"

namespace killdice::language {

/// The interpreter's last choice, and how it makes the next. A `choose` fills it in only once all
/// its arguments are worked out, since they may hold choices of their own.
struct Choosing {
  explicit Choosing(const model::Policy* policy, strategy::Tape* tape = nullptr)
      : chooser(policy, tape) {}

  strategy::Chooser chooser;
  /// Counts the trials, for the tape.
  std::uint32_t trial = 0;

  strategy::Offer offer{};
  /// What is looked at, in the order written; the options; and what the player knows of each.
  std::span<const Value> seen{};
  std::span<const Value> options{};
  std::span<const Value> looks{};
  std::span<const double> chances{};
  int taken = 0;
};

/// What a player sees, in a word or a few: "yes", "north", "[6, 4]", "men 3, pins 1".
std::string sight_text(Value value);

}  // namespace killdice::language
