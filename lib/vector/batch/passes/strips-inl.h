// Included once for each target, so its guard toggles as Highway's own do.
#if defined(KILLDICE_BATCH_STRIPS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef KILLDICE_BATCH_STRIPS_INL_H
#undef KILLDICE_BATCH_STRIPS_INL_H
#else
#define KILLDICE_BATCH_STRIPS_INL_H
#endif

#include "vector/batch/passes/passes.hpp"
#include "vector/lanes/rows-inl.h"

// A strip is a few vectors of lanes, whose flags fill no more than one word.
HWY_BEFORE_NAMESPACE();
namespace killdice::vector::HWY_NAMESPACE::strips {

using batch::Bits;
using batch::Input;
using batch::kLanesInBits;

template <class T>
inline constexpr std::size_t kVectors = std::min<std::size_t>(4, kLanesInBits / kVectorLanes<T>);
template <class T>
inline constexpr std::size_t kStripLanes = (kVectors<T> * kVectorLanes<T>);

template <class T>
struct Strip {
  Vector<T> vectors[kVectors<T>];

  static HWY_INLINE Strip all(double constant) {
    Strip strip;
    for (Vector<T>& vector : strip.vectors) vector = hn::Set(Tag<T>(), static_cast<T>(constant));
    return strip;
  }

  static HWY_INLINE Strip load(const void* row, std::size_t first) {
    Strip strip;
    const T* const lanes = static_cast<const T*>(row) + first;
    for (std::size_t i = 0; i < kVectors<T>; ++i)
      strip[i] = hn::Load(Tag<T>(), lanes + i * kVectorLanes<T>);
    return strip;
  }

  static HWY_INLINE Strip load(Input input, std::size_t first) {
    return input.lanes != nullptr ? load(input.lanes, first) : all(input.constant);
  }

  /// Of a row of bytes.
  static HWY_INLINE Strip widened(const std::int8_t* row, std::size_t first) {
    Strip strip;
    for (std::size_t i = 0; i < kVectors<T>; ++i) {
      const auto bytes =
          hn::LoadU(hn::Rebind<std::int8_t, Tag<T>>(), row + first + i * kVectorLanes<T>);
      if constexpr (sizeof(T) == 1) {
        strip[i] = bytes;
      } else if constexpr (std::is_integral_v<T>) {
        strip[i] = hn::PromoteTo(Tag<T>(), bytes);
      } else {
        strip[i] =
            hn::PromoteTo(Tag<T>(), hn::PromoteTo(hn::Rebind<std::int32_t, Tag<T>>(), bytes));
      }
    }
    return strip;
  }

  HWY_INLINE void store(void* row, std::size_t first) const {
    T* const lanes = static_cast<T*>(row) + first;
    for (std::size_t i = 0; i < kVectors<T>; ++i)
      hn::Store(vectors[i], Tag<T>(), lanes + i * kVectorLanes<T>);
  }

  HWY_INLINE Vector<T>& operator[](std::size_t i) { return vectors[i]; }
  HWY_INLINE Vector<T> operator[](std::size_t i) const { return vectors[i]; }
};

/// The flags of the vector that begins at this lane.
template <class T>
HWY_INLINE auto mask_at(const Bits* flags, std::size_t lane) {
  constexpr std::size_t kBitsInByte = 8;
  const auto* const bytes = reinterpret_cast<const std::uint8_t*>(flags) + lane / kBitsInByte;
  if constexpr (kVectorLanes<T> >= kBitsInByte) {
    return hn::LoadMaskBits(Tag<T>(), bytes);
  } else {
    const std::array<std::uint8_t, sizeof(Bits)> own = {
        static_cast<std::uint8_t>(*bytes >> lane % kBitsInByte)};
    return hn::LoadMaskBits(Tag<T>(), own.data());
  }
}

template <class T, class Mask>
HWY_INLINE Bits bits_of_mask(Mask mask) {
  Bits bits = 0;
  hn::StoreMaskBits(Tag<T>(), mask, reinterpret_cast<std::uint8_t*>(&bits));
  return bits;
}

/// Reads strips of a row, or of a constant, with no test of which it is.
template <class T>
struct OfRow {
  const void* row;
  HWY_INLINE Strip<T> operator[](std::size_t first) const { return Strip<T>::load(row, first); }
};

template <class T>
struct OfConstant {
  double constant;
  HWY_INLINE Strip<T> operator[](std::size_t /*first*/) const { return Strip<T>::all(constant); }
};

/// Calls `Pass::run` with the first arguments, and then a reader of each input.
template <class Pass, class T, class... First>
HWY_INLINE void with_readers(Input a, Input b, First... first) {
  if (a.lanes != nullptr && b.lanes != nullptr) {
    Pass::run(first..., OfRow<T>{a.lanes}, OfRow<T>{b.lanes});
  } else if (a.lanes != nullptr) {
    Pass::run(first..., OfRow<T>{a.lanes}, OfConstant<T>{b.constant});
  } else if (b.lanes != nullptr) {
    Pass::run(first..., OfConstant<T>{a.constant}, OfRow<T>{b.lanes});
  } else {
    Pass::run(first..., OfConstant<T>{a.constant}, OfConstant<T>{b.constant});
  }
}

}  // namespace killdice::vector::HWY_NAMESPACE::strips
HWY_AFTER_NAMESPACE();

#endif
