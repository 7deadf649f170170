#pragma once

#include <string>
#include <vector>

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

std::vector<std::string> mix_columns(const analysis::Choices& choices);
std::vector<std::string> pair_columns(const analysis::Choices& choices);

/// As `take_it` has it in mix.csv: "always", "cannot tell".
std::string advice_word(analysis::Advice advice);
/// "33%", "<1%".
std::string share_text(double share);
/// The name of the detail that has a side's `dominators`.
std::string dominators_detail(std::size_t side);

Answer matchups_answer(const analysis::Choices& choices, const model::Metric& metric,
                       const analysis::Matchups& found);

}  // namespace killdice::service
