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
/// In operations. It bounds the time that is lost in trying to compile a whole game.
constexpr std::size_t kLargestForm = 6'000;
/// A plan of so few passes needs no pilot to show that it is the better way.
constexpr double kFewPasses = 1'500;
/// A plan's rows are short enough to stay in the first-level cache.
constexpr double kWorkOfPass = 0.5;

class RulesCell {
 public:
  RulesCell(games::RulesFile rules, model::Expressions expressions)
      : rules_(std::move(rules)), expressions_(std::move(expressions)) {
    try {
      compiled_ = std::make_shared<const CompiledCell>(rules_, expressions_, kLargestForm);
    } catch (const model::Refusal&) {
      // Then it is for batches to play.
    }
  }

  bool is_for(const games::RulesFile& rules, const model::Expressions& expressions) const {
    const auto same = [](const model::Expression& a, const model::Expression& b) {
      return a.identity == b.identity && a.is_given == b.is_given && language::means_the_same(a, b);
    };
    const auto policy = [](const games::RulesFile& own) {
      return own.setup->policy ? own.setup->policy->identity() : 0;
    };
    return rules.setup->rulebook == rules_.setup->rulebook && rules.values == rules_.values &&
           policy(rules) == policy(rules_) &&
           std::equal(expressions.begin(), expressions.end(), expressions_.begin(),
                      expressions_.end(), same);
  }

  const CompiledCell* compiled() const { return compiled_.get(); }

  std::unique_ptr<model::Sampler> sampler(Target target, bool keeps_a_log) const {
    const std::lock_guard lock(mutex_);
    if (keeps_a_log) {
      if (!logged_) logged_ = std::make_shared<const batch::BatchCell>(rules_, true);
      return make_sampler(target, logged_, expressions_);
    }
    if (!has_chosen_) choose();
    if (batched_) return make_sampler(target, batched_, expressions_);
    if (!compiled_) std::rethrow_exception(refusal_);
    return make_sampler(target, compiled_);
  }

 private:
  /// The pilots wait until now, since the reference engine asks only for the compiled form.
  void choose() const {
    try {
      if (!compiled_ || compiled_->passes() > kFewPasses)
        batched_ = std::make_shared<const batch::BatchCell>(rules_, false);
    } catch (const model::Refusal&) {
      refusal_ = std::current_exception();
    }
    has_chosen_ = true;
    if (!compiled_ || !batched_) return;
    const std::optional<double> work = batched_->trial_work();
    if (!work || kWorkOfPass * compiled_->passes() < *work) batched_.reset();
  }

  games::RulesFile rules_;
  model::Expressions expressions_;
  std::shared_ptr<const CompiledCell> compiled_;
  mutable std::mutex mutex_;
  mutable bool has_chosen_ = false;
  mutable std::shared_ptr<const batch::BatchCell> batched_;
  /// A compiled form keeps no log.
  mutable std::shared_ptr<const batch::BatchCell> logged_;
  mutable std::exception_ptr refusal_;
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
                                             const model::Expressions& expressions,
                                             bool keeps_a_log) {
  return cell_for(rules, expressions)->sampler(target, keeps_a_log);
}

std::optional<std::vector<model::Reach>> reach_of(const games::RulesFile& rules,
                                                  const model::Expressions& expressions) {
  const auto cell = cell_for(rules, expressions);
  if (cell->compiled() == nullptr) return std::nullopt;
  return ir::reach_of(cell->compiled()->form());
}

}  // namespace killdice::vector
