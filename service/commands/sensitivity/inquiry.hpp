#pragma once

#include "analysis/sensitivity.hpp"
#include "service/core/inquiry.hpp"
#include "service/reading/read_scenario.hpp"

namespace killdice::service {

/// Which rules matter, and what is each worth?
class SensitivityInquiry : public Inquiry {
 public:
  explicit SensitivityInquiry(const Request& request);

  runner::Method method() const override { return method_; }
  JobSpec job() const override;
  std::vector<std::string> notes_on_tables(bool document_is_shown) const override;

  const analysis::SensitivityQuestion& question() const { return question_; }
  /// The figures behind the answer, once there is one.
  const analysis::Sensitivity& found() const { return found_; }

 private:
  Answer find_answer(analysis::Executor& executor) override;

  ChangedScenario scenario_;
  analysis::SensitivityQuestion question_;
  runner::Method method_;
  /// The axes are the plausible readings, and not the user's own.
  bool tries_readings_;
  analysis::Sensitivity found_;
  std::string worth_warning_;
  bool shows_worth_ = false;
};

}  // namespace killdice::service
