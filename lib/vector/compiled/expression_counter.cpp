#include "vector/compiled/expression_counter.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include "ir/tables/tabulate.hpp"
#include "language/expression/compile.hpp"
#include "model/errors.hpp"
#include "vector/compiled/counts.hpp"
#include "vector/compiled/lowering.hpp"

namespace killdice::vector {

bool ExpressionPlans::Fitted::allows(std::span<const int> seen) const {
  return std::equal(seen.begin(), seen.end(), most.begin(), std::less_equal());
}

ExpressionPlans::ExpressionPlans(const model::Scenario& scenario, model::Expressions expressions)
    : kind_(scenario.kind), expressions_(std::move(expressions)) {
  if (empty()) return;
  values_ = scenario.values;
  for (std::size_t metric = 0; metric < kind_->metrics.size(); ++metric) {
    const auto reads_it = [&](const model::Expression& expression) {
      return std::binary_search(expression.metrics.begin(), expression.metrics.end(), metric);
    };
    if (has_given() || std::any_of(expressions_.begin(), expressions_.end(), reads_it)) {
      inputs_.push_back(metric);
    }
  }
}

std::shared_ptr<const ExpressionPlans::Fitted> ExpressionPlans::allowing(
    std::span<const int> seen) const {
  const std::lock_guard lock(mutex_);
  if (latest_ && latest_->allows(seen)) return latest_;
  std::vector<int> most;
  std::vector<ir::Interval> ranges;
  for (std::size_t metric = 0; metric < seen.size(); ++metric) {
    const model::Bounds bounds = kind_->metrics[metric].bounds;
    // With a quarter to spare, so that a long tail does not make plan after plan.
    const int roomy = std::min(seen[metric] + seen[metric] / 4 + 1, bounds.greatest - bounds.least);
    most.push_back(std::max({seen[metric], roomy, latest_ ? latest_->most[metric] : 0}));
    ranges.push_back({1.0 * bounds.least, 1.0 * bounds.least + most.back()});
  }
  ir::Ssa ssa = ir::tabulate(
      language::ExpressionsOfCell{expressions_, values_}.compile(ranges, first_counted()));
  Plan plan = lower(ssa, SharedParts(ssa), has_given());
  latest_ = std::make_shared<const Fitted>(
      Fitted{std::move(most), std::move(plan), std::move(ssa.faults)});
  return latest_;
}

std::unique_ptr<RowPlayer> ExpressionPlans::lend_player(const Fitted& fitted, Target target) const {
  const std::lock_guard lock(mutex_);
  if (fitted.idle.empty()) return make_row_player(target, fitted.plan);
  std::unique_ptr<RowPlayer> player = std::move(fitted.idle.back());
  fitted.idle.pop_back();
  return player;
}

void ExpressionPlans::take_back(const Fitted& fitted, std::unique_ptr<RowPlayer> player) const {
  const std::lock_guard lock(mutex_);
  fitted.idle.push_back(std::move(player));
}

void ExpressionCounter::count(std::span<const InputRow> rows, std::span<const int> seen,
                              std::size_t trials) {
  if (!player_ || !fitted_->allows(seen)) {
    flush();
    fitted_ = plans_.allowing(seen);
    player_ = plans_.lend_player(*fitted_, target_);
  }
  if (const std::optional<int> fault = player_->play(rows, trials)) {
    throw model::Fault(fitted_->faults[*fault].message);
  }
}

void ExpressionCounter::flush() {
  if (!player_) return;
  add_counts(fitted_->plan, player_->take_counts(), plans_.first_counted(), plans_.has_given(),
             tally_);
  plans_.take_back(*fitted_, std::move(player_));
}

}  // namespace killdice::vector
