#include "vector/compiled/sampler.hpp"

#include <utility>

#include "language/compiler/compile.hpp"
#include "vector/compiled/cell.hpp"
#include "vector/compiled/counts.hpp"

namespace killdice::vector {
namespace {

class CompiledSampler final : public model::Sampler {
 public:
  CompiledSampler(Target target, std::shared_ptr<const CompiledCell> cell)
      : target_(target), cell_(std::move(cell)) {}

  std::uint64_t block_trials() const override { return cell_->block_trials(); }
  std::string instruction_set() const override { return name_of(target_); }

  void play(const dice::Address& address, std::uint64_t trials, model::Tally& tally,
            const model::Heartbeat& /*beat*/) const override {
    for (auto plan = cell_->plan();;) {
      const Ending ending = player_for(target_)(*plan, address, trials);
      if (const auto* played = std::get_if<Played>(&ending)) {
        tally.trials += trials;
        return add_counts(*plan, *played, 0, cell_->has_given(), tally);
      }
      if (const auto* faulted = std::get_if<Faulted>(&ending)) {
        language::compiler::raise(cell_->setup(), cell_->form().faults[faulted->fault]);
      }
      if (const auto* endless = std::get_if<Endless>(&ending)) {
        language::compiler::raise(cell_->setup(),
                                  language::compiler::endless(cell_->form().loops[endless->loop].at,
                                                              endless->went_round_too_often));
      }
      plan = cell_->plan(plan.get(), std::get<FailedSpeculation>(ending));
    }
  }

 private:
  Target target_;
  std::shared_ptr<const CompiledCell> cell_;
};

}  // namespace

std::unique_ptr<model::Sampler> make_sampler(Target target,
                                             std::shared_ptr<const CompiledCell> cell) {
  return std::make_unique<CompiledSampler>(target, std::move(cell));
}

}  // namespace killdice::vector
