// Included once for each target, so its guard toggles as Highway's own do.
#if defined(KILLDICE_COMPACTION_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef KILLDICE_COMPACTION_INL_H
#undef KILLDICE_COMPACTION_INL_H
#else
#define KILLDICE_COMPACTION_INL_H
#endif

#include <vector>

#include "vector/compiled/passes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace killdice::vector::HWY_NAMESPACE {

/// Memory for rows, which is taken and given back in the manner of a stack.
class RowStack {
 public:
  Byte* take(std::size_t bytes) {
    bytes += kSkew;
    if (top_ % kSlab + bytes > kSlab) top_ += kSlab - top_ % kSlab;
    if (top_ / kSlab == slabs_.size()) {
      slabs_.push_back(hwy::AllocateAligned<Byte>(kSlab));
      if (!slabs_.back()) throw std::bad_alloc();
    }
    Byte* const taken = slabs_[top_ / kSlab].get() + top_ % kSlab;
    top_ += bytes;
    return taken;
  }
  std::size_t mark() const { return top_; }
  void give_back(std::size_t mark) { top_ = mark; }

 private:
  static constexpr std::size_t kSlab = 1 << 20;
  /// Keeps the same lane of different rows out of the same cache set. It is also room for a
  /// group of lanes to overhang the end of a row.
  static constexpr std::size_t kSkew = 64;

  std::vector<hwy::AlignedFreeUniquePtr<Byte[]>> slabs_;
  std::size_t top_ = 0;
};

/// Lanes are moved in groups of this many, by a shuffle for each pattern of flags.
inline constexpr std::size_t kGroup = 8;

struct GroupShuffles {
  using Each = std::array<std::array<Byte, kGroup>, 1 << kGroup>;
  /// For each place, the flagged lane that comes to it; and for each lane, its place or kNoEntry.
  Each packing{};
  Each unpacking{};

  constexpr GroupShuffles() {
    for (std::size_t flags = 0; flags < packing.size(); ++flags) {
      for (Byte lane = 0, place = 0; lane < kGroup; ++lane) {
        const bool is_flagged = (flags >> lane & 1) != 0;
        unpacking[flags][lane] = is_flagged ? place : kNoEntry;
        if (is_flagged) packing[flags][place++] = lane;
      }
    }
  }
};
inline constexpr GroupShuffles kGroupShuffles;

/// The groups of a row that have a flagged lane.
struct Group {
  Word first_lane;
  /// Where its flagged lanes start in the short row.
  Word first_place;
  Word flags;
};

template <bool kToShort, class T>
HWY_NOINLINE void move_lanes(T* long_row, T* short_row, std::span<const Group> groups) {
#pragma GCC unroll 4
  for (const Group& group : groups) {
    T* const lanes = long_row + group.first_lane;
    T* places = short_row + group.first_place;
    unsigned flags = group.flags;
#if HWY_TARGET != HWY_SCALAR
    if constexpr (sizeof(T) == 1) {
      const hn::FixedTag<Byte, kGroup> few;
      if constexpr (kToShort) {
        const auto order = hn::LoadU(few, kGroupShuffles.packing[flags].data());
        hn::StoreU(hn::TableLookupBytes(hn::LoadU(few, lanes), order), few, places);
      } else {
        const auto order = hn::LoadU(few, kGroupShuffles.unpacking[flags].data());
        const auto stays = hn::Eq(order, hn::Set(few, kNoEntry));
        const auto moved = hn::TableLookupBytesOr0(hn::LoadU(few, places), order);
        hn::StoreU(hn::IfThenElse(stays, hn::LoadU(few, lanes), moved), few, lanes);
      }
      continue;
    }
#endif
    for (; flags != 0; flags &= flags - 1, ++places) {
      T& lane = lanes[std::countr_zero(flags)];
      (kToShort ? *places : lane) = kToShort ? lane : *places;
    }
  }
}

/// Moves the lanes that are still in a loop to the front of shorter rows, and later back again.
/// The lanes that fill up the last step are copies of the first, so they hold nothing strange.
class Compactor {
 public:
  explicit Compactor(RowStack& memory) : memory_(memory) {}

  std::size_t depth() const { return levels_.size(); }

  /// Gives the loop's rows new places, and returns their new length.
  HWY_NOINLINE std::size_t compact(const PlanLoop& loop, int active, std::vector<Operand>& rows,
                                   std::size_t length, std::size_t remaining) {
    const std::size_t shorter = row_length_for(remaining);
    Level level = {memory_.mark(), places_.size()};
    level.groups = groups_of(rows[active].row<Byte>(), length);
    levels_.push_back(level);
    // A carried row that the loop never reads is written in the next round, and needs no moving.
    for (const int row : loop.carried) {
      const Operand from = relocate(rows[row], shorter);
      if (has(loop.inputs, row)) move<true>(from, rows[row], level.groups, remaining, shorter);
    }
    for (const int row : loop.inputs) {
      if (has(loop.carried, row)) continue;
      const Operand from = relocate(rows[row], shorter);
      move<true>(from, rows[row], level.groups, remaining, shorter);
    }
    relocate(rows[active], shorter);
    std::memset(rows[active].data, 0, shorter);
    std::memset(rows[active].data, kAllOnes<Byte>, remaining);
    return shorter;
  }

  /// Undoes the last compaction.
  HWY_NOINLINE void spread(const PlanLoop& loop, int active, std::vector<Operand>& rows) {
    const Level level = levels_.back();
    levels_.pop_back();
    const Operand* old = &places_[level.first_place];
    for (const int row : loop.carried) {
      move<false>(*old, rows[row], level.groups);
      rows[row] = *old++;
    }
    for (const int row : loop.inputs) {
      if (!has(loop.carried, row)) rows[row] = *old++;
    }
    rows[active] = *old;
    places_.resize(level.first_place);
    memory_.give_back(level.memory);
  }

 private:
  struct Level {
    std::size_t memory;
    std::size_t first_place;
    std::span<const Group> groups{};
  };

  HWY_INLINE std::span<const Group> groups_of(Row<Byte> flags, std::size_t length) {
    auto* const groups = reinterpret_cast<Group*>(
        memory_.take(row_length_for(length / kGroup) * sizeof(Group) + kRowUnit));
    constexpr std::size_t kRun = std::numeric_limits<std::uint64_t>::digits;
    std::size_t count = 0;
    Word place = 0;
    for (std::size_t first = 0; first < length; first += kRun) {
      std::uint64_t bits = 0;
      for (std::size_t at = 0; at < kRun; at += kVectorLanes<Byte>) {
        bits |= bits_of<Byte>(hn::Load(Tag<Byte>(), flags.data + first + at)) << at;
      }
#pragma GCC unroll 8
      for (std::size_t lane = 0; lane < kRun; lane += kGroup) {
        const auto own = static_cast<Byte>(bits >> lane);
        groups[count] = {static_cast<Word>(first + lane), place, own};
        count += own != 0 ? 1 : 0;
        place += std::popcount(own);
      }
    }
    return {groups, count};
  }

  static bool has(const std::vector<int>& rows, int row) {
    return std::find(rows.begin(), rows.end(), row) != rows.end();
  }

  Operand relocate(Operand& row, std::size_t length) {
    places_.push_back(row);
    row.data = memory_.take(length * row.width);
    return places_.back();
  }

  template <bool kToShort, class T>
  static HWY_INLINE void move_as(Operand long_row, Operand short_row, std::span<const Group> groups,
                                 std::size_t used, std::size_t length) {
    T* const places = short_row.lanes<T>();
    move_lanes<kToShort>(long_row.lanes<T>(), places, groups);
    if constexpr (kToShort) std::fill(places + used, places + length, T{places[0]});
  }

  template <bool kToShort>
  static void move(Operand long_row, Operand short_row, std::span<const Group> groups,
                   std::size_t used = 0, std::size_t length = 0) {
    const int width = long_row.width;
    if (width == sizeof(Byte)) move_as<kToShort, Byte>(long_row, short_row, groups, used, length);
    if (width == sizeof(Word)) move_as<kToShort, Word>(long_row, short_row, groups, used, length);
    if (width == sizeof(Long)) move_as<kToShort, Long>(long_row, short_row, groups, used, length);
    if (width == kDoubleWidth) move_as<kToShort, double>(long_row, short_row, groups, used, length);
  }

  RowStack& memory_;
  std::vector<Level> levels_;
  /// Where the rows were.
  std::vector<Operand> places_;
};

}  // namespace killdice::vector::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
