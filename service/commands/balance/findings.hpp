#pragma once

#include <string>
#include <vector>

#include "analysis/balance.hpp"
#include "service/wording/scale.hpp"

namespace killdice::service {

/// What `balance` found, for its files and for people. The arguments must outlive it.
class BalanceFindings {
 public:
  BalanceFindings(const analysis::BalanceQuestion& question, const analysis::Balance& found);

  /// The finalists with this verdict.
  std::size_t count(analysis::Verdict within) const;
  /// Whether more trials might show a setting to meet the goals that is not yet known to.
  bool is_unsettled() const;
  /// The test that every goal is given, or null.
  const model::Expression* common_given() const;
  /// The columns that the players chose.
  std::vector<std::string> plans() const;
  formats::Table table() const;
  formats::Table goals_table() const;
  std::string sentence() const;
  /// What sets each goal apart besides its metric and bounds: its given test, its changes and its
  /// best play. Empty if no goal has any.
  std::vector<std::string> goal_terms() const;
  /// Those that changed nothing, and what in: the metric, or "any goal".
  std::vector<std::string> idle_parameters() const;
  std::string subject() const;

 private:
  bool has_one_goal() const { return metrics_.size() == 1; }
  /// What a setting does that meets the goals, after the verb that `is_plural` makes agree.
  std::string aim_text(bool is_plural) const;
  /// The first goal in which even the nearest setting has no figure, as no trial fits its test.
  const analysis::Goal* unfit_goal() const;
  std::string verdict_text() const;
  std::string figures_text(const analysis::Finalist& finalist) const;
  /// Its metric's name, or its own if that does not tell it from the others.
  std::string goal_name(std::size_t goal) const;
  /// Some of a finalist's columns, in words.
  std::string describe(const analysis::Finalist& finalist, std::size_t first,
                       std::size_t end) const;

  const analysis::BalanceQuestion& question_;
  const analysis::Balance& found_;
  analysis::Grid grid_;
  /// One for each goal.
  std::vector<model::Metric> metrics_;
  /// The grid's columns. The first `tuned_` make a setting, and the rest are plans.
  std::vector<std::string> names_;
  std::size_t tuned_ = 0;
};

}  // namespace killdice::service
