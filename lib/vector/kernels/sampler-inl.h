// Included once for each target, so its guard toggles as Highway's own do.
#if defined(KILLDICE_SAMPLER_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef KILLDICE_SAMPLER_INL_H
#undef KILLDICE_SAMPLER_INL_H
#else
#define KILLDICE_SAMPLER_INL_H
#endif

#include "vector/kernels/kernels.hpp"
#include "vector/lanes/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace killdice::vector::HWY_NAMESPACE {

/// Plays blocks with `Kernel`, on byte lanes if the scenario's tables say that it fits them.
template <class Tables, template <class> class Kernel>
class KernelSampler final : public model::Sampler {
 public:
  template <class Rules>
  KernelSampler(const Rules& typed, SharedExpressions expressions)
      : tables_(typed), expressions_(std::move(expressions)) {}

  std::uint64_t block_trials() const override { return tables_.block_trials; }

  void play(const dice::Address& address, std::uint64_t trials, model::Tally& tally,
            const model::Heartbeat& /*beat*/) const override {
    if (tables_.fits_bytes) {
      Kernel<std::uint8_t>(tables_, *expressions_, address, trials, tally).play(trials);
    } else {
      Kernel<std::uint16_t>(tables_, *expressions_, address, trials, tally).play(trials);
    }
  }

  std::string instruction_set() const override { return name_of(HWY_TARGET); }

 private:
  Tables tables_;
  SharedExpressions expressions_;
};

}  // namespace killdice::vector::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
