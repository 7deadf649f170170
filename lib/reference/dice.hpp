#pragma once

#include <boost/random/mersenne_twister.hpp>
#include <boost/random/normal_distribution.hpp>
#include <boost/random/uniform_int_distribution.hpp>

#include "dice/address.hpp"

namespace killdice::reference {

/// The dice of one block of trials. The games take any type with these two throws, so a test can
/// hand them a script instead.
///
/// The standard library's distributions differ from one vendor to the next. Boost's are the same
/// everywhere, and a test pins their first throws, so a Boost that changed them would be noticed.
class RandomDice {
 public:
  explicit RandomDice(const dice::Address& address);

  /// One die, from 1 to `sides`.
  int roll(int sides) { return boost::random::uniform_int_distribution<int>(1, sides)(bits_); }

  /// A normal draw of mean 0 and standard deviation 1.
  double normal() { return boost::random::normal_distribution<double>()(bits_); }

 private:
  boost::random::mt19937 bits_;
};

}  // namespace killdice::reference
