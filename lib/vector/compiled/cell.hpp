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
  /// The last few are kept, so a search compiles a cell once for all its rounds. Throws Refusal.
  static std::shared_ptr<const CompiledCell> of(const games::RulesFile& rules,
                                                const model::Expressions& expressions);
  CompiledCell(games::RulesFile rules, model::Expressions expressions,
               Speculation speculation = Speculation());

  const language::Setup& setup() const { return *rules_.setup; }
  const ir::Ssa& form() const { return ssa_; }
  bool has_given() const { return model::given_in(expressions_) != nullptr; }
  std::uint64_t block_trials() const { return block_trials_; }

  /// The latest plan. It is made anew, and wider, if it is still the one that has failed.
  std::shared_ptr<const Plan> plan(const Plan* failed = nullptr,
                                   const FailedSpeculation& wrong = {}) const;

 private:
  bool is_for(const games::RulesFile& rules, const model::Expressions& expressions) const;

  games::RulesFile rules_;
  model::Expressions expressions_;
  ir::Ssa ssa_;
  SharedParts shared_;
  std::uint64_t block_trials_;

  mutable std::mutex mutex_;
  mutable Speculation speculation_;
  mutable std::shared_ptr<const Plan> plan_;
};

}  // namespace killdice::vector
