#pragma once

#include "analysis/compare.hpp"
#include "service/core/inquiry.hpp"
#include "service/reading/read_scenario.hpp"

namespace killdice::service {

/// Did a change do anything?
class CompareInquiry : public Inquiry {
 public:
  explicit CompareInquiry(const Request& request);

  runner::Method method() const override { return method_; }
  JobSpec job() const override;

  const analysis::CompareQuestion& question() const { return question_; }
  /// The figures behind the answer, once there is one.
  const analysis::Comparison& found() const { return found_; }

 private:
  Answer find_answer(analysis::Executor& executor) override;

  ChangedScenario a_;
  ChangedScenario b_;
  analysis::CompareQuestion question_;
  runner::Method method_;
  analysis::Comparison found_;
};

}  // namespace killdice::service
