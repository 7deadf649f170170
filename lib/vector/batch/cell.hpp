#pragma once

#include <memory>
#include <mutex>
#include <optional>

#include "games/rules_file.hpp"
#include "model/sampler.hpp"
#include "strategy/practice.hpp"
#include "vector/batch/player/notes.hpp"
#include "vector/targets.hpp"

namespace killdice::vector::batch {

/// One cell of a rules file, made ready to be played in batches. Pilots show what that costs. In a
/// *long* game they take more than a moment, so they wait until a run is large enough to repay
/// them. Threads may share it.
class BatchCell {
 public:
  /// Throws Refusal, also where a moment shows that the plain interpreter is the quicker.
  BatchCell(games::RulesFile rules, bool keeps_a_log);

  const games::RulesFile& rules() const { return rules_; }
  const Notes& notes() const { return notes_; }
  /// The plain interpreter's, for a usual trial.
  double trial_steps() const { return trial_steps_; }
  /// What a trial takes, in lanes of a pass over bytes, if a moment has shown that.
  std::optional<double> trial_work() const { return trial_work_; }

  /// Whether a whole run of so many trials is left to the plain interpreter, and the same of a
  /// block.
  bool interprets_run(std::uint64_t trials) const;
  bool interprets_block(std::uint64_t trials, const model::Heartbeat& beat) const;
  /// The trials in a block of such a run.
  std::uint64_t block_trials(std::uint64_t run, const model::Heartbeat& beat) const;

 private:
  /// The trials in a batch; or 0, if the plain interpreter is to play them all.
  int lanes(const model::Heartbeat& beat) const;

  games::RulesFile rules_;
  Notes notes_;
  double trial_steps_ = 1;
  std::optional<double> trial_work_;
  bool is_long_ = false;
  mutable std::mutex mutex_;
  mutable std::optional<int> lanes_;
};

/// The cell's own policy serves only to show what a trial costs.
strategy::PractiseBlock practice_in(Target target, std::shared_ptr<const BatchCell> cell);

/// Playing it throws Fault if a trial comes to one.
std::unique_ptr<model::Sampler> make_sampler(Target target, std::shared_ptr<const BatchCell> cell,
                                             const model::Expressions& expressions);

}  // namespace killdice::vector::batch
