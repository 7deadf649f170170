#include "vector/compiled/cell.hpp"

#include <utility>

#include "ir/tables/tabulate.hpp"
#include "language/compiler/compile.hpp"
#include "language/expression/compile.hpp"

namespace killdice::vector {
namespace {

double passes_for(const ir::Ssa& ssa, const SharedParts& shared) {
  constexpr double kUsualRounds = 3;
  auto passes = static_cast<double>(ssa.nodes.size());
  for (const LoopCosts& loop : shared.loops) passes += kUsualRounds * loop.round;
  return passes;
}

}  // namespace

CompiledCell::CompiledCell(games::RulesFile rules, const model::Expressions& expressions,
                           std::size_t most_operations, Speculation speculation)
    : rules_(std::move(rules)),
      has_given_(model::given_in(expressions) != nullptr),
      ssa_(language::compiler::compile(*rules_.setup, {.most_operations = most_operations})),
      shared_(ssa_),
      passes_(passes_for(ssa_, shared_)),
      speculation_(std::move(speculation)) {
  // Only now, for the expressions must not bear on the counts.
  language::ExpressionsOfCell{expressions, rules_.values}.add_to(ssa_);
}

std::shared_ptr<const Plan> CompiledCell::plan(const Plan* failed,
                                               const FailedSpeculation& wrong) const {
  const std::lock_guard lock(mutex_);
  if (plan_.get() != failed) return plan_;
  for (const auto& [carried, seen] : wrong.seen) speculation_.widen(carried, seen);
  plan_ = std::make_shared<const Plan>(lower(ir::tabulate(speculation_.narrowed(ssa_)), shared_));
  return plan_;
}

}  // namespace killdice::vector
