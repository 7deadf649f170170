#include "service/core/inquiry.hpp"

#include <fmt/core.h>

#include <set>
#include <utility>

#include "model/wording.hpp"
#include "service/commands/sweep/summary.hpp"
#include "service/players/players_seen.hpp"
#include "service/scenery/scenery.hpp"

namespace killdice::service {
namespace {

/// Passes rounds on to another executor, and keeps what the answer's notes must say of them.
class NoteWatcher : public analysis::Executor {
 public:
  explicit NoteWatcher(analysis::Executor& inner) : Executor(inner.method()), inner_(inner) {}

  void play(const analysis::Round& round, const Receiver& receive) override {
    // A large round is of one game.
    constexpr std::size_t kMostMixed = 1000;
    const bool may_have_choices =
        round.size <= kMostMixed || !round.task(0).settings.kind().choices.empty();
    inner_.play(round, [&](std::size_t task, runner::CellResult result) {
      if (may_have_choices && result.outcome)
        note_players(round.task(task).settings, *result.outcome);
      if (first_.empty()) first_ = result.caveat;
      fell_back_ |= method().falls_back && method().engine == runner::Engine::vector &&
                    result.outcome && result.instruction_set.empty();
      receive(task, std::move(result));
    });
  }

  bool has_saved(const runner::Task& task) override { return inner_.has_saved(task); }

  const std::string& first() const { return first_; }
  bool fell_back() const { return fell_back_; }
  const PlayersSeen& players() const { return players_; }

 private:
  void note_players(const model::Settings& settings, const model::Outcome& outcome) {
    const auto* odds = std::get_if<model::Odds>(&outcome);
    if (!settings.kind().choices.empty())
      players_.add(settings, odds == nullptr || odds->is_of_learned_play);
  }

  PlayersSeen players_;
  analysis::Executor& inner_;
  std::string first_;
  bool fell_back_ = false;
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
  NoteWatcher watcher(executor);
  Answer found = find_answer(watcher);
  if (found.players().empty()) {
    if (std::string players =
            watcher.players().account(front_, executor.method(), !executor.is_provisional());
        !players.empty())
      found.details.emplace_back(kPlayersDetail, std::move(players));
  }
  if (!watcher.first().empty()) found.notes.push_back(watcher.first());
  if (watcher.fell_back()) {
    found.notes.emplace_back(
        "the vector engine cannot play the rules with some of these values, so the reference "
        "engine played those, die by die, which is slower");
  }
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
                      const analysis::Effort& effort, std::vector<std::string> files,
                      const std::vector<std::string>& figures, bool given_holds_throughout) {
  const model::Settings& settings = scenario.settings;
  JobSpec spec{.command = std::move(command),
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
  spec.figures = scenery_names(spec.scenery, false);
  spec.figures.insert(spec.figures.begin(), figures.begin(), figures.end());
  spec.add_play();
  const model::Expression* given = model::given_in(measure.expressions);
  if (given != nullptr && given_holds_throughout) spec.facts.emplace_back("given", given->text);
  return spec;
}

void say_what_is_given(Answer& answer, const model::Measure& measure) {
  if (const model::Expression* given = model::given_in(measure.expressions))
    answer.sentence = given_sentence(given->text, answer.sentence);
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
