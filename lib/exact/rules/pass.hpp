#pragma once

#include <functional>
#include <span>
#include <vector>

#include "exact/rules/plan.hpp"

namespace killdice::exact::rules {

/// A fault counts if trials reach it with more than this chance.
inline constexpr double kFaultChance = 1e-12;

/// Trials for one input of a batch that have ended in one fault.
struct Failure {
  Index input = 0;
  FaultCode code = 0;
  double chance = 0;
};

/// What a block makes of one input.
struct Ending {
  const States& states;
  Run run;
  std::span<const Failure> failures;
};

/// Carries distributions forward through the steps of a plan.
class Pass {
 public:
  Pass(Plan plan, Context& context);

  const Plan& plan() const { return plan_; }

  /// Runs the block for some of the inputs. `use` may add to them.
  void run_each(const KeySet& inputs, std::span<const Index> which,
                const std::function<void(Index, const Ending&)>& use);

  /// Runs the block for a mixture of inputs. It gives up, and does not call `use`, once the budget
  /// has spent more than `limit`.
  void run_mixed(States states, Work limit, const std::function<void(const Ending&)>& use);

  /// Runs the outermost region, and adds to each result's distribution. It stops as soon as faults
  /// count, and gives the likeliest so far; otherwise 0.
  FaultCode run_once(std::vector<States>& results) &&;

 private:
  States advance(States states, const Step& step, States& failed, std::vector<States>* results);

  Plan plan_;
  Context& context_;
  /// It grows and shrinks to keep the states in the processor's caches.
  Index batch_ = 1;
};

}  // namespace killdice::exact::rules
