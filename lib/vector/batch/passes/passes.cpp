#include "vector/batch/passes/passes.hpp"

#include <utility>

#include "vector/targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "vector/batch/passes/passes.cpp"
#include <hwy/foreach_target.h>

#include "vector/batch/passes/draws-inl.h"
#include "vector/batch/passes/flags-inl.h"
#include "vector/batch/passes/folds-inl.h"
#include "vector/batch/passes/lanewise-inl.h"
#include "vector/batch/passes/shuffles-inl.h"

HWY_BEFORE_NAMESPACE();
namespace killdice::vector::HWY_NAMESPACE {
namespace {

template <batch::Operation kOperation, class T>
constexpr auto pass_for() {
  if constexpr (kOperation >= batch::Operation::less) {
    return flags::compare<kOperation, T>;
  } else {
    return lanewise::operate<kOperation, T>;
  }
}

template <class T, std::size_t... kOperation>
constexpr batch::PassesOfWidth passes_of(std::index_sequence<kOperation...> /*each*/) {
  return {{pass_for<static_cast<batch::Operation>(kOperation), T>()...},
          {lanewise::convert<std::int8_t, T>, lanewise::convert<std::int16_t, T>,
           lanewise::convert<std::int32_t, T>, lanewise::convert<double, T>},
          flags::select<T>,
          flags::extent<T>,
          folds::pick<T>,
          folds::put<T>,
          folds::total<T>,
          folds::extreme<T>,
          folds::locate<T>,
          flags::count<T, false>,
          flags::count<T, true>};
}

std::unique_ptr<batch::Draws> make_draws(const dice::Address& address) {
  return std::make_unique<BatchDraws>(address);
}

const batch::Passes& all_passes() {
  constexpr auto kEach = std::make_index_sequence<batch::kOperations>();
  static constexpr batch::Passes kPasses = {
      {passes_of<std::int8_t>(kEach), passes_of<std::int16_t>(kEach),
       passes_of<std::int32_t>(kEach), passes_of<double>(kEach)},
      lanewise::apply,
      folds::distance,
      flags::select_flags,
      flags::pick_flags,
      flags::put_flags,
      flags::count_flags,
      shuffles::look_up,
      shuffles::bits_seen,
      shuffles::list_lanes,
      shuffles::plan_bytes,
      shuffles::pack_bytes,
      shuffles::unpack_bytes,
      shuffles::plan_flags,
      shuffles::pack_flags,
      shuffles::unpack_flags,
      make_draws};
  return kPasses;
}

}  // namespace
}  // namespace killdice::vector::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace killdice::vector::batch {

const Passes& passes_for(Target target) { return KILLDICE_FOR_TARGET(target, all_passes)(); }

}  // namespace killdice::vector::batch
#endif
