#pragma once

#include "analysis/price/price.hpp"
#include "service/core/inquiry.hpp"
#include "service/wording/numbers.hpp"

namespace killdice::service {

/// What should each unit cost?
class PriceInquiry : public Inquiry {
 public:
  explicit PriceInquiry(const Request& request);

  runner::Method method() const override { return method_; }
  JobSpec job() const override;

  const analysis::PriceQuestion& question() const { return question_; }
  /// The figures behind the answer, once there is one.
  const analysis::Prices& found() const { return found_; }

 private:
  Answer find_answer(analysis::Executor& executor) override;

  ChangedScenario scenario_;
  analysis::PriceQuestion question_;
  runner::Method method_;
  analysis::Prices found_;
};

/// To three figures, or to as many as say what the budget buys: "4.25" and "±0.01".
Figure price_figure(double price, const analysis::Interval& interval, double budget);

Answer price_answer(const analysis::PriceQuestion& question, const analysis::Prices& found);

}  // namespace killdice::service
