#pragma once

#include <memory>
#include <span>

#include "dice/address.hpp"
#include "language/values/value.hpp"

namespace killdice::language {

struct ChanceSample {
  bool made = false;
  /// From 0 up to 100; the chance is made if this is below it.
  double thrown = 0;
};

/// Where the interpreter gets its throws. A test can put one here that walks every way to fall.
class Thrower {
 public:
  virtual ~Thrower() = default;

  /// The place among the die's faces of the one that comes up.
  virtual int roll(const Die& die) = 0;
  /// The same for several dice, in any order.
  virtual void pool(const Die& die, std::span<int> places) {
    for (int& place : places) place = roll(die);
  }
  /// For a percentage between 0 and 100, and at neither.
  virtual ChanceSample chance(double percent) = 0;
};

/// The dice of one block of trials.
std::unique_ptr<Thrower> random_thrower(const dice::Address& address);

}  // namespace killdice::language
