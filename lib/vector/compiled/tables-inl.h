// Included once for each target, so its guard toggles as Highway's own do.
#if defined(KILLDICE_TABLES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef KILLDICE_TABLES_INL_H
#undef KILLDICE_TABLES_INL_H
#else
#define KILLDICE_TABLES_INL_H
#endif

#include "vector/compiled/passes-inl.h"

// The passes that look up tables.
HWY_BEFORE_NAMESPACE();
namespace killdice::vector::HWY_NAMESPACE {

/// Each of these gives the index of a table's entry, from 0, for the lanes of a step.
struct PlainIndex {
  Either<Byte> row;
  Bytes first;
  HWY_INLINE Bytes operator[](std::size_t i) const { return row[i] - first; }
};

struct ClampedIndex {
  PlainIndex plain;
  Bytes skipped;
  Bytes last;
  HWY_INLINE Bytes operator[](std::size_t i) const {
    return least(plain[i].minus_floored(skipped), last);
  }
};

struct PairIndex {
  PlainIndex row;
  Shuffle<Byte> row_starts;
  Either<Byte> column;
  HWY_INLINE Bytes operator[](std::size_t i) const { return row_starts(row[i]) + column[i]; }
};

template <class Index>
HWY_INLINE void look_up_rows(const Work& work, const Index index, const Byte* entries, int size) {
  const Row<Byte> out = work.out.row<Byte>();
  const Pass<Byte> pass = {work.length};
  const Shuffle<Byte> first(entries);
  if (size <= kShuffleEntries) {
    for (const std::size_t i : pass) out.set(i, first(index[i]));
    return;
  }
  const Bytes sixteen = Bytes::all(kShuffleEntries);
  if (size <= 2 * kShuffleEntries) {
    // A negative index gives 0.
    const Shuffle<Byte> second(entries + kShuffleEntries);
    const Bytes last = Bytes::all(kShuffleEntries - 1);
    for (const std::size_t i : pass) {
      const Bytes at = index[i];
      out.set(i, first(at | last.below(at)) | second(at - sixteen));
    }
    return;
  }
  const Bytes low_bits = Bytes::all(kShuffleEntries - 1);
  for (const std::size_t i : pass) {
    const Bytes at = index[i];
    const Bytes within = at & low_bits;
    Bytes run = at.unless(low_bits);
    Bytes found = first(within);
    for (int start = kShuffleEntries; start < size; start += kShuffleEntries) {
      run -= sixteen;
      found = run.is_zero().pick(Shuffle<Byte>(entries + start)(within), found);
    }
    out.set(i, found);
  }
}

HWY_INLINE PlainIndex plain_index(Operand row, int first) {
  return {Either<Byte>(row), Bytes::all(static_cast<Byte>(first))};
}

HWY_NOINLINE inline void look_up_pass(const Work& work, const PlanStep& step, const Byte* bytes) {
  const PlainIndex plain = plain_index(work.a, step.k);
  if (step.action == Action::look_up) return look_up_rows(work, plain, bytes, step.limit);
  const ClampedIndex index = {plain, Bytes::all(step.shift), Bytes::all(step.limit - 1)};
  look_up_rows(work, index, bytes, step.limit);
}

HWY_NOINLINE inline void look_up_pair_pass(const Work& work, const PlanStep& step,
                                           const Byte* bytes) {
  const PairIndex index = {plain_index(work.a, step.k), Shuffle<Byte>(bytes), Either<Byte>(work.b)};
  look_up_rows(work, index, bytes + kShuffleEntries, step.limit);
}

HWY_NOINLINE inline void test_bits_pass(const Work& work, const PlanStep& step, const Byte* bytes) {
  const PlainIndex a = plain_index(work.a, step.k);
  const PlainIndex b = plain_index(work.b, step.shift);
  const Shuffle<Byte> bit(bytes);
  const Shuffle<Byte> bits(bytes + kShuffleEntries);
  const Row<Byte> out = work.out.row<Byte>();
  for (const std::size_t i : Pass<Byte>{work.length})
    out.set(i, (bit(a[i]) & bits(b[i])).is_zero());
}

template <class T>
HWY_NOINLINE void gather_rows(const Work& work, int first, const double* entries) {
  T* const out = work.out.lanes<T>();
  for (std::size_t at = 0; at < work.length; at += kRowUnit) {
    const auto* const index = work.a.unit<std::int32_t>(at);
    for (std::size_t i = 0; i < kRowUnit; ++i) {
      const double entry = entries[index[i] - first];
      if constexpr (std::is_same_v<T, double>) {
        out[at + i] = entry;
      } else {
        out[at + i] = converted<T>(entry, 0);
      }
    }
  }
}

inline void gather_pass(const Work& work, int first, const double* entries) {
  if (work.out.width == sizeof(Byte)) return gather_rows<Byte>(work, first, entries);
  if (work.out.width == sizeof(Word)) return gather_rows<Word>(work, first, entries);
  if (work.out.width == sizeof(Long)) return gather_rows<Long>(work, first, entries);
  gather_rows<double>(work, first, entries);
}

}  // namespace killdice::vector::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
