#include "vector/compiled/sampler.hpp"

#include <mutex>
#include <utility>

#include "language/compiler/compile.hpp"
#include "language/compiler/tables/tabulate.hpp"
#include "vector/compiled/guesses.hpp"
#include "vector/compiled/lowering.hpp"
#include "vector/compiled/player.hpp"

namespace killdice::vector {
namespace {

/// About how many passes a trial takes.
double passes_for(const compiler::Ssa& ssa, const SharedParts& shared) {
  constexpr double kUsualRounds = 10;
  auto passes = static_cast<double>(ssa.nodes.size());
  for (const LoopCosts& loop : shared.loops) passes += kUsualRounds * loop.round;
  return passes;
}

void add_counts(const Plan& plan, const Played& played, model::Tally& tally) {
  for (std::size_t i = 0; i < plan.counts.size(); ++i) {
    const Count& count = plan.counts[i];
    const auto add = [&](int value, std::uint32_t trials) {
      if (trials == 0) return;
      for (const Count::Use& use : count.uses) {
        const double entry = use.table.entries.empty() ? value : use.table.at(value);
        tally.add(use.metric, static_cast<int>(use.offset + use.scale * entry), trials);
      }
    };
    int value = count.low;
    for (const std::uint32_t trials : played.counts[i].near) add(value++, trials);
    for (const auto& [far, trials] : played.counts[i].far) add(far, trials);
  }
}

class CompiledSampler final : public model::Sampler {
 public:
  CompiledSampler(Target target, std::shared_ptr<const language::Setup> setup, const model::Tests& tests)
      : target_(target),
        setup_(std::move(setup)),
        ssa_(compiler::compile(*setup_)),
        shared_(ssa_),
        block_trials_(size_block(passes_for(ssa_, shared_), kLargestBlock)) {
    // Only now, for the tests must not bear on the counts.
    compiler::add_tests(ssa_, tests);
  }

  std::uint64_t block_trials() const override { return block_trials_; }
  std::string instruction_set() const override { return name_of(target_); }

  void play(const dice::Address& address, std::uint64_t trials, model::Tally& tally) const override {
    for (auto plan = plan_after(nullptr, {});;) {
      const Ending ending = player_for(target_)(*plan, address, trials);
      if (const auto* played = std::get_if<Played>(&ending)) {
        tally.trials += trials;
        return add_counts(*plan, *played, tally);
      }
      if (const auto* faulted = std::get_if<Faulted>(&ending)) {
        compiler::raise(*setup_, ssa_.faults[faulted->fault]);
      }
      if (const auto* endless = std::get_if<Endless>(&ending)) {
        compiler::raise(*setup_, compiler::endless(ssa_.loops[endless->loop].at, endless->went_round_too_often));
      }
      plan = plan_after(plan.get(), std::get<WrongGuesses>(ending));
    }
  }

 private:
  /// The latest plan, which is made anew if it is still the one that has failed.
  std::shared_ptr<const Plan> plan_after(const Plan* failed, const WrongGuesses& wrong) const {
    const std::lock_guard lock(mutex_);
    if (plan_.get() != failed) return plan_;
    for (const auto& [carried, seen] : wrong.seen) guesses_.widen(carried, seen);
    plan_ = std::make_shared<const Plan>(lower(compiler::tabulate(guesses_.narrowed(ssa_)), shared_));
    return plan_;
  }

  Target target_;
  std::shared_ptr<const language::Setup> setup_;
  compiler::Ssa ssa_;
  SharedParts shared_;
  std::uint64_t block_trials_;

  mutable std::mutex mutex_;
  mutable Guesses guesses_;
  mutable std::shared_ptr<const Plan> plan_;
};

}  // namespace

std::unique_ptr<model::Sampler> make_sampler(Target target, const games::RulesFile& rules,
                                             const model::Tests& tests) {
  return std::make_unique<CompiledSampler>(target, rules.setup, tests);
}

}  // namespace killdice::vector
