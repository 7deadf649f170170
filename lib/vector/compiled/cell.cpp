#include "vector/compiled/cell.hpp"

#include <algorithm>
#include <deque>
#include <utility>

#include "ir/tables/tabulate.hpp"
#include "language/compiler/compile.hpp"
#include "language/expression/code.hpp"
#include "language/expression/compile.hpp"

namespace killdice::vector {
namespace {

constexpr std::size_t kCellsKept = 16;

/// About how many passes a trial takes.
double passes_for(const ir::Ssa& ssa, const SharedParts& shared) {
  constexpr double kUsualRounds = 3;
  auto passes = static_cast<double>(ssa.nodes.size());
  for (const LoopCosts& loop : shared.loops) passes += kUsualRounds * loop.round;
  return passes;
}

}  // namespace

CompiledCell::CompiledCell(games::RulesFile rules, model::Expressions expressions,
                           Speculation speculation)
    : rules_(std::move(rules)),
      expressions_(std::move(expressions)),
      ssa_(language::compiler::compile(*rules_.setup)),
      shared_(ssa_),
      block_trials_(size_block(passes_for(ssa_, shared_), kLargestBlock)),
      speculation_(std::move(speculation)) {
  // Only now, for the expressions must not bear on the counts.
  language::ExpressionsOfCell{expressions_, rules_.values}.add_to(ssa_);
}

bool CompiledCell::is_for(const games::RulesFile& rules,
                          const model::Expressions& expressions) const {
  const auto same = [](const model::Expression& a, const model::Expression& b) {
    return a.identity == b.identity && a.is_given == b.is_given && language::means_the_same(a, b);
  };
  return rules.setup->rulebook == rules_.setup->rulebook && rules.values == rules_.values &&
         std::equal(expressions.begin(), expressions.end(), expressions_.begin(),
                    expressions_.end(), same);
}

std::shared_ptr<const CompiledCell> CompiledCell::of(const games::RulesFile& rules,
                                                     const model::Expressions& expressions) {
  static std::mutex mutex;
  static std::deque<std::shared_ptr<const CompiledCell>> kept;
  std::unique_lock lock(mutex);
  for (const auto& cell : kept) {
    if (cell->is_for(rules, expressions)) return cell;
  }
  lock.unlock();  // other threads compile other cells meanwhile
  auto cell = std::make_shared<const CompiledCell>(rules, expressions);
  lock.lock();
  kept.push_front(cell);
  kept.resize(std::min(kept.size(), kCellsKept));
  return cell;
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
