#pragma once

#include "analysis/compare.hpp"
#include "service/core/inquiry.hpp"
#include "service/reading/read_scenario.hpp"

namespace killdice::service {

/// What became of the metric at index `measure`, and how many others differ.
std::string compare_sentence(const std::vector<analysis::Difference>& differences,
                             std::size_t measure);

/// b minus a, with its margin, or as a range if its sign is in doubt.
std::string difference_text(const analysis::Difference& row);

/// A parameter, or the rules, as each scenario has it.
struct Unlike {
  std::string heading;
  std::string a;
  std::string b;
};

/// All that tells two scenarios apart. Parameters are matched by name, in any spelling.
std::vector<Unlike> what_differs(const analysis::CompareQuestion& question);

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
  std::optional<std::size_t> top_;
  analysis::Comparison found_;
};

}  // namespace killdice::service
