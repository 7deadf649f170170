// Random bytes a second from the vector engine's generator alone, as generate/INSTRUCTION_SET. It
// is the limit that the kernels are measured against.
#include <benchmark/benchmark.h>

#include <string>

#include "vector/targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "generator.cpp"
#include <hwy/foreach_target.h>

#include "vector/lanes/generator-inl.h"

HWY_BEFORE_NAMESPACE();
namespace killdice::vector::HWY_NAMESPACE {
namespace {

void fill_rows(benchmark::State& state) {
  Generator generator({});
  Rows<std::uint8_t> rows(kLongestRow);
  const Row<std::uint8_t> row = rows.make();
  for ([[maybe_unused]] const auto iteration : state) {
    generator.fill(row.data, kLongestRow);
    benchmark::ClobberMemory();
  }
  state.SetBytesProcessed(state.iterations() * static_cast<std::int64_t>(kLongestRow));
}

}  // namespace
}  // namespace killdice::vector::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace killdice::vector {
namespace {

[[maybe_unused]] const bool kRegistered = [] {
  for (const Target target : runnable_targets()) {
    benchmark::RegisterBenchmark((std::string("generate/") + name_of(target)).c_str(),
                                 KILLDICE_FOR_TARGET(target, fill_rows));
  }
  return true;
}();

}  // namespace
}  // namespace killdice::vector
#endif
