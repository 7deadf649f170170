#pragma once

#include <memory>

#include "game.hpp"
#include "service/commands/sweep/inquiry.hpp"
#include "service/core/chart.hpp"
#include "service/core/inquiry.hpp"

namespace killdice::web {

/// A question that needs trials, read and checked.
class Job {
 public:
  /// Throws InputError.
  Job(PageFrontEnd& front, const Json& question);

  runner::Method method() const { return inquiry_->method(); }
  /// Throws std::logic_error unless it is a run or a sweep.
  const service::SweepPlan& plan() const;
  /// Adds to the command line a field that the executor has settled.
  void settle(service::Field field, const std::string& text) { asking_.add_field(field, text); }

  /// Says on each that only the trials which fit the question's test are counted, if it has one.
  std::vector<service::Chart> with_given(std::vector<service::Chart> charts) const;

  /// Has the trials played, and gives the `Answer`.
  Json answer(analysis::Executor& executor);

 private:
  PageFrontEnd& front_;
  Asking asking_;
  std::unique_ptr<service::Inquiry> inquiry_;
  /// The same, if it is a run or a sweep.
  service::SweepInquiry* sweep_ = nullptr;
};

}  // namespace killdice::web
