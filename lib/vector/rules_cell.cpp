#include "vector/rules_cell.hpp"

#include <algorithm>
#include <deque>
#include <mutex>

#include "ir/reach.hpp"
#include "language/expression/code.hpp"
#include "model/errors.hpp"
#include "vector/batch/cell.hpp"
#include "vector/compiled/cell.hpp"
#include "vector/compiled/sampler.hpp"

namespace killdice::vector {
namespace {

constexpr std::size_t kCellsKept = 16;
/// In operations. The first is tried at once, and the second only if the pilot finds no reason
/// against.
constexpr std::size_t kSmallForm = 1'500;
constexpr std::size_t kLargeForm = 15'000;

class RulesCell {
 public:
  RulesCell(games::RulesFile rules, model::Expressions expressions)
      : rules_(std::move(rules)), expressions_(std::move(expressions)) {
    compile(kSmallForm);
    if (compiled_ && compiled_->passes() <= kSmallForm) return;
    try {
      auto batched = std::make_shared<const batch::BatchCell>(rules_);
      batched->check_worthwhile();
      batched_ = std::move(batched);
    } catch (const model::Refusal&) {
      refusal_ = std::current_exception();
    }
    if (!compiled_ && (!batched_ || batched_->may_suit_a_plan())) compile(kLargeForm);
    if (compiled_ && batched_ && compiled_->passes() < batched_->trial_work()) batched_.reset();
  }

  bool is_for(const games::RulesFile& rules, const model::Expressions& expressions) const {
    const auto same = [](const model::Expression& a, const model::Expression& b) {
      return a.identity == b.identity && a.is_given == b.is_given && language::means_the_same(a, b);
    };
    return rules.setup->rulebook == rules_.setup->rulebook && rules.values == rules_.values &&
           std::equal(expressions.begin(), expressions.end(), expressions_.begin(),
                      expressions_.end(), same);
  }

  const CompiledCell* compiled() const { return compiled_.get(); }

  std::unique_ptr<model::Sampler> sampler(Target target) const {
    if (batched_) return make_sampler(target, batched_, expressions_);
    if (!compiled_) std::rethrow_exception(refusal_);
    return make_sampler(target, compiled_);
  }

 private:
  void compile(std::size_t most_operations) {
    try {
      compiled_ = std::make_shared<const CompiledCell>(rules_, expressions_, most_operations);
    } catch (const model::Refusal&) {
      // Then it is for batches to play.
    }
  }

  games::RulesFile rules_;
  model::Expressions expressions_;
  std::shared_ptr<const CompiledCell> compiled_;
  std::shared_ptr<const batch::BatchCell> batched_;
  std::exception_ptr refusal_;
};

std::shared_ptr<const RulesCell> cell_for(const games::RulesFile& rules,
                                          const model::Expressions& expressions) {
  static std::mutex mutex;
  static std::deque<std::shared_ptr<const RulesCell>> kept;
  std::unique_lock lock(mutex);
  for (const auto& cell : kept) {
    if (cell->is_for(rules, expressions)) return cell;
  }
  lock.unlock();  // other threads compile other cells meanwhile
  auto cell = std::make_shared<const RulesCell>(rules, expressions);
  lock.lock();
  kept.push_front(cell);
  kept.resize(std::min(kept.size(), kCellsKept));
  return cell;
}

}  // namespace

std::unique_ptr<model::Sampler> make_sampler(Target target, const games::RulesFile& rules,
                                             const model::Expressions& expressions) {
  return cell_for(rules, expressions)->sampler(target);
}

std::optional<std::vector<model::Reach>> reach_of(const games::RulesFile& rules,
                                                  const model::Expressions& expressions) {
  const auto cell = cell_for(rules, expressions);
  if (cell->compiled() == nullptr) return std::nullopt;
  return ir::reach_of(cell->compiled()->form());
}

}  // namespace killdice::vector
