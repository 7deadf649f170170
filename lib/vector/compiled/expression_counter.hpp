#pragma once

#include <memory>
#include <mutex>
#include <span>
#include <vector>

#include "model/kind.hpp"
#include "vector/compiled/player.hpp"

// Expressions over a built-in's metrics. They are compiled as a rules file is, and played on the
// rows that a kernel has filled. A plan is made for the values that the metrics have been seen to
// take, which are far fewer than they might, so most divisions become small tables.
namespace killdice::vector {

/// The expressions of one cell. Threads may share it.
class ExpressionPlans {
 public:
  struct Fitted {
    /// For each metric, the greatest excess over its least value that the plan allows.
    std::vector<int> most;
    Plan plan;
    std::vector<ir::FaultSite> faults;

    /// Players that no block is using. Making one for each block would cost as much as playing it.
    mutable std::vector<std::unique_ptr<RowPlayer>> idle{};

    bool allows(std::span<const int> seen) const;
  };

  ExpressionPlans(const model::Scenario& scenario, model::Expressions expressions);

  bool empty() const { return expressions_.empty(); }
  /// The plans then count the metrics too.
  bool has_given() const { return model::given_in(expressions_) != nullptr; }
  /// The metrics that the plans read, and the first of a tally's histograms that they count.
  const std::vector<std::size_t>& inputs() const { return inputs_; }
  std::size_t first_counted() const { return has_given() ? 0 : kind_->metrics.size(); }

  /// The latest plan, which is made anew and wider unless it allows what has been seen.
  std::shared_ptr<const Fitted> allowing(std::span<const int> seen) const;
  /// A player of one of its plans. The target must be the same every time.
  std::unique_ptr<RowPlayer> lend_player(const Fitted& fitted, Target target) const;
  void take_back(const Fitted& fitted, std::unique_ptr<RowPlayer> player) const;

 private:
  model::SharedKind kind_;
  model::Values values_;
  model::Expressions expressions_;
  std::vector<std::size_t> inputs_;

  mutable std::mutex mutex_;
  mutable std::shared_ptr<const Fitted> latest_;
};

/// Counts them for one block of trials.
class ExpressionCounter {
 public:
  ExpressionCounter(Target target, const ExpressionPlans& plans, model::Tally& tally)
      : target_(target), plans_(plans), tally_(tally) {}

  /// Counts the first lanes of the metrics' rows. `seen` has the greatest lane of each row that is
  /// read, up to a whole row unit. Throws Fault.
  void count(std::span<const InputRow> rows, std::span<const int> seen, std::size_t trials);
  /// A byte for each of those lanes, which is all ones if it fitted the given test.
  const std::uint8_t* fitting() const { return player_->stored(); }
  /// The counts reach the tally only now.
  void flush();

 private:
  Target target_;
  const ExpressionPlans& plans_;
  model::Tally& tally_;
  std::shared_ptr<const ExpressionPlans::Fitted> fitted_;
  std::unique_ptr<RowPlayer> player_;
};

}  // namespace killdice::vector
