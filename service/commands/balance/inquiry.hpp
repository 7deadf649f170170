#pragma once

#include "analysis/balance.hpp"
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

}  // namespace killdice::service
