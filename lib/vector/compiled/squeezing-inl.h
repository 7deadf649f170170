// Included once for each target, so its guard toggles as Highway's own do.
#if defined(KILLDICE_SQUEEZING_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef KILLDICE_SQUEEZING_INL_H
#undef KILLDICE_SQUEEZING_INL_H
#else
#define KILLDICE_SQUEEZING_INL_H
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
  /// Keeps the same lane of different rows out of the same cache set.
  static constexpr std::size_t kSkew = 64;

  std::vector<hwy::AlignedFreeUniquePtr<Byte[]>> slabs_;
  std::size_t top_ = 0;
};

/// Moves the lanes that are still in a loop to the front of shorter rows, and later back again.
/// The lanes that fill up the last step are copies of the first, so they hold nothing strange.
class Squeezer {
 public:
  explicit Squeezer(RowStack& memory) : memory_(memory) {}

  std::size_t depth() const { return levels_.size(); }

  /// Gives the loop's rows new places, and returns their new length.
  HWY_NOINLINE std::size_t squeeze(const PlanLoop& loop, int active, std::vector<Operand>& rows,
                                   std::size_t length, std::size_t remaining) {
    const std::size_t shorter = row_length_for(remaining);
    Level level = {memory_.mark(), places_.size(), remaining};
    level.lanes = reinterpret_cast<Word*>(memory_.take(shorter * sizeof(Word)));
    list_lanes(rows[active].row<Byte>(), length, level.lanes);
    std::fill(level.lanes + remaining, level.lanes + shorter, level.lanes[0]);
    levels_.push_back(level);

    for (const std::vector<int>* some : {&loop.carried, &loop.inputs}) {
      for (const int row : *some) {
        const Operand from = relocate(rows[row], shorter);
        move<true>(from, rows[row], level.lanes, shorter);
      }
    }
    relocate(rows[active], shorter);
    std::memset(rows[active].data, 0, shorter);
    std::memset(rows[active].data, kAllOnes<Byte>, remaining);
    return shorter;
  }

  /// Undoes the last squeeze.
  HWY_NOINLINE void spread(const PlanLoop& loop, int active, std::vector<Operand>& rows) {
    const Level level = levels_.back();
    levels_.pop_back();
    const Operand* old = &places_[level.first_place];
    for (const int row : loop.carried) {
      move<false>(*old, rows[row], level.lanes, level.count);
      rows[row] = *old++;
    }
    for (const int row : loop.inputs) rows[row] = *old++;
    rows[active] = *old;
    places_.resize(level.first_place);
    memory_.give_back(level.memory);
  }

 private:
  struct Level {
    std::size_t memory;
    std::size_t first_place;
    std::size_t count;
    /// For each lane of the short rows, its lane in the long ones.
    Word* lanes = nullptr;
  };

  static HWY_INLINE void list_lanes(Row<Byte> flags, std::size_t length, Word* next) {
    constexpr std::size_t kRun = std::numeric_limits<std::uint64_t>::digits;
    for (std::size_t first = 0; first < length; first += kRun) {
      std::uint64_t bits = 0;
      for (std::size_t at = 0; at < kRun; at += kVectorLanes<Byte>) {
        bits |= bits_of<Byte>(hn::Load(Tag<Byte>(), flags.data + first + at)) << at;
      }
      for (; bits != 0; bits &= bits - 1) *next++ = static_cast<Word>(first + std::countr_zero(bits));
    }
  }

  Operand relocate(Operand& row, std::size_t length) {
    places_.push_back(row);
    row.data = memory_.take(length * row.width);
    return places_.back();
  }

  template <bool kToShort, class T>
  static HWY_INLINE void move_lanes(T* long_row, T* short_row, const Word* lanes, std::size_t count) {
#pragma GCC unroll 8
    for (std::size_t i = 0; i < count; ++i) {
      if constexpr (kToShort) {
        short_row[i] = long_row[lanes[i]];
      } else {
        long_row[lanes[i]] = short_row[i];
      }
    }
  }

  template <bool kToShort>
  static HWY_NOINLINE void move(Operand long_row, Operand short_row, const Word* lanes, std::size_t count) {
    if (long_row.width == sizeof(Byte)) {
      move_lanes<kToShort>(long_row.data, short_row.data, lanes, count);
    } else if (long_row.width == sizeof(Word)) {
      move_lanes<kToShort>(long_row.lanes<Word>(), short_row.lanes<Word>(), lanes, count);
    } else if (long_row.width == sizeof(Long)) {
      move_lanes<kToShort>(long_row.lanes<Long>(), short_row.lanes<Long>(), lanes, count);
    } else {
      move_lanes<kToShort>(long_row.lanes<double>(), short_row.lanes<double>(), lanes, count);
    }
  }

  RowStack& memory_;
  std::vector<Level> levels_;
  /// Where the rows were.
  std::vector<Operand> places_;
};

}  // namespace killdice::vector::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
