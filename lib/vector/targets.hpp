#pragma once

// The instruction sets that the kernels are compiled for. Include this before any Highway header.
// The others that Highway knows would add to the build time and not to the speed, and SVE's vectors
// cannot be members of a struct.
#ifdef __wasm__
#define HWY_COMPILE_ONLY_STATIC
// Only the kernels are compiled with vector instructions, so the other files must be told.
#define HWY_BASELINE_TARGETS HWY_WASM
#else
#define HWY_COMPILE_ALL_ATTAINABLE
#endif
#define HWY_DISABLED_TARGETS \
  (~(HWY_AVX3 | HWY_AVX2 | HWY_SSE4 | HWY_NEON | HWY_WASM | HWY_EMU128 | HWY_SCALAR))

#include <hwy/detect_targets.h>

#include <cstdint>
#include <vector>

namespace killdice::vector {

/// One of Highway's target bits.
using Target = std::int64_t;

/// Those that this machine can run, best first.
const std::vector<Target>& runnable_targets();

constexpr const char* name_of(Target target) {
  switch (target) {
    case HWY_AVX3:
      return "AVX512";
    case HWY_AVX2:
      return "AVX2";
    case HWY_SSE4:
      return "SSE4";
    case HWY_NEON:
      return "NEON";
    case HWY_WASM:
      return "WASM";
    default:
      return "PORTABLE";
  }
}

template <class Function>
Function* choose(Target target, Function* portable, decltype(portable) avx3,
                 decltype(portable) avx2, decltype(portable) sse4, decltype(portable) neon) {
  if (target == HWY_AVX3) return avx3;
  if (target == HWY_AVX2) return avx2;
  if (target == HWY_SSE4) return sse4;
  return target == HWY_NEON ? neon : portable;
}

}  // namespace killdice::vector

/// The copy of a function that was compiled for a target. Highway's own dispatch makes one choice
/// for the whole process, and two runs may want different ones.
#define KILLDICE_FOR_TARGET(target, function)                                                \
  killdice::vector::choose(target, HWY_CHOOSE_FALLBACK(function), HWY_CHOOSE_AVX3(function), \
                           HWY_CHOOSE_AVX2(function), HWY_CHOOSE_SSE4(function),             \
                           HWY_CHOOSE_NEON(function))
