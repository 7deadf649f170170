// Decides which of a file's results are worked out together, by trying.
//
// A pass follows the joint distribution of all that its results depend on. That shares the work
// where they depend on the same dice, and multiplies it where they do not:
//
//     return result(win=ours > 0, left=ours)     One pass serves both.
//     return result(north=a, south=b)            If each has its own dice and 1,000 states, one
//                                                pass may hold a million, and two a thousand each.
//
// The cost is not known beforehand, so:
//
//  1. One pass for everything is tried, on a tenth of the budget.
//  2. If that runs out, the form is cut into parts (planning/parts.hpp): its loops and checks, and
//     then each result. Each has a pass over its program slice, the nodes that it depends on.
//  3. After each part the rest are tried together again, on half as much again as that part cost,
//     unless about so much has failed already. They get all that is left if there is too little to
//     do them one by one.
//
// The order changes only the time that it takes, and not the odds.
#include "exact/rules/problem.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <span>
#include <vector>

#include "exact/rules/pass.hpp"
#include "language/compiler/compile.hpp"
#include "language/expression/compile.hpp"
#include "model/errors.hpp"

namespace killdice::exact {
namespace rules {
namespace {

/// The first try has one part in this many of the budget.
constexpr Work kPartsOfBudget = 10;
constexpr Work kWorkToSliceANode = 150;

model::Probabilities probabilities_in(const States& tally) {
  model::Probabilities probabilities;
  for (Index i = 0; i < tally.size(); ++i) {
    probabilities.add(static_cast<int>(kResultField.read(tally.key(i))), tally.chance(i));
  }
  return probabilities;
}

/// Every result of a trial that fails the given test. No other trial has it: taking such trials off
/// a shared value afterwards would cost a rare test its digits.
constexpr int kUnfit = -ir::kLargestResult - 1;

void drop_unfit(std::vector<model::Probabilities>& distributions) {
  for (model::Probabilities& distribution : distributions) {
    model::Probabilities fitting;
    for (const auto& [value, chance] : distribution.bins()) {
      if (value != kUnfit) fitting.add(value, chance);
    }
    distribution = std::move(fitting);
  }
}

class Solver {
 public:
  Solver(const language::Setup& setup, const Ssa& ssa, const std::stop_token& stop, Work most_work,
         double depth)
      : setup_(setup),
        ssa_(ssa),
        most_work_(most_work),
        budget_(stop, depth),
        distributions_(ssa.results.size()) {}

  bool has_dropped() const { return budget_.has_dropped(); }

  std::vector<model::Probabilities> solve() {
    const Part whole = whole_of(ssa_);
    std::optional<FaultCode> fault = ssa_.results.size() == 1
                                         ? run(whole, most_work_)
                                         : try_together(whole, most_work_ / kPartsOfBudget);
    if (!fault) fault = run_apart();
    if (*fault != 0) raise(*fault);
    return std::move(distributions_);
  }

 private:
  [[noreturn]] void raise(FaultCode code) const {
    const int place = code - code_of_endless(ssa_, 0);
    if (place < 0) language::compiler::raise(setup_, ssa_.faults[code - code_of_fault(0)]);
    const ir::Loop& loop = ssa_.loops[place];
    language::compiler::raise(setup_, language::compiler::endless(loop.at, loop.is_while));
  }

  /// Throws OverBudget after `most_work` more, or when the whole budget is spent.
  FaultCode run(const Part& part, Work most_work) {
    budget_.set_limit(std::min(budget_.spent() + most_work, most_work_));
    budget_.spend(kWorkToSliceANode * ssa_.nodes.size());
    const Slice slice(ssa_, part);
    Context context(slice, budget_, setup_.policy.get());
    std::vector<States> tallies(ssa_.results.size(), States(1, budget_));
    const FaultCode fault =
        Pass(plan_region(context, slice.outermost, {}, {}), context).run_once(tallies);
    for (const int result : part.results)
      distributions_[result] = probabilities_in(tallies[result]);
    return fault;
  }

  /// Gives nothing if it passes `most_work`, or the memory.
  std::optional<FaultCode> try_together(const Part& part, Work most_work) {
    try {
      return run(part, most_work);
    } catch (const OverBudget& excess) {
      tried_together_ = excess.of_memory() ? most_work_ : most_work;
      return std::nullopt;
    }
  }

  FaultCode run_apart() {
    const std::vector<Part> all = parts_of(ssa_);
    for (std::span parts = all; !parts.empty();) {
      const Work start = budget_.spent();
      std::optional<FaultCode> fault = run(parts.front(), most_work_);
      const Work last = budget_.spent() - start;
      parts = parts.subspan(1);
      // Step 3. The first part has no result, so its cost says little of the others'.
      const Work left = most_work_ - budget_.spent();
      const bool is_last_hope = parts.size() + 1 < all.size() && last * parts.size() > left;
      const Work worth_trying = is_last_hope ? left : last + last / 2;
      if (fault == 0 && parts.size() > 1 && worth_trying > tried_together_ + last / 2) {
        fault = try_together(joined(parts), worth_trying);
        if (fault == 0) break;
      }
      // A fault that one part has found may follow from an earlier one in another.
      if (const FaultCode found = fault.value_or(0); found != 0) {
        const Part checks = {.checks = whole_of(ssa_).checks};
        const FaultCode first = try_together(checks, most_work_ / kPartsOfBudget).value_or(0);
        return first == 0 ? found : first;
      }
    }
    return 0;
  }

  const language::Setup& setup_;
  const Ssa& ssa_;
  Work most_work_;
  /// The most work that was too little for the parts together.
  Work tried_together_ = 0;
  Budget budget_;
  std::vector<model::Probabilities> distributions_;
};

/// Figures given a test are divided by its chance, and so is the error from the ways that were
/// dropped. So for a rare test the rules are solved again, and followed that much further.
std::vector<model::Probabilities> solve_given(const language::Setup& setup, const Ssa& ssa,
                                              const std::stop_token& stop, Work most_work) {
  // A test that is no rarer than this keeps 12 digits.
  constexpr double kCommonEnough = 1e-6;
  // Much below this the ways that are kept would be too rare for a double.
  constexpr double kLeastDepth = 1e-270;
  for (double depth = 1;;) {
    Solver solver(setup, ssa, stop, most_work, depth);
    std::vector<model::Probabilities> distributions = solver.solve();
    const double share = distributions.back()[1];
    if (!solver.has_dropped() || share >= kCommonEnough * depth ||
        (share == 0 && depth == kLeastDepth)) {
      drop_unfit(distributions);
      return distributions;
    }
    if (depth == kLeastDepth) {
      throw model::InputError(fmt::format(
          "the given test has a chance of about {:.0e}, which is too small to work out figures "
          "for; give a test that more battles fit",
          share));
    }
    depth = std::max(share, kLeastDepth);
  }
}

}  // namespace
}  // namespace rules

RulesProblem::RulesProblem(const games::RulesFile& rules, const model::Expressions& expressions)
    : setup_(rules.setup),
      ssa_(language::compiler::compile(*setup_,
                                       {.sorts_by_insertion = true, .takes_strategies = true})),
      has_given_(model::given_in(expressions) != nullptr) {
  language::ExpressionsOfCell{expressions, rules.values, rules::kUnfit}.add_to(ssa_);
}

model::Odds RulesProblem::solve(const std::stop_token& stop, rules::Work most_work) const {
  try {
    return {has_given_ ? rules::solve_given(*setup_, ssa_, stop, most_work)
                       : rules::Solver(*setup_, ssa_, stop, most_work, 1).solve(),
            {}};
  } catch (const rules::OverBudget& excess) {
    rules::refuse_as_too_large(excess);
  }
}

}  // namespace killdice::exact
