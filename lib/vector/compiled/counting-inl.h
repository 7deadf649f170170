// Included once for each target, so its guard toggles as Highway's own do.
#if defined(KILLDICE_COUNTING_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef KILLDICE_COUNTING_INL_H
#undef KILLDICE_COUNTING_INL_H
#else
#define KILLDICE_COUNTING_INL_H
#endif

#include <utility>

#include "vector/compiled/passes-inl.h"
#include "vector/compiled/player.hpp"

// Histograms of rows. A row of bytes with few values is compared with each of them.
HWY_BEFORE_NAMESPACE();
namespace killdice::vector::HWY_NAMESPACE {

/// Counts `kAtOnce` bytes from `first` in one pass, and returns the lanes that had them.
template <std::size_t... kEach>
HWY_INLINE std::size_t count_run(Pass<Byte> pass, Row<Byte> row, int first, std::uint32_t* counts,
                                 std::index_sequence<kEach...> /*each*/) {
  std::array counters = {(static_cast<void>(kEach), Counter<Byte>::none())...};
  for (const std::size_t i : pass) {
    const Bytes lanes = row[i];
    (counters[kEach].add(lanes.equals(Bytes::all(static_cast<Byte>(first + kEach)))), ...);
  }
  const std::array totals = {counters[kEach].total()...};
  ((counts[kEach] += totals[kEach]), ...);
  return (totals[kEach] + ...);
}

/// The least and the greatest of a row of bytes, counted from `low`.
HWY_INLINE Extent extent_from(Pass<Byte> pass, Row<Byte> row, int low) {
  const Bytes start = Bytes::all(static_cast<Byte>(low));
  Bytes lows = row[0] - start;
  Bytes highs = lows;
  for (const std::size_t i : pass) {
    lows = least(lows, row[i] - start);
    highs = most(highs, row[i] - start);
  }
  return extent_of<Byte>(hn::Min(lows.a, lows.b), hn::Max(highs.a, highs.b));
}

/// Returns how many of the first lanes it has counted.
HWY_NOINLINE inline std::size_t count_by_comparing(Row<Byte> row, std::size_t trials,
                                                   const Count& count, std::uint32_t* counts) {
  constexpr int kAtOnce = 4;
  constexpr int kMostCompared = 2 * kVectorLanes<Byte>;
  const Pass<Byte> pass = {trials / kRowUnit * kRowUnit};
  if (pass.length == 0) return 0;
  const int span = count.high - count.low;
  const auto [low, high] = span <= kAtOnce ? Extent{0, span} : extent_from(pass, row, count.low);
  if (high - low > kMostCompared) return 0;
  // The highest value has all the lanes that the others leave.
  std::size_t rest = pass.length;
  int at = low;
  for (; high - at >= kAtOnce; at += kAtOnce) {
    rest -= count_run(pass, row, count.low + at, counts + at, std::make_index_sequence<kAtOnce>());
  }
  for (; high - at >= 2; at += 2) {
    rest -= count_run(pass, row, count.low + at, counts + at, std::make_index_sequence<2>());
  }
  if (at < high)
    rest -= count_run(pass, row, count.low + at, counts + at, std::make_index_sequence<1>());
  counts[high] += rest;
  return pass.length;
}

template <class T>
HWY_INLINE void count_singly(const T* lanes, std::size_t first, std::size_t end, int low,
                             std::uint32_t* counts) {
  for (std::size_t lane = first; lane < end; ++lane) ++counts[static_cast<T>(lanes[lane] - low)];
}

inline void count_row(Operand row, std::size_t trials, const Count& count, Counted& counted) {
  if (row.width == sizeof(Long)) {
    const auto* lanes = row.lanes<std::int32_t>();
    counted.far.insert(counted.far.end(), lanes, lanes + trials);
    return;
  }
  counted.near.resize(count.high - count.low + 1);
  std::uint32_t* const counts = counted.near.data();
  if (row.is_constant) {
    counts[0] += trials;
  } else if (row.width == sizeof(Word)) {
    count_singly(row.lanes<Word>(), 0, trials, count.low, counts);
  } else {
    const std::size_t done = count_by_comparing(row.row<Byte>(), trials, count, counts);
    count_singly(row.data, done, trials, count.low, counts);
  }
}

}  // namespace killdice::vector::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
