#pragma once

#include <memory>

#include "games/rules_file.hpp"
#include "model/sampler.hpp"
#include "vector/batch/machine/machine.hpp"
#include "vector/batch/player/notes.hpp"
#include "vector/targets.hpp"

namespace killdice::vector::batch {

/// One cell of a rules file, made ready to be played in batches. A *pilot*, which is a small batch
/// with fixed dice, shows what that costs. Threads may share it.
class BatchCell {
 public:
  /// Throws Refusal.
  explicit BatchCell(games::RulesFile rules);

  const games::RulesFile& rules() const { return rules_; }
  const Notes& notes() const { return notes_; }
  /// The trials in a batch, and in a block.
  int lanes() const { return lanes_; }
  /// A block with fewer trials than this is quicker by the interpreter, by more than a moment.
  std::uint64_t fewest_batched() const { return fewest_batched_; }
  /// What a trial takes, in lanes of a pass over bytes.
  double trial_work() const { return trial_work_; }
  /// In a plan, every call is written out, and a record or a list that the dice choose takes a pass
  /// for each that it might be. So it is false if the pilot was long, or came to such a choice.
  bool may_suit_a_plan() const { return may_suit_a_plan_; }
  /// About how many trials the machine's steps come to.
  double trials_done(const Machine& machine) const;
  /// Throws Refusal if the interpreter would be the quicker.
  void check_worthwhile() const;

 private:
  games::RulesFile rules_;
  Notes notes_;
  int lanes_ = kUnit;
  int fewest_batched_ = 1;
  double trial_steps_ = 0;
  double trial_work_ = 0;
  bool may_suit_a_plan_ = false;
  bool is_worthwhile_ = true;
};

/// Playing it throws Fault if a trial comes to one.
std::unique_ptr<model::Sampler> make_sampler(Target target, std::shared_ptr<const BatchCell> cell,
                                             const model::Expressions& expressions);

}  // namespace killdice::vector::batch
