// Highway 1.0.3 looks up bytes with a scalar loop on WebAssembly. These overloads are more
// specialised than its templates, so they are chosen instead. The instruction gives 0 for any index
// past 15, which is all that TableLookupBytesOr0 asks.
#pragma once
#include_next <hwy/highway.h>

namespace hwy::N_WASM {

template <size_t N, size_t M>
HWY_API Vec128<uint8_t, M> TableLookupBytes(Vec128<uint8_t, N> bytes, Vec128<uint8_t, M> from) {
  return {wasm_i8x16_swizzle(bytes.raw, from.raw)};
}

template <size_t N, size_t M>
HWY_API Vec128<uint8_t, M> TableLookupBytesOr0(Vec128<uint8_t, N> bytes, Vec128<uint8_t, M> from) {
  return TableLookupBytes(bytes, from);
}

}  // namespace hwy::N_WASM
