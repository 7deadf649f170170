#pragma once

#include "service/core/inquiry.hpp"

namespace killdice::service {

/// A row of coverage.csv.
struct Covered {
  std::string file;
  int line;
  std::string text;
  /// The share of the battles in which it happens, and the times in an average one.
  double battles;
  double per_battle;
  /// "rule", "line", "true", "false", "parameter", "column" or "keyword".
  std::string what;
  /// It never happens, and that does not follow from another row.
  bool is_notable;
};

/// Which rules never come into play?
class CoverageInquiry : public Inquiry {
 public:
  explicit CoverageInquiry(const Request& request);

  runner::Method method() const override { return method_; }
  JobSpec job() const override;

  /// Once there is an answer.
  const std::vector<Covered>& found() const { return found_; }

 private:
  Answer find_answer(analysis::Executor& executor) override;

  ChangedScenario scenario_;
  runner::Method method_;
  model::Measure measure_;
  std::uint64_t trials_;
  std::vector<Covered> found_;
};

}  // namespace killdice::service
