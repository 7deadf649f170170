#pragma once

#include <unordered_map>
#include <vector>

#include "exact/rules/planning/slice.hpp"

// Estimates of how many states some values make, in bits. They choose between ways to do the same
// sums, and no answer or refusal rests on them.
namespace killdice::exact::rules {

/// Each value by itself.
struct Sizes {
  explicit Sizes(const Slice& slice);

  std::vector<double> bits;
  /// The nearest value of which this one is a function, or kNoId.
  std::vector<Id> source;
};

/// A set of values. Those that are all functions of one value have no more states than it has.
class CardinalityEstimate {
 public:
  explicit CardinalityEstimate(const Sizes& sizes) : sizes_(&sizes) {}

  double bits() const { return total_; }
  bool has(Id value) const;
  void add(Id value) { set(value, true); }
  void remove(Id value) { set(value, false); }

 private:
  struct Entry {
    bool is_member = false;
    /// Of the members that are functions of it.
    double below = 0;
  };

  void set(Id value, bool is_member);

  const Sizes* sizes_;
  std::unordered_map<Id, Entry> entries_;
  double total_ = 0;
};

/// 2 to the power, held far below the largest double. It is a few per cent high between whole
/// powers, and the same on every machine.
double states_in(double bits);

}  // namespace killdice::exact::rules
