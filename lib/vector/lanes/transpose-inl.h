// Included once for each target, so its guard toggles as Highway's own do.
#if defined(KILLDICE_TRANSPOSE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef KILLDICE_TRANSPOSE_INL_H
#undef KILLDICE_TRANSPOSE_INL_H
#else
#define KILLDICE_TRANSPOSE_INL_H
#endif

#include <array>
#include <utility>

#include "vector/lanes/lanes-inl.h"

// Between vectors that each hold one field of many trials, and 16-byte *blocks* that each hold many
// fields of one trial. Every 16 bytes of the vectors are transposed by themselves, as a square.
HWY_BEFORE_NAMESPACE();
namespace killdice::vector::HWY_NAMESPACE {

template <class T>
struct Transposer {
  /// The lanes in a block.
  static constexpr std::size_t kSide = 16 / sizeof(T);
  using Side = std::make_index_sequence<kSide>;
  using Square = std::array<Vector<T>, kSide>;

#if HWY_TARGET == HWY_SCALAR
  template <std::size_t... k>
  static HWY_INLINE Square load(const T* blocks, std::index_sequence<k...> /*each*/) {
    return {hn::Set(Tag<T>(), blocks[k])...};
  }

  template <std::size_t... k>
  static HWY_INLINE void store(const Square& fields, T* blocks, const std::uint32_t* numbers,
                               std::index_sequence<k...> /*each*/) {
    ((blocks[*numbers * kSide + k] = hn::GetLane(fields[k])), ...);
  }
#else
  /// The fields in the first blocks, a block for each lane.
  template <std::size_t... k>
  static HWY_INLINE Square load(const T* blocks, std::index_sequence<k...> each) {
    return transpose({load_blocks(Tag<T>(), blocks + k * kSide)...}, each);
  }

  /// Puts each lane's fields in the block of that lane's number.
  template <std::size_t... k>
  static HWY_INLINE void store(const Square& fields, T* blocks, const std::uint32_t* numbers,
                               std::index_sequence<k...> each) {
    const Square trials = transpose(fields, each);
    (store_blocks(trials[k], Tag<T>(), blocks, numbers + k), ...);
  }

 private:
  /// A perfect shuffle rotates by one bit the number that is a lane's row and column together. So
  /// one for each bit of a row's number swaps the two.
  template <std::size_t kShuffled = 1, std::size_t... k>
  static HWY_INLINE Square transpose(const Square& square, std::index_sequence<k...> each) {
    const Square shuffled = {
        (k % 2 == 0 ? hn::InterleaveLower(Tag<T>(), square[k / 2], square[(k + kSide) / 2])
                    : hn::InterleaveUpper(Tag<T>(), square[k / 2], square[(k + kSide) / 2]))...};
    if constexpr (2 * kShuffled < kSide) return transpose<2 * kShuffled>(shuffled, each);
    return shuffled;
  }

  /// These take the block of every `kSide`th lane.
  template <class D>
  static HWY_INLINE hn::Vec<D> load_blocks(D tag, const T* blocks) {
    if constexpr (hn::MaxLanes(D()) == kSide) {
      return hn::Load(tag, blocks);
    } else {
      const hn::Half<D> half;
      return hn::Combine(tag, load_blocks(half, blocks + hn::MaxLanes(half) * kSide),
                         load_blocks(half, blocks));
    }
  }

  template <class D>
  static HWY_INLINE void store_blocks(hn::Vec<D> vector, D tag, T* blocks,
                                      const std::uint32_t* numbers) {
    if constexpr (hn::MaxLanes(D()) == kSide) {
      hn::Store(vector, tag, blocks + *numbers * kSide);
    } else {
      const hn::Half<D> half;
      store_blocks(hn::LowerHalf(half, vector), half, blocks, numbers);
      store_blocks(hn::UpperHalf(half, vector), half, blocks, numbers + hn::MaxLanes(half));
    }
  }
#endif
};

}  // namespace killdice::vector::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
