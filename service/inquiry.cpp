#include "service/inquiry.hpp"

#include <fmt/core.h>

#include <set>
#include <utility>

#include "model/wording.hpp"

namespace killdice::service {
namespace {

/// Passes rounds on to another executor, and keeps the first caveat on any scenario that it plays.
class CaveatWatcher : public analysis::Executor {
 public:
  explicit CaveatWatcher(analysis::Executor& inner) : Executor(inner.method()), inner_(inner) {}

  void play(const analysis::Round& round, const Receiver& receive) override {
    inner_.play(round, [&](std::size_t task, runner::CellResult result) {
      if (first_.empty()) first_ = result.caveat;
      receive(task, std::move(result));
    });
  }

  bool resumes_first_stream() const override { return inner_.resumes_first_stream(); }

  const std::string& first() const { return first_; }

 private:
  analysis::Executor& inner_;
  std::string first_;
};

std::string scenery_of(const model::Settings& settings) {
  try {
    return settings.kind().scenery ? settings.kind().scenery(settings.resolve()) : "";
  } catch (const model::Conflict&) {
    return {};  // the values that a search tries may fit where the scenario's do not
  }
}

}  // namespace

Answer Inquiry::answer(analysis::Executor& executor) {
  CaveatWatcher watcher(executor);
  Answer found = find_answer(watcher);
  if (!watcher.first().empty()) found.notes.push_back(watcher.first());
  return found;
}

void Inquiry::note_if_short(Answer& answer, bool short_of_precision) const {
  if (!short_of_precision) return;
  answer.short_of_precision = true;
  answer.notes.push_back(fmt::format("the cap on trials came before {}; raise {}",
                                     front_.name_of(Field::precision),
                                     front_.name_of(Field::trials)));
}

JobSpec analysis_spec(std::string command, const ChangedScenario& scenario,
                      const model::Measure& measure, const runner::Method& method,
                      const analysis::Effort& effort, std::vector<std::string> files) {
  const model::Settings& settings = scenario.settings;
  return {.command = std::move(command),
          .settings = settings,
          .title = scenario.title,
          .measure = measure,
          .method = method,
          .trials = effort.trials,
          .precision = effort.precision,
          .files = std::move(files),
          .scenery = scenery_of(settings),
          .stream = stream_of(settings.kind()),
          .set = scenario.names_set(),
          .description = scenario.description};
}

void require_distinct_columns(const model::Kind& kind, const std::string& table,
                              const std::vector<std::string>& columns) {
  std::set<std::string> seen;
  for (const std::string& column : columns) {
    if (seen.insert(column).second) continue;
    throw model::InputError(
        fmt::format("{} would have two columns named {}; in {}, rename the {} of that name", table,
                    column, kind.name, kind.find_metric(column) ? "result" : "parameter"));
  }
}

void note_idle(Answer& answer, const std::vector<std::string>& parameters,
               const std::string& metric) {
  if (parameters.empty()) return;
  answer.notes.push_back(
      fmt::format("{} changed nothing in {}", model::list_of(parameters, "and"), metric));
}

}  // namespace killdice::service
