// Included once for each target, so its guard toggles as Highway's own do.
#if defined(KILLDICE_RECORDS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef KILLDICE_RECORDS_INL_H
#undef KILLDICE_RECORDS_INL_H
#else
#define KILLDICE_RECORDS_INL_H
#endif

#include "vector/lanes/rows-inl.h"
#include "vector/lanes/transpose-inl.h"

HWY_BEFORE_NAMESPACE();
namespace killdice::vector::HWY_NAMESPACE {

/// A row that lasts from one step of a trial to the next, and what it holds at first.
template <class T>
struct Field {
  Row<T> row;
  int fresh = 0;
};

/// Keeps trials out of their lanes, each as a numbered *record* of its fields, so that any of them
/// can be put side by side in a row. The cost is the same however they are regrouped. Fields are
/// kept and copied in blocks of 16 bytes, so a few more than are asked for may come along.
template <class T>
class Records {
 public:
  /// The first so many fields may fill their lanes. The rest must fit a byte.
  static constexpr std::size_t kWideFields = 8;

  /// Has room for `count` records.
  Records(const std::vector<Field<T>>& fields, std::size_t count, Rows<T>& rows)
      : rows_(first_field(blocks_for(fields.size())), rows.make()),
        fresh_(rows_.size()),
        count_(count + kOverrun),
        memory_(hwy::AllocateAligned<T>(
            std::max(kLeastBytes / sizeof(T), count_ * blocks_for(fields.size()) * kSide))) {
    if (!memory_) throw std::bad_alloc();
    for (std::size_t field = 0; field < fields.size(); ++field) {
      rows_[field] = fields[field].row;
      fresh_[field] = static_cast<T>(fields[field].fresh);
    }
  }

  /// Gives the rows of the first so many fields their fresh values.
  void start(Pass<T> pass, std::size_t fields) const {
    for (std::size_t field = 0; field < first_field(blocks_for(fields)); ++field) {
      pass.fill(rows_[field], fresh_[field]);
    }
  }

  /// Lengthens `count` records, from the `first`, with fresh fields that fit a byte.
  void lengthen(std::size_t first, std::size_t count, std::size_t from_fields,
                std::size_t to_fields) const {
    for (std::size_t block = blocks_for(from_fields); block < blocks_for(to_fields); ++block) {
      std::array<std::uint8_t, kBlockBytes> fresh;
      std::copy_n(&fresh_[first_field(block)], kBlockBytes, fresh.begin());
      T* const blocks = plane(block) + first * kSide;
#pragma GCC unroll 4
      for (std::size_t k = 0; k < count; ++k) std::memcpy(blocks + k * kSide, &fresh, kBlockBytes);
    }
  }

  /// Copies the first so many fields of `count` records, from the `first`, to the lanes from
  /// `first_lane`. The `kOverrun` after those may be spoilt.
  HWY_NOINLINE void load(std::size_t first, std::size_t count, std::size_t fields,
                         std::size_t first_lane) const {
    for (std::size_t block = 0; block < blocks_for(fields); ++block) {
      const T* const blocks = plane(block) + first * kSide;
      const Row<T>* const rows = &rows_[first_field(block)];
      for (std::size_t k = 0; k < count; k += kVectorLanes<T>) {
        const Square square = Transposer<T>::load(blocks + k * kSide, Side());
        write(square, is_paired(block), rows, first_lane + k, Side());
      }
    }
  }

  /// Gives the rest of the pass copies of the last of the first so many `lanes`.
  void pad(Pass<T> pass, std::size_t lanes, std::size_t fields) const {
    for (std::size_t field = 0; field < first_field(blocks_for(fields)); ++field) {
      rows_[field].fill(lanes, pass.length, rows_[field].data[lanes - 1]);
    }
  }

  /// Copies the first so many fields of each lane to the record of that lane's number.
  HWY_NOINLINE void store(Pass<T> pass, const std::uint32_t* numbers, std::size_t fields) const {
    for (std::size_t block = 0; block < blocks_for(fields); ++block) {
      T* const blocks = plane(block);
      const Row<T>* const rows = &rows_[first_field(block)];
      for (std::size_t lane = 0; lane < pass.length; lane += kVectorLanes<T>) {
        Transposer<T>::store(read(is_paired(block), rows, lane, Side()), blocks, numbers + lane,
                             Side());
      }
    }
  }

 private:
  using Side = typename Transposer<T>::Side;
  using Square = typename Transposer<T>::Square;
  static constexpr std::size_t kSide = Transposer<T>::kSide;
  static constexpr std::size_t kBlockBytes = kSide * sizeof(T);
  /// The C library keeps freed memory up to twice the largest allocation. This one must outweigh
  /// the rows, or every small block would pay for its pages anew. Those left untouched cost
  /// nothing.
  static constexpr std::size_t kLeastBytes = 4 << 20;
  /// What the wide fields take beyond a byte each.
  static constexpr std::size_t kExtraBytes = kWideFields * (sizeof(T) - 1);

  static std::size_t blocks_for(std::size_t fields) {
    return (fields + kExtraBytes + kBlockBytes - 1) / kBlockBytes;
  }
  static std::size_t first_field(std::size_t block) {
    return block == 0 ? 0 : block * kBlockBytes - kExtraBytes;
  }
  /// Whether each of a block's lanes has two fields, the first in its low byte.
  static constexpr bool is_paired(std::size_t block) { return kWide<T> && block > 0; }

  /// Every record's block of this number.
  T* plane(std::size_t block) const { return memory_.get() + block * count_ * kSide; }

  template <std::size_t... k>
  static HWY_INLINE Square read(bool paired, const Row<T>* rows, std::size_t lane,
                                std::index_sequence<k...> /*each*/) {
    const Tag<T> tag;
    if constexpr (kWide<T>) {
      if (paired) {
        return {hn::Or(hn::Load(tag, rows[2 * k].data + lane),
                       hn::ShiftLeft<8>(hn::Load(tag, rows[2 * k + 1].data + lane)))...};
      }
    }
    return {hn::Load(tag, rows[k].data + lane)...};
  }

  template <std::size_t... k>
  static HWY_INLINE void write(const Square& square, bool paired, const Row<T>* rows,
                               std::size_t lane, std::index_sequence<k...> /*each*/) {
    const Tag<T> tag;
    if constexpr (kWide<T>) {
      if (paired) {
        (hn::StoreU(hn::And(square[k], hn::Set(tag, 0xFF)), tag, rows[2 * k].data + lane), ...);
        (hn::StoreU(hn::ShiftRight<8>(square[k]), tag, rows[2 * k + 1].data + lane), ...);
        return;
      }
    }
    (hn::StoreU(square[k], tag, rows[k].data + lane), ...);
  }

  std::vector<Row<T>> rows_;
  std::vector<T> fresh_;
  std::size_t count_;
  hwy::AlignedFreeUniquePtr<T[]> memory_;
};

}  // namespace killdice::vector::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
