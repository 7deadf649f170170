#pragma once

#include "analysis/tactics/tactics.hpp"
#include "service/core/inquiry.hpp"

namespace killdice::service {

/// How should it be played, and does the choice matter?
class TacticsInquiry : public Inquiry {
 public:
  explicit TacticsInquiry(const Request& request);

  runner::Method method() const override { return method_; }
  JobSpec job() const override;
  /// Once there is an answer.
  const analysis::Tactics& found() const { return found_; }

 private:
  Answer find_answer(analysis::Executor& executor) override;
  std::string players_words() const;
  std::string strategy_file() const;
  /// Says so, if the exact engine could have solved what was learned.
  std::string hint_of_optimum() const;

  ChangedScenario scenario_;
  runner::Method method_;
  std::uint64_t trials_ = 0;
  analysis::Tactics found_;
};

}  // namespace killdice::service
