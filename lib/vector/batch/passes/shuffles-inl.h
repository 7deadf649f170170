// Included once for each target, so its guard toggles as Highway's own do.
#if defined(KILLDICE_BATCH_SHUFFLES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef KILLDICE_BATCH_SHUFFLES_INL_H
#undef KILLDICE_BATCH_SHUFFLES_INL_H
#else
#define KILLDICE_BATCH_SHUFFLES_INL_H
#endif

#include "vector/batch/passes/strips-inl.h"
#include "vector/compiled/compaction-inl.h"
#include "vector/compiled/tables-inl.h"

// The passes over bytes and flags that move lanes: tables, and stream compaction.
HWY_BEFORE_NAMESPACE();
namespace killdice::vector::HWY_NAMESPACE::shuffles {

using batch::Bits;
using batch::kLanesInBits;
using batch::Lane;
using batch::Packing;

/// Nothing writes through it, unless the caller may.
HWY_INLINE Row<Byte> as_row(const std::int8_t* lanes) {
  return {reinterpret_cast<Byte*>(const_cast<std::int8_t*>(lanes))};
}

inline void look_up(std::int8_t* out, const std::int8_t* index, int first,
                    const std::int8_t* entries, int size, int length) {
  const Operand to = {as_row(out).data, 1, false};
  const Operand from = {as_row(index).data, 1, false};
  look_up_rows({to, from, from, from, static_cast<std::size_t>(length)}, plain_index(from, first),
               as_row(entries).data, size);
}

inline unsigned bits_seen(const std::int8_t* row, const Bits* flags, int first, int length) {
  alignas(kShuffleEntries) static constexpr std::array<Byte, kShuffleEntries> kBits = {
      1, 2, 4, 8, 16, 32, 64, 128};
  const Shuffle<Byte> bit(kBits.data());
  const Bytes start = Bytes::all(static_cast<Byte>(first));
  const Bytes past = Bytes::all(kGroup);
  Bytes seen = Bytes::zero();
  for (const std::size_t i : Pass<Byte>{static_cast<std::size_t>(length)}) {
    const Bytes own = bit(least(as_row(row)[i] - start, past));
    seen |= {hn::IfThenElseZero(strips::mask_at<Byte>(flags, i), own.a),
             hn::IfThenElseZero(strips::mask_at<Byte>(flags, i + kVectorLanes<Byte>), own.b)};
  }
  HWY_ALIGN std::array<Byte, kStep<Byte>> lanes;
  Row<Byte>{lanes.data()}.set(0, seen);
  Byte bits = 0;
  for (const Byte lane : lanes) bits |= lane;
  return bits;
}

// A load may have to wait until the address of every earlier store is known. So a pass whose stores
// go where the flags say does all the loads for a run of lanes before any of its stores.

constexpr int kGroupsInBits = kLanesInBits / kGroup;

HWY_INLINE unsigned group_in(Bits word, int group) {
  return static_cast<Byte>(word >> group * kGroup);
}

inline void list_lanes(Lane* HWY_RESTRICT out, const Bits* HWY_RESTRICT flags, int length) {
  for (int first = 0; first < length; first += kLanesInBits) {
    const Bits word = *flags++;
#if HWY_TARGET == HWY_SCALAR
    for (Bits left = word; left != 0; left &= left - 1)
      *out++ = static_cast<Lane>(first + std::countr_zero(left));
#else
    const hn::FixedTag<Lane, kGroup> few;
    hn::Vec<decltype(few)> places[kGroupsInBits];
    for (int group = 0; group < kGroupsInBits; ++group) {
      const Byte* const order = kGroupShuffles.packing[group_in(word, group)].data();
      places[group] = hn::PromoteTo(few, hn::LoadU(hn::FixedTag<Byte, kGroup>(), order));
    }
    auto start = hn::Set(few, static_cast<Lane>(first));
    for (int group = 0; group < kGroupsInBits; ++group) {
      hn::StoreU(hn::Add(places[group], start), few, out);
      start = hn::Add(start, hn::Set(few, kGroup));
      out += hwy::PopCount(group_in(word, group));
    }
#endif
  }
}

/// The shuffle of half a group, with a number added to each of its bytes.
HWY_INLINE std::uint64_t half_of(const std::array<Byte, kGroup>& shuffle, std::uint64_t added) {
  std::uint64_t word = 0;
  std::memcpy(&word, shuffle.data(), sizeof word);
  return word + added * 0x0101010101010101;
}

inline void plan_bytes(const Packing& given) {
  const Packing plan = given;
  const auto* const flags = reinterpret_cast<const Byte*>(plan.flags);
  std::uint64_t start = 0;
  HWY_UNROLL(2)
  for (std::size_t group = 0; group < static_cast<std::size_t>(plan.length) / Packing::kGroup;
       ++group) {
    const unsigned low = flags[2 * group];
    const unsigned high = flags[2 * group + 1];
    const std::uint64_t in_low = hwy::PopCount(low);
    // The high half's places follow the low half's. Each shift is split, as it may be a whole word.
    const std::uint64_t later = half_of(kGroupShuffles.packing[high], kGroup);
    const std::uint64_t by = in_low * kGroup / 2;
    const std::array packing = {half_of(kGroupShuffles.packing[low], 0) | later << by << by,
                                later >> (32 - by) >> (32 - by)};
    const std::array unpacking = {half_of(kGroupShuffles.unpacking[low], 0),
                                  half_of(kGroupShuffles.unpacking[high], in_low)};
    std::memcpy(plan.packing + group * Packing::kGroup, &packing[0], kGroup);
    std::memcpy(plan.packing + group * Packing::kGroup + kGroup, &packing[1], kGroup);
    std::memcpy(plan.unpacking + group * Packing::kGroup, &unpacking[0], kGroup);
    std::memcpy(plan.unpacking + group * Packing::kGroup + kGroup, &unpacking[1], kGroup);
    plan.starts[group] = static_cast<Lane>(start);
    start += in_low + hwy::PopCount(high);
  }
}

inline void pack_bytes(std::int8_t* to_short, const std::int8_t* from_long, const Packing& given) {
  constexpr std::size_t kAtOnce = batch::kUnit / Packing::kGroup;
  const Packing plan = given;
  Byte* const to = as_row(to_short).data;
  const Byte* const from = as_row(from_long).data;
  for (std::size_t first = 0; first < static_cast<std::size_t>(plan.length);
       first += batch::kUnit) {
    std::array<std::size_t, kAtOnce> starts;
    for (std::size_t i = 0; i < kAtOnce; ++i) starts[i] = plan.starts[first / Packing::kGroup + i];
#if HWY_TARGET == HWY_SCALAR
    for (std::size_t lane = 0; lane < batch::kUnit; ++lane) {
      const std::size_t group = lane / Packing::kGroup;
      to[starts[group] + lane % Packing::kGroup] =
          from[first + group * Packing::kGroup + plan.packing[first + lane]];
    }
#else
    const hn::FixedTag<Byte, Packing::kGroup> few;
    hn::Vec<decltype(few)> packed[kAtOnce];
    for (std::size_t i = 0, at = first; i < kAtOnce; ++i, at += Packing::kGroup)
      packed[i] = hn::TableLookupBytes(hn::Load(few, from + at), hn::Load(few, plan.packing + at));
    for (std::size_t i = 0; i < kAtOnce; ++i) hn::StoreU(packed[i], few, to + starts[i]);
#endif
  }
}

inline void unpack_bytes(std::int8_t* to_long, const std::int8_t* from_short,
                         const Packing& given) {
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

// Flags are packed within each word by the parallel-suffix method (Warren, Hacker's Delight, 7-4),
// and the words' pieces are then laid end to end.

/// Those of a row of flags, in whole vectors.
HWY_INLINE std::size_t words_in(int length) {
  constexpr std::size_t kLargestVector = 8;
  return (length / kLanesInBits + kLargestVector - 1) / kLargestVector * kLargestVector;
}

inline void plan_flags(const Packing& given) {
  const Packing plan = given;
  const Tag<Bits> tag;
  const std::size_t words = words_in(plan.length);
  for (std::size_t at = 0; at * kLanesInBits < static_cast<std::size_t>(plan.length);
       at += kVectorLanes<Bits>) {
    Vector<Bits> kept = hn::Load(tag, plan.flags + at);
    Vector<Bits> gaps = hn::ShiftLeft<1>(hn::Not(kept));
    for (int step = 0; step < Packing::kSteps; ++step) {
      // It flags the places that have an odd number of the gaps below them.
      Vector<Bits> odd = gaps;
      for (int by = 1; by < kLanesInBits; by *= 2) odd = hn::Xor(odd, hn::ShiftLeftSame(odd, by));
      const Vector<Bits> movers = hn::And(odd, kept);
      hn::Store(movers, tag, plan.movers + step * words + at);
      kept = hn::Or(hn::Xor(kept, movers), hn::ShiftRightSame(movers, 1 << step));
      gaps = hn::AndNot(odd, gaps);
    }
  }
}

inline void pack_flags(Bits* to_short, const Bits* from_long, const Packing& given) {
  const Packing plan = given;
  const Tag<Bits> tag;
  const std::size_t words = words_in(plan.length);
  const std::size_t used = plan.length / kLanesInBits;
  // The short row never overtakes the long one, so the pieces wait in it for their turn.
  for (std::size_t at = 0; at < used; at += kVectorLanes<Bits>) {
    Vector<Bits> bits = hn::And(hn::Load(tag, from_long + at), hn::Load(tag, plan.flags + at));
    for (int step = 0; step < Packing::kSteps; ++step) {
      const Vector<Bits> moving = hn::And(bits, hn::Load(tag, plan.movers + step * words + at));
      bits = hn::Or(hn::Xor(bits, moving), hn::ShiftRightSame(moving, 1 << step));
    }
    hn::Store(bits, tag, to_short + at);
  }
  Bits word = 0;
  std::size_t lane = 0;
  const auto lay = [&](Bits piece, std::size_t size) {
    const std::size_t shift = lane % kLanesInBits;
    word |= piece << shift;
    to_short[lane / kLanesInBits] = word;
    const Bits is_full = 0 - static_cast<Bits>((shift + size) / kLanesInBits);
    word = (word & ~is_full) | piece >> 1 >> (kLanesInBits - 1 - shift);
    lane += size;
  };
  for (std::size_t at = 0; at < used; at += 2) {
    const std::array pieces = {to_short[at], to_short[at + 1]};
    const std::array sizes = {hwy::PopCount(plan.flags[at]), hwy::PopCount(plan.flags[at + 1])};
    lay(pieces[0], sizes[0]);
    lay(pieces[1], sizes[1]);
  }
  to_short[lane / kLanesInBits] = word;
  to_short[lane / kLanesInBits + 1] = 0;
}

inline void unpack_flags(Bits* to_long, const Bits* from_short, const Packing& given) {
  const Packing plan = given;
  const Tag<Bits> tag;
  const std::size_t words = words_in(plan.length);
  const std::size_t used = plan.length / kLanesInBits;
  constexpr std::size_t kAtOnce = 64;
  std::size_t lane = 0;
  for (std::size_t first = 0; first < used; first += kAtOnce) {
    HWY_ALIGN std::array<Bits, kAtOnce> pieces{};
    const std::size_t count = std::min(kAtOnce, used - first);
    for (std::size_t i = 0; i < count; ++i) {
      const Bits* const two = from_short + lane / kLanesInBits;
      const std::size_t shift = lane % kLanesInBits;
      pieces[i] = two[0] >> shift | two[1] << 1 << (kLanesInBits - 1 - shift);
      lane += hwy::PopCount(plan.flags[first + i]);
    }
    for (std::size_t at = first; at < first + count; at += kVectorLanes<Bits>) {
      Vector<Bits> bits = hn::Load(tag, pieces.data() + (at - first));
      for (int step = Packing::kSteps - 1; step >= 0; --step) {
        const Vector<Bits> movers = hn::Load(tag, plan.movers + step * words + at);
        bits =
            hn::Or(hn::AndNot(movers, bits), hn::And(movers, hn::ShiftLeftSame(bits, 1 << step)));
      }
      const Vector<Bits> own = hn::Load(tag, plan.flags + at);
      hn::Store(hn::Or(hn::And(own, bits), hn::AndNot(own, hn::Load(tag, to_long + at))), tag,
                to_long + at);
    }
  }
}

}  // namespace killdice::vector::HWY_NAMESPACE::shuffles
HWY_AFTER_NAMESPACE();

#endif
