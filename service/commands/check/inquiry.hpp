#pragma once

#include <string>
#include <vector>

#include "analysis/check.hpp"
#include "service/core/inquiry.hpp"
#include "service/reading/read_scenario.hpp"

namespace killdice::service {

/// Adds what an expectation's metric name, bounds and changes do not say: what the name stands for,
/// its given test and its plans. For a plain one that is nothing.
void add_particulars(model::Digest& digest, const model::Kind& kind,
                     const model::Expectation& expected);

/// A claim and what came of it.
struct CheckedClaim {
  const analysis::Claim& claim;
  const analysis::Checked& checked;

  bool passed() const { return checked.verdict == analysis::Verdict::inside; }
  /// "pass", "fail" or "unsure".
  std::string verdict() const;
  /// "attacker_win is 58.99% ±0.10, and should be 45% to 65%".
  std::string finding() const;
  /// What best play came to; empty if the claim is not about that.
  std::string plan() const;
};

/// Does the balance that the designer wrote down still hold?
class CheckInquiry : public Inquiry {
 public:
  explicit CheckInquiry(const Request& request);

  runner::Method method() const override { return method_; }
  JobSpec job() const override;

  /// One for each expectation, once there is an answer. They refer into this inquiry.
  std::vector<CheckedClaim> rows() const;

 private:
  Answer find_answer(analysis::Executor& executor) override;
  void add_scenario(const Request& request, std::size_t index, const ChangedScenario& scenario);

  std::vector<analysis::Claim> claims_;
  /// For each claim, the name by which the job knows its scenario.
  std::vector<std::string> usual_names_;
  /// How many scenarios have a claim, and the first of them.
  int scenarios_ = 0;
  std::optional<ChangedScenario> first_;
  analysis::Effort effort_;
  runner::Method method_;
  std::vector<analysis::Checked> found_;
};

}  // namespace killdice::service
