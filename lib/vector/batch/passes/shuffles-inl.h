// Included once for each target, so its guard toggles as Highway's own do.
#if defined(KILLDICE_BATCH_SHUFFLES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef KILLDICE_BATCH_SHUFFLES_INL_H
#undef KILLDICE_BATCH_SHUFFLES_INL_H
#else
#define KILLDICE_BATCH_SHUFFLES_INL_H
#endif

#include "vector/batch/passes/passes.hpp"
#include "vector/compiled/compaction-inl.h"
#include "vector/compiled/tables-inl.h"

// The passes over bytes and flags that need shuffles or bits: masks, tables and stream compaction.
HWY_BEFORE_NAMESPACE();
namespace killdice::vector::HWY_NAMESPACE::shuffles {

using batch::Flag;
using batch::Lane;
using batch::Packing;

/// Nothing writes through it, unless the caller may.
HWY_INLINE Row<Byte> as_row(const std::int8_t* lanes) {
  return {reinterpret_cast<Byte*>(const_cast<std::int8_t*>(lanes))};
}

inline int narrow(Flag* out, const Flag* among, const Flag* flags, bool wanted, int length) {
  const Bytes flip = Bytes::all(wanted ? 0 : 1);
  std::size_t count = 0;
  for (int first = 0; first < length; first += kLongestRow) {
    const Row<Byte> to = as_row(out + first);
    const Row<Byte> a = as_row(among + first);
    const Row<Byte> b = as_row(flags + first);
    auto counter = Counter<Byte>::none();
    for (const std::size_t i : Pass<Byte>{std::min<std::size_t>(kLongestRow, length - first)}) {
      const Bytes kept = a[i] & (b[i] ^ flip);
      to.set(i, kept);
      counter.add(Bytes::zero() - kept);
    }
    count += counter.total();
  }
  return static_cast<int>(count);
}

inline void look_up(std::int8_t* out, const std::int8_t* index, int first,
                    const std::int8_t* entries, int size, int length) {
  const Operand to = {as_row(out).data, 1, false};
  const Operand from = {as_row(index).data, 1, false};
  look_up_rows({to, from, from, from, static_cast<std::size_t>(length)}, plain_index(from, first),
               as_row(entries).data, size);
}

inline unsigned bits_seen(const std::int8_t* row, const Flag* flags, int first, int length) {
  alignas(kShuffleEntries) static constexpr std::array<Byte, kShuffleEntries> kBits = {
      1, 2, 4, 8, 16, 32, 64, 128};
  const Shuffle<Byte> bit(kBits.data());
  const Bytes start = Bytes::all(static_cast<Byte>(first));
  const Bytes past = Bytes::all(kGroup);
  Bytes seen = Bytes::zero();
  for (const std::size_t i : Pass<Byte>{static_cast<std::size_t>(length)})
    seen |= bit(least(as_row(row)[i] - start, past)).unless(as_row(flags)[i].is_zero());
  HWY_ALIGN std::array<Byte, kStep<Byte>> lanes;
  Row<Byte>{lanes.data()}.set(0, seen);
  Byte bits = 0;
  for (const Byte lane : lanes) bits |= lane;
  return bits;
}

/// A bit for each of `kGroup` flags. The product gathers them in its highest byte.
HWY_INLINE unsigned bits_of_group(const Flag* flags) {
  std::uint64_t word = 0;
  std::memcpy(&word, flags, sizeof word);
  return static_cast<unsigned>(word * 0x0102040810204080 >> 56);
}

inline void list_lanes(Lane* HWY_RESTRICT out, const Flag* HWY_RESTRICT flags, int length) {
  for (int first = 0; first < length; first += kGroup) {
    const unsigned bits = bits_of_group(flags + first);
    const Byte* const order = kGroupShuffles.packing[bits].data();
#if HWY_TARGET == HWY_SCALAR
    for (std::size_t i = 0; i < kGroup; ++i) out[i] = static_cast<Lane>(first + order[i]);
#else
    const hn::FixedTag<Lane, kGroup> few;
    const auto places = hn::PromoteTo(few, hn::LoadU(hn::FixedTag<Byte, kGroup>(), order));
    hn::StoreU(hn::Add(places, hn::Set(few, static_cast<Lane>(first))), few, out);
#endif
    out += std::popcount(bits);
  }
}

/// Writes the shuffle of half a group, with a number added to each of its bytes.
HWY_INLINE void put_half(Byte* to, const std::array<Byte, kGroup>& shuffle, std::uint64_t added) {
  std::uint64_t word = 0;
  std::memcpy(&word, shuffle.data(), sizeof word);
  word += added * 0x0101010101010101;
  std::memcpy(to, &word, sizeof word);
}

inline void plan_packing(const Packing& given, const Flag* flags) {
  const Packing plan = given;
  int start = 0;
  for (int first = 0; first < plan.length; first += Packing::kGroup) {
    const unsigned low = bits_of_group(flags + first);
    const unsigned high = bits_of_group(flags + first + kGroup);
    const int in_low = std::popcount(low);
    put_half(plan.packing + first + kGroup, kGroupShuffles.packing[0], 0);
    put_half(plan.packing + first, kGroupShuffles.packing[low], 0);
    put_half(plan.packing + first + in_low, kGroupShuffles.packing[high], kGroup);
    put_half(plan.unpacking + first, kGroupShuffles.unpacking[low], 0);
    put_half(plan.unpacking + first + kGroup, kGroupShuffles.unpacking[high], in_low);
    plan.starts[first / Packing::kGroup] = static_cast<Lane>(start);
    start += in_low + std::popcount(high);
  }
}

inline void pack(std::int8_t* to_short, const std::int8_t* from_long, const Packing& given) {
  const Packing plan = given;
  Byte* const to = as_row(to_short).data;
  const Byte* const from = as_row(from_long).data;
  HWY_UNROLL(4)
  for (std::size_t group = 0; group < static_cast<std::size_t>(plan.length) / Packing::kGroup;
       ++group) {
    const std::size_t first = group * Packing::kGroup;
    Byte* const places = to + plan.starts[group];
#if HWY_TARGET == HWY_SCALAR
    for (int i = 0; i < Packing::kGroup; ++i) places[i] = from[first + plan.packing[first + i]];
#else
    const hn::FixedTag<Byte, Packing::kGroup> few;
    const auto order = hn::Load(few, plan.packing + first);
    hn::StoreU(hn::TableLookupBytes(hn::Load(few, from + first), order), few, places);
#endif
  }
}

inline void unpack(std::int8_t* to_long, const std::int8_t* from_short, const Packing& given) {
  const Packing plan = given;
  Byte* const to = as_row(to_long).data;
  const Byte* const from = as_row(from_short).data;
  HWY_UNROLL(4)
  for (std::size_t group = 0; group < static_cast<std::size_t>(plan.length) / Packing::kGroup;
       ++group) {
    const std::size_t first = group * Packing::kGroup;
    const Byte* const places = from + plan.starts[group];
#if HWY_TARGET == HWY_SCALAR
    for (int i = 0; i < Packing::kGroup; ++i) {
      const Byte place = plan.unpacking[first + i];
      if (place < kNoEntry) to[first + i] = places[place];
    }
#else
    const hn::FixedTag<Byte, Packing::kGroup> few;
    const auto order = hn::Load(few, plan.unpacking + first);
    const auto stays = hn::TestBit(order, hn::Set(few, kNoEntry));
    const auto moved = hn::TableLookupBytesOr0(hn::LoadU(few, places), order);
    hn::Store(hn::IfThenElse(stays, hn::Load(few, to + first), moved), few, to + first);
#endif
  }
}

}  // namespace killdice::vector::HWY_NAMESPACE::shuffles
HWY_AFTER_NAMESPACE();

#endif
