#pragma once

#include <vector>

// Exact distributions of dice. They use only addition, multiplication and division, which IEEE 754
// fixes to the bit, so tables built from them are the same on every processor.
namespace killdice::dice {

/// The chance of each whole number from 0 up.
using Distribution = std::vector<double>;

/// The distribution of the sum of two independent numbers.
Distribution convolve(const Distribution& a, const Distribution& b);

/// The hits scored by `dice` dice of `sides` faces that each hit on `hit_on` or less.
Distribution hits(int dice, int hit_on, int sides);

/// The chance that a standard normal draw is above `z`, which is 0 or more.
double normal_tail(double z);

/// The size of a normal draw of standard deviation `spread`, rounded to a whole number and held to
/// `limit`. The result has `limit + 1` entries; the draw's sign is a fair toss.
Distribution rounded_normal_size(double spread, int limit);

/// Of the `sides` squared throws of two dice, how many make `a` times the first higher than, equal
/// to and lower than `b` times the second.
struct ProductContest {
  int higher = 0;
  int equal = 0;
  int lower = 0;
};
ProductContest contest_products(int a, int b, int sides);

}  // namespace killdice::dice
