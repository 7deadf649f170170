#pragma once

#include <vector>

#include "analysis/balance.hpp"
#include "analysis/goal.hpp"
#include "service/core/inquiry.hpp"
#include "service/reading/read_scenario.hpp"

namespace killdice::service {

/// Which settings make it an even fight?
class BalanceInquiry : public Inquiry {
 public:
  explicit BalanceInquiry(const Request& request);

  runner::Method method() const override { return method_; }
  JobSpec job() const override;
  void check_columns(Tables wanted) const override;

  const analysis::BalanceQuestion& question() const { return question_; }
  /// The figures behind the answer, once there is one.
  const analysis::Balance& found() const { return found_; }

 private:
  Answer find_answer(analysis::Executor& executor) override;

  ChangedScenario scenario_;
  analysis::BalanceQuestion question_;
  runner::Method method_;
  bool tolerance_is_given_;
  analysis::Balance found_;
};

/// The test that every goal is given, or null.
const model::Expression* common_given(const analysis::BalanceQuestion& question);
/// Those of balance.csv.
std::vector<std::string> balance_columns(const analysis::BalanceQuestion& question);
Answer balance_answer(const analysis::BalanceQuestion& question, const analysis::Balance& found);

/// The request's targets or, if it has none, the scenario's expectations. Throws InputError.
std::vector<analysis::Goal> read_goals(const Request& request, const ChangedScenario& scenario);

}  // namespace killdice::service
