#pragma once

#include "analysis/matchups/matchups.hpp"
#include "service/core/inquiry.hpp"

namespace killdice::service {

/// Is there one best army?
class MatchupsInquiry : public Inquiry {
 public:
  explicit MatchupsInquiry(const Request& request);

  runner::Method method() const override { return method_; }
  JobSpec job() const override;
  void check_columns(Tables wanted) const override;

  const analysis::Choices& choices() const { return choices_; }
  /// The figures behind the answer, once there is one.
  const analysis::Matchups& found() const { return found_; }

 private:
  Answer find_answer(analysis::Executor& executor) override;

  ChangedScenario scenario_;
  analysis::MatchupsQuestion question_;
  analysis::Choices choices_;
  runner::Method method_;
  analysis::Matchups found_;
};

}  // namespace killdice::service
