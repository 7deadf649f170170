// What Highway 1.0.3 does slowly on WebAssembly, or not at all. These overloads are more
// specialised than its templates, so they are chosen instead.
#pragma once
#include_next <hwy/highway.h>

namespace hwy::N_WASM {

// It looks up bytes with a scalar loop. The instruction gives 0 for any index past 15, which is all
// that TableLookupBytesOr0 asks.
template <typename T, size_t N, size_t M>
HWY_API Vec128<uint8_t, M> TableLookupBytes(Vec128<T, N> bytes, Vec128<uint8_t, M> from) {
  return {wasm_i8x16_swizzle(bytes.raw, from.raw)};
}

template <typename T, size_t N, size_t M>
HWY_API Vec128<uint8_t, M> TableLookupBytesOr0(Vec128<T, N> bytes, Vec128<uint8_t, M> from) {
  return TableLookupBytes(bytes, from);
}

// It takes a mask's bits by scalar multiplication.
template <typename T, size_t N>
requires(N * sizeof(T) == 16) HWY_API size_t
    StoreMaskBits(Simd<T, N, 0> /*tag*/, Mask128<T, N> mask, uint8_t* bits) {
  const uint32_t all = sizeof(T) == 1   ? wasm_i8x16_bitmask(mask.raw)
                       : sizeof(T) == 2 ? wasm_i16x8_bitmask(mask.raw)
                       : sizeof(T) == 4 ? wasm_i32x4_bitmask(mask.raw)
                                        : wasm_i64x2_bitmask(mask.raw);
  constexpr size_t kBytes = sizeof(T) == 1 ? 2 : 1;
  CopyBytes<kBytes>(&all, bits);
  return kBytes;
}

// It has no arithmetic on doubles.
using Doubles = Vec128<double>;
HWY_API Doubles Set(Full128<double> /*tag*/, double lane) { return {wasm_f64x2_splat(lane)}; }
HWY_API Doubles operator+(Doubles a, Doubles b) { return {wasm_f64x2_add(a.raw, b.raw)}; }
HWY_API Doubles operator-(Doubles a, Doubles b) { return {wasm_f64x2_sub(a.raw, b.raw)}; }
HWY_API Doubles operator*(Doubles a, Doubles b) { return {wasm_f64x2_mul(a.raw, b.raw)}; }
HWY_API Doubles Sqrt(Doubles a) { return {wasm_f64x2_sqrt(a.raw)}; }
HWY_API Doubles Min(Doubles a, Doubles b) { return {wasm_f64x2_pmin(a.raw, b.raw)}; }
HWY_API Doubles Max(Doubles a, Doubles b) { return {wasm_f64x2_pmax(a.raw, b.raw)}; }
HWY_API Mask128<double> operator<(Doubles a, Doubles b) { return {wasm_f64x2_lt(a.raw, b.raw)}; }
HWY_API Mask128<double> operator==(Doubles a, Doubles b) { return {wasm_f64x2_eq(a.raw, b.raw)}; }

}  // namespace hwy::N_WASM
