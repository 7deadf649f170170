// Included once for each target, so its guard toggles as Highway's own do.
#if defined(KILLDICE_SCORECARD_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef KILLDICE_SCORECARD_INL_H
#undef KILLDICE_SCORECARD_INL_H
#else
#define KILLDICE_SCORECARD_INL_H
#endif

#include <utility>

#include "model/kind.hpp"
#include "vector/compiled/expression_counter.hpp"
#include "vector/lanes/rows-inl.h"

HWY_BEFORE_NAMESPACE();
namespace killdice::vector::HWY_NAMESPACE {

/// A row for each metric, which a kernel fills in, and the counting of them into a tally. Lanes
/// have no sign, so a row holds a metric's excess over its declared least value.
template <class T>
class Scorecard {
 public:
  using V = Lanes<T>;

  Scorecard(Rows<T>& rows, const model::Kind& kind, const ExpressionPlans& expressions,
            model::Tally& tally)
      : rows_(rows.make(kind.metrics.size())),
        metrics_(kind.metrics),
        expressions_(expressions),
        counter_(HWY_TARGET, expressions, tally),
        tally_(tally) {}

  Row<T> operator[](std::size_t metric) const { return rows_[metric]; }

  /// Counts the trials in the first lanes.
  void count_first(std::size_t trials) {
    tally_.trials += trials;
    count_expressions(trials);
    if (has_given()) return;
    const Pass<T> whole_units = {trials / kRowUnit * kRowUnit};
    for (std::size_t metric = 0; metric < rows_.size(); ++metric) {
      if (whole_units.length > 0) count_values(whole_units, metric);
      count_one_by_one(whole_units.length, trials, metric);
    }
  }

  /// Whether only the trials that fit a test are counted.
  bool has_given() const { return expressions_.has_given(); }
  /// Then: how many of those that `count_first` last counted have this flag.
  std::size_t count_fitting(Row<T> flags, std::size_t trials) const {
    const std::uint8_t* const fitting = counter_.fitting();
    std::size_t lane = 0;
    std::size_t count = 0;
    if constexpr (!kWide<T>) {
      const Pass<T> pass = {lane = trials / kRowUnit * kRowUnit};
      const Row<T> fits = {const_cast<T*>(fitting)};
      auto both = Counter<T>::none();
      for (const std::size_t i : pass) both.add(flags[i] & fits[i]);
      count = both.total();
    }
    for (; lane < trials; ++lane) count += flags.data[lane] & fitting[lane] & 1;
    return count;
  }

  /// Some counts reach the tally only now.
  void flush() { counter_.flush(); }

 private:
  /// Past this many different values, comparing with each costs more than a scalar histogram.
  static constexpr int kMostComparedValues = 2 * kVectorLanes<T>;

  void add(std::size_t metric, int excess, std::uint64_t count = 1) {
    tally_.add(metric, metrics_[metric].bounds.least + excess, count);
  }

  void count_expressions(std::size_t trials) {
    if (expressions_.empty()) return;
    inputs_.resize(rows_.size());
    seen_.resize(rows_.size());
    for (const std::size_t metric : expressions_.inputs()) {
      inputs_[metric] = {rows_[metric].data, sizeof(T), metrics_[metric].bounds.least};
      seen_[metric] = Pass<T>{row_length_for(trials)}.extent(rows_[metric]).high;
    }
    counter_.count(inputs_, seen_, trials);
  }

  HWY_NOINLINE void count_values(Pass<T> pass, std::size_t metric) {
    const Row<T> values = rows_[metric];
    const Extent extent = metrics_[metric].is_yes_no() ? Extent{0, 1} : pass.extent(values);
    if (extent.high - extent.low > kMostComparedValues) {
      return count_one_by_one(0, pass.length, metric);
    }
    // The highest value has all the trials that the others leave.
    std::uint64_t rest = pass.length;
    int value = extent.low;
    for (; extent.high - value >= 4; value += 4) rest -= count_next<4>(pass, values, value, metric);
    for (; extent.high - value >= 2; value += 2) rest -= count_next<2>(pass, values, value, metric);
    if (value < extent.high) rest -= count_next<1>(pass, values, value, metric);
    add(metric, extent.high, rest);
  }

  /// The array's own constructor is slower, and g++ does not compile it for NEON.
  template <std::size_t... kEach>
  static HWY_INLINE std::array<Counter<T>, sizeof...(kEach)> no_counts(
      std::index_sequence<kEach...> /*each*/) {
    return {(static_cast<void>(kEach), Counter<T>::none())...};
  }

  /// Counts `kAtOnce` values from `first` in one pass, and returns the trials that had them.
  template <int kAtOnce>
  HWY_INLINE std::uint64_t count_next(Pass<T> pass, Row<T> values, int first, std::size_t metric) {
    auto counters = no_counts(std::make_index_sequence<kAtOnce>());
    for (const std::size_t i : pass) {
      const V lanes = values[i];
#pragma GCC unroll 4
      for (int k = 0; k < kAtOnce; ++k) counters[k].add(lanes.equals(V::all(first + k)));
    }
    std::uint64_t counted = 0;
#pragma GCC unroll 4
    for (int k = 0; k < kAtOnce; ++k) {
      const std::uint64_t count = counters[k].total();
      add(metric, first + k, count);
      counted += count;
    }
    return counted;
  }

  void count_one_by_one(std::size_t first, std::size_t end, std::size_t metric) {
    const T* const values = rows_[metric].data;
    for (std::size_t lane = first; lane < end; ++lane) add(metric, values[lane]);
  }

  std::vector<Row<T>> rows_;
  std::span<const model::Metric> metrics_;
  const ExpressionPlans& expressions_;
  ExpressionCounter counter_;
  model::Tally& tally_;
  /// For each metric.
  std::vector<InputRow> inputs_;
  std::vector<int> seen_;
};

}  // namespace killdice::vector::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
