#include "exact/rules/pass.hpp"

#include <algorithm>
#include <utility>

#include "exact/rules/plan.hpp"

namespace killdice::exact::rules {
namespace {

constexpr Index kComfortableStates = 4000;
constexpr Work kWorkForAStep = 150;

/// In the order of their inputs.
std::vector<Failure> failures_in(const States& failed) {
  std::vector<Failure> failures;
  failures.reserve(failed.size());
  for (Index i = 0; i < failed.size(); ++i) {
    const Word* key = failed.key(i);
    failures.push_back(
        {static_cast<Index>(key[0]), static_cast<FaultCode>(key[1]), failed.chance(i)});
  }
  std::stable_sort(failures.begin(), failures.end(),
                   [](const Failure& a, const Failure& b) { return a.input < b.input; });
  return failures;
}

FaultCode fault_that_counts(const States& failed) {
  double total = 0;
  Failure likeliest;
  for (const Failure& failure : failures_in(failed)) {
    total += failure.chance;
    if (failure.chance > likeliest.chance) likeliest = failure;
  }
  return total > kFaultChance ? likeliest.code : 0;
}

}  // namespace

Pass::Pass(Plan plan, Context& context) : plan_(std::move(plan)), context_(context) {}

States Pass::advance(States states, const Step& step, States& failed,
                     std::vector<States>* results) {
  Budget& budget = context_.budget;
  budget.spend(kWorkForAStep);
  if (step.kernel) {
    const Branches branches = step.kernel->branch(states, step.meeting);
    return take_step(context_, step, states, branches, failed, results);
  }
  Outcomes certain(1, budget);
  certain.keys.push_back(0);
  certain.chances.push_back(1);
  const Branches branches = {&certain, Store<Run>(states.size(), {0, 1}, budget)};
  return take_step(context_, step, states, branches, failed, results);
}

void Pass::run_each(const KeySet& inputs, std::span<const Index> which,
                    const std::function<void(Index, const Ending&)>& use) {
  Budget& budget = context_.budget;
  std::vector<Word> key(inputs.words());
  while (!which.empty()) {
    const auto count = static_cast<Index>(std::min<std::size_t>(batch_, which.size()));
    States states(inputs.words(), budget);
    for (Index input = 0; input < count; ++input) {
      std::copy_n(inputs[which[input]], key.size(), key.begin());
      kBatchField.write(key.data(), input);
      states.add(key.data(), 1);
    }
    budget.spend(count * states.keys().work_to_insert());
    States failed(kFailureWords, budget);
    Index most = 0;
    for (const Step& step : plan_.steps) {
      states = advance(std::move(states), step, failed, nullptr);
      most = std::max(most, states.size());
    }

    // Every step keeps the states in the order of their inputs.
    const std::vector<Failure> failures = failures_in(failed);
    std::size_t last_failure = 0;
    Run run;
    for (Index input = 0; input < count; ++input) {
      run.begin = run.end;
      while (run.end < states.size() && kBatchField.read(states.key(run.end)) == input) ++run.end;
      const std::size_t first = last_failure;
      while (last_failure < failures.size() && failures[last_failure].input == input)
        ++last_failure;
      use(which[input], {states, run, std::span(failures).subspan(first, last_failure - first)});
    }
    which = which.subspan(count);
    const Index fitting = count * kComfortableStates / std::max<Index>(most, 1);
    batch_ = std::clamp<Index>(fitting, 1, std::min(2 * batch_, kLargestBatch));
  }
}

void Pass::run_mixed(States states, Work limit, const std::function<void(const Ending&)>& use) {
  States failed(kFailureWords, context_.budget);
  for (const Step& step : plan_.steps) {
    states = advance(std::move(states), step, failed, nullptr);
    if (context_.budget.spent() > limit) return;
  }
  use({states, {0, states.size()}, failures_in(failed)});
}

FaultCode Pass::run_once(std::vector<States>& results) && {
  States states(1, context_.budget);
  const Word nothing = 0;
  states.add(&nothing, 1);
  States failed(kFailureWords, context_.budget);
  for (Step& step : plan_.steps) {
    step.meeting.is_outermost = true;
    states = advance(std::move(states), step, failed, &results);
    step = {};
    if (const FaultCode code = fault_that_counts(failed); code != 0) return code;
  }
  return 0;
}

}  // namespace killdice::exact::rules
