#pragma once

#include <string>
#include <vector>

#include "analysis/effort.hpp"
#include "analysis/executor.hpp"
#include "service/core/answer.hpp"
#include "service/core/job_spec.hpp"
#include "service/reading/read_scenario.hpp"

namespace killdice::service {

/// A request that needs trials, read and checked. Making one throws InputError for all that can be
/// known to be wrong without them. The front end then chooses how they are played, and where saved:
///
///   BalanceInquiry inquiry(request);
///   analysis::EngineExecutor executor(inquiry.method(), stop, front.progress_watcher());
///   const Answer answer = inquiry.answer(executor);
class Inquiry {
 public:
  /// The front end must outlive this.
  explicit Inquiry(FrontEnd& front) : front_(front) {}
  virtual ~Inquiry() = default;

  virtual runner::Method method() const = 0;
  /// For a front end that saves work.
  virtual JobSpec job() const = 0;

  /// For a front end that hands on the main table, or all of them. Throws InputError if a parameter
  /// or a result of a rules file has the name of another of their columns.
  enum class Tables { main, all };
  virtual void check_columns(Tables /*wanted*/) const {}

  /// Plays the trials. Throws analysis::Stopped if the executor is stopped.
  Answer answer(analysis::Executor& executor);

  /// Once there is an answer, what a reader of its tables must be told that its document, if that
  /// is shown, does not say.
  virtual std::vector<std::string> notes_on_tables(bool /*document_is_shown*/) const { return {}; }

 protected:
  virtual Answer find_answer(analysis::Executor& executor) = 0;

  FrontEnd& front() const { return front_; }
  /// Marks the answer, and adds the note, if the cap on trials came before the precision.
  void note_if_short(Answer& answer, bool short_of_precision) const;

 private:
  FrontEnd& front_;
};

/// What every analysis says of its job. The command adds its axes and its other inputs.
/// `given_holds_throughout` is false if some figures do not have the measure's given test.
JobSpec analysis_spec(std::string command, const ChangedScenario& scenario,
                      const model::Measure& measure, const runner::Method& method,
                      const analysis::Effort& effort, std::vector<std::string> files,
                      const std::vector<std::string>& figures, bool given_holds_throughout = true);

/// Begins the answer with the test that the measure is given, if there is one.
void say_what_is_given(Answer& answer, const model::Measure& measure);

/// Throws InputError if a name is among the table's columns twice.
void require_distinct_columns(const model::Kind& kind, const std::string& table,
                              const std::vector<std::string>& columns);

/// Adds a note if any of these varied parameters changed nothing.
void note_idle(Answer& answer, const std::vector<std::string>& parameters,
               const std::string& metric);

}  // namespace killdice::service
