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

/// Those of the `kGroup` lanes from this one.
HWY_INLINE unsigned bits_of_group(const Bits* flags, int lane) {
  return reinterpret_cast<const Byte*>(flags)[static_cast<unsigned>(lane) / kGroup];
}

inline void list_lanes(Lane* HWY_RESTRICT out, const Bits* HWY_RESTRICT flags, int length) {
  HWY_UNROLL(4)
  for (int first = 0; first < length; first += kGroup) {
    const unsigned bits = bits_of_group(flags, first);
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

inline void plan_bytes(const Packing& given) {
  const Packing plan = given;
  const Bits* const flags = plan.flags;
  int start = 0;
  for (int first = 0; first < plan.length; first += Packing::kGroup) {
    const unsigned low = bits_of_group(flags, first);
    const unsigned high = bits_of_group(flags, first + kGroup);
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

inline void pack_bytes(std::int8_t* to_short, const std::int8_t* from_long, const Packing& given) {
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

inline void unpack_bytes(std::int8_t* to_long, const std::int8_t* from_short, const Packing& given) {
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

// Flags are packed within each word by the parallel-suffix method (Warren, Hacker's Delight, 7-4), and
// the words' pieces are then laid end to end.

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
  for (std::size_t at = 0; at < used; ++at) {
    const Bits piece = to_short[at];
    const std::size_t next = lane + hwy::PopCount(plan.flags[at]);
    const std::size_t shift = lane % kLanesInBits;
    word |= piece << shift;
    to_short[lane / kLanesInBits] = word;
    const Bits over = piece >> 1 >> (kLanesInBits - 1 - shift);
    word = next / kLanesInBits != lane / kLanesInBits ? over : word;
    lane = next;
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
        bits = hn::Or(hn::AndNot(movers, bits), hn::And(movers, hn::ShiftLeftSame(bits, 1 << step)));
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
