#pragma once

#include <cstdint>
#include <memory>
#include <mutex>

#include "games/rules_file.hpp"
#include "vector/compiled/lowering.hpp"
#include "vector/compiled/player.hpp"
#include "vector/compiled/speculation.hpp"

namespace killdice::vector {

/// One cell of a rules file and its expressions, compiled. Threads may share it.
class CompiledCell {
 public:
  /// Throws Refusal unless it has a form of no more operations than these.
  CompiledCell(games::RulesFile rules, const model::Expressions& expressions,
               std::size_t most_operations, Speculation speculation = Speculation());

  const language::Setup& setup() const { return *rules_.setup; }
  const ir::Ssa& form() const { return ssa_; }
  bool has_given() const { return has_given_; }
  /// About how many passes a trial takes. The expressions do not count.
  double passes() const { return passes_; }
  std::uint64_t block_trials() const { return size_block(passes_, kLargestBlock); }

  /// The latest plan. It is made anew, and wider, if it is still the one that has failed.
  std::shared_ptr<const Plan> plan(const Plan* failed = nullptr,
                                   const FailedSpeculation& wrong = {}) const;

 private:
  games::RulesFile rules_;
  bool has_given_;
  ir::Ssa ssa_;
  SharedParts shared_;
  double passes_;

  mutable std::mutex mutex_;
  mutable Speculation speculation_;
  mutable std::shared_ptr<const Plan> plan_;
};

}  // namespace killdice::vector
