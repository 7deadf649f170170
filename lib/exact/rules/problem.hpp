#pragma once

#include <memory>
#include <stop_token>

#include "exact/cost.hpp"
#include "exact/rules/states/budget.hpp"
#include "games/rules_file.hpp"
#include "ir/form.hpp"
#include "model/tally.hpp"

namespace killdice::exact {

/// One cell of a rules file, compiled.
class RulesProblem {
 public:
  /// Throws Refusal for rules that cannot be compiled.
  RulesProblem(const games::RulesFile& rules, const model::Expressions& expressions);

  /// The distribution of each metric and then of each expression. Throws Fault, Stopped, or Refusal
  /// once the budget is spent.
  model::Odds solve(const std::stop_token& stop, rules::Work most_work = rules::kMostWork) const;

 private:
  std::shared_ptr<const language::Setup> setup_;
  ir::Ssa ssa_;
  bool has_given_;
};

}  // namespace killdice::exact
