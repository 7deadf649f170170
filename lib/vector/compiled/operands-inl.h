// Included once for each target, so its guard toggles as Highway's own do.
#if defined(KILLDICE_OPERANDS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef KILLDICE_OPERANDS_INL_H
#undef KILLDICE_OPERANDS_INL_H
#else
#define KILLDICE_OPERANDS_INL_H
#endif

#include "vector/compiled/plan.hpp"
#include "vector/lanes/rows-inl.h"

HWY_BEFORE_NAMESPACE();
namespace killdice::vector::HWY_NAMESPACE {

using Byte = std::uint8_t;
using Bytes = Lanes<Byte>;
using Long = std::uint32_t;

/// Where one of a plan's rows is at present. A constant's has `kRowUnit` lanes.
struct Operand {
  Byte* data;
  int width;
  bool is_constant;

  template <class T>
  HWY_INLINE T* lanes() const {
    return reinterpret_cast<T*>(data);
  }
  template <class T>
  HWY_INLINE Row<T> row() const {
    return {lanes<T>()};
  }
  /// A lane's number, cut down to these bits, is where to find it.
  HWY_INLINE std::size_t lane_bits() const { return is_constant ? 0 : ~std::size_t{0}; }
  /// The `kRowUnit` lanes from this one.
  template <class T>
  HWY_INLINE const T* unit(std::size_t first) const {
    return lanes<T>() + (is_constant ? 0 : first);
  }
};

/// Reads as a Row does, for an operand that is known to be a constant.
template <class T>
class Fixed {
 public:
  HWY_INLINE explicit Fixed(Operand operand) : value_(operand.row<T>()[0]) {}
  HWY_INLINE Lanes<T> operator[](std::size_t /*lane*/) const { return value_; }

 private:
  Lanes<T> value_;
};

/// The same for one that may or may not be.
template <class T>
class Either {
 public:
  HWY_INLINE explicit Either(Operand operand)
      : row_(operand.row<T>()), lane_bits_(operand.lane_bits()) {}
  HWY_INLINE Lanes<T> operator[](std::size_t lane) const { return row_[lane & lane_bits_]; }

 private:
  Row<T> row_;
  std::size_t lane_bits_;
};

/// The rows of one step, and how many of their lanes are in use.
struct Work {
  const Operand &out, &a, &b, &c;
  std::size_t length;
};

}  // namespace killdice::vector::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
