// Included once for each target, so its guard toggles as Highway's own do.
#if defined(KILLDICE_SCORECARD_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef KILLDICE_SCORECARD_INL_H
#undef KILLDICE_SCORECARD_INL_H
#else
#define KILLDICE_SCORECARD_INL_H
#endif

#include "rules/tally.hpp"
#include "vector/lanes/rows-inl.h"

HWY_BEFORE_NAMESPACE();
namespace killdice::vector::HWY_NAMESPACE {

/// A row for each metric, which a kernel fills in, and the counting of them into a tally.
template <class T>
class Scorecard {
 public:
  using V = Lanes<T>;

  Scorecard(Rows<T>& rows, std::size_t metrics, const rules::Tests& tests, rules::Tally& tally)
      : metrics_(rows.make(metrics)),
        masked_(rows.make()),
        passed_(rows.make()),
        tests_(tests),
        tally_(tally) {}

  Row<T> operator[](std::size_t metric) const { return metrics_[metric]; }
  const std::vector<Row<T>>& rows() const { return metrics_; }

  /// Counts the trials in the flagged lanes, of which there are `trials`.
  void count(Pass<T> pass, Row<T> finished, std::size_t trials) {
    tally_.trials += trials;
    std::size_t metric = 0;
    for (const Row<T> row : metrics_) count_values(pass, row, finished, trials, metric++);
    for (const rules::Test& test : tests_) {
      apply(pass, test);
      count_values(pass, passed_, finished, trials, metric++);
    }
  }

 private:
  /// Past this many different values, comparing with each costs more than a scalar histogram.
  static constexpr int kMostComparedValues = 2 * kVectorLanes<T>;

  HWY_NOINLINE void count_values(Pass<T> pass, Row<T> values, Row<T> finished, std::size_t trials,
                                 std::size_t metric) {
    Extent extent{};
    if (trials == pass.length) {
      extent = pass.extent(values);
    } else {
      extent = mask(pass, values, finished);
      values = masked_;
    }
    if (extent.high - extent.low > kMostComparedValues) {
      return count_one_by_one(pass, values, metric);
    }
    // The highest value has all the trials that the others leave.
    std::uint64_t rest = trials;
    int value = extent.low;
    for (; extent.high - value >= 4; value += 4) rest -= count_next<4>(pass, values, value, metric);
    for (; extent.high - value >= 2; value += 2) rest -= count_next<2>(pass, values, value, metric);
    if (value < extent.high) rest -= count_next<1>(pass, values, value, metric);
    tally_.add(metric, extent.high, rest);
  }

  /// Copies the values to `masked_`, with all ones in the lanes that do not count.
  HWY_INLINE Extent mask(Pass<T> pass, Row<T> values, Row<T> finished) const {
    const Row<T> masked = masked_;
    V lows = V::all(kAllOnes<T>);
    V highs = V::zero();
    for (const std::size_t i : pass) {
      const V value = values[i] | ~finished[i];
      highs = most(highs, value & finished[i]);
      lows = least(lows, value);
      masked.set(i, value);
    }
    return extent_of(lows, highs);
  }

  /// Counts `kValues` values from `first` in one pass, and returns the trials that had them.
  template <int kValues>
  HWY_INLINE std::uint64_t count_next(Pass<T> pass, Row<T> values, int first, std::size_t metric) {
    std::array<Counter<T>, kValues> counters;
    counters.fill(Counter<T>::none());
    for (const std::size_t i : pass) {
      const V lanes = values[i];
#pragma GCC unroll 4
      for (int k = 0; k < kValues; ++k) counters[k].add(lanes.equals(V::all(first + k)));
    }
    std::uint64_t counted = 0;
#pragma GCC unroll 4
    for (int k = 0; k < kValues; ++k) {
      const std::uint64_t count = counters[k].total();
      tally_.add(metric, first + k, count);
      counted += count;
    }
    return counted;
  }

  void count_one_by_one(Pass<T> pass, Row<T> values, std::size_t metric) {
    for (const T value : std::span(values.data, pass.length)) {
      if (value != kAllOnes<T>) tally_.add(metric, value);
    }
  }

  /// Leaves 1 in `passed_` for the lanes that fit the test.
  void apply(Pass<T> pass, const rules::Test& test) const {
    const Row<T> passed = passed_;
    pass.fill(passed, 1);
    for (const rules::Comparison& comparison : test.comparisons) {
      // No metric reaches all ones, so a number out of the lanes' range compares as its end does.
      const int number =
          static_cast<int>(std::clamp<std::int64_t>(comparison.number, 0, kAllOnes<T>));
      const V if_below = V::all(comparison.holds(number - 1));
      const V if_equal = V::all(comparison.holds(number));
      const V if_above = V::all(comparison.holds(number + 1));
      const V limit = V::all(number);
      const Row<T> values = metrics_[comparison.metric];
      for (const std::size_t i : pass) {
        const V otherwise = values[i].at_least(limit).pick(if_above, if_below);
        passed.set(i, passed[i] & values[i].equals(limit).pick(if_equal, otherwise));
      }
    }
  }

  std::vector<Row<T>> metrics_;
  Row<T> masked_;
  Row<T> passed_;
  const rules::Tests& tests_;
  rules::Tally& tally_;
};

}  // namespace killdice::vector::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
