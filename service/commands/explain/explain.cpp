#include "service/commands/explain/explain.hpp"

#include <fmt/core.h>

#include "analysis/find_trial.hpp"
#include "analysis/players.hpp"
#include "explain/story.hpp"
#include "formats/measure.hpp"
#include "formats/values.hpp"
#include "reference/replay.hpp"
#include "service/commands/explain/command.hpp"
#include "service/players/players_seen.hpp"
#include "service/reading/read_fields.hpp"
#include "service/reading/read_scenario.hpp"
#include "service/wording/numbers.hpp"

namespace killdice::service {
namespace {

runner::Method read_reference_method(const Request& request) {
  runner::Method method = read_method(request);
  if (request.has(Field::engine) && method.engine != runner::Engine::reference) {
    throw model::InputError(fmt::format(
        "{}: the {} engine has no single trials to explain; give reference or leave it out",
        request.name_of(Field::engine), runner::name_of(method.engine)));
  }
  method.engine = runner::Engine::reference;
  return method;
}

/// From 0.
std::uint64_t read_trial(const Request& request) {
  if (request.has(ExplainField::trial) && request.has(ExplainField::where)) {
    throw model::InputError(fmt::format("{} and {} each pick the trial; give one of them",
                                        request.name_of(ExplainField::trial),
                                        request.name_of(ExplainField::where)));
  }
  return read_count(request, ExplainField::trial, 1, runner::kMostTrials).value_or(1) - 1;
}

explain::Detail read_detail(const Request& request) {
  if (request.has(ExplainField::dice) && request.has(ExplainField::brief)) {
    throw model::InputError(fmt::format("{} tells more and {} less; give one of them",
                                        request.name_of(ExplainField::dice),
                                        request.name_of(ExplainField::brief)));
  }
  if (request.has(ExplainField::dice)) return explain::Detail::dice;
  return request.has(ExplainField::brief) ? explain::Detail::prints : explain::Detail::deeds;
}

WordedTable trial_results(const model::Kind& kind, const std::vector<int>& values) {
  WordedTable listing{.columns = {{"Result", true}, {}, {"Metric", true}}};
  for (std::size_t i = 0; i < values.size(); ++i) {
    const model::Metric& metric = kind.metrics[i];
    const char* yes_no = values[i] != 0 ? "yes" : "no";
    listing.add(
        {metric.label, metric.is_yes_no() ? yes_no : std::to_string(values[i]), metric.name});
  }
  return listing;
}

}  // namespace

Explanation explain_trial(const Request& request) {
  const ChangedScenario file = read_scenario(request);
  const model::Kind& kind = file.settings.kind();
  file.settings.resolve();
  const runner::Method method = read_reference_method(request);
  const explain::Detail detail = read_detail(request);
  const std::uint64_t trials = read_trials(request).value_or(analysis::kUsualTrials);
  const std::optional<model::Expression> test = request.read(
      ExplainField::where,
      [&](const std::string& text) { return formats::parse_test(kind, text, file.metrics); });

  std::optional<std::uint64_t> trial = read_trial(request);
  if (test) {
    trial = analysis::find_trial(method, file.settings, *test, trials, request.front.stop(),
                                 request.front.progress_watcher());
    if (!trial) {
      return {{.sentence =
                   fmt::format("no trial fits '{}' within {}; raise {} or ask for less", test->text,
                               grouped_count(trials, "trial"), request.name_of(Field::trials))},
              false};
    }
  } else if (request.has(Field::trials)) {
    request.front.note(fmt::format(
        "{} only limits a {} search; to pick one trial, give {}", request.name_of(Field::trials),
        request.name_of(ExplainField::where), request.name_of(ExplainField::trial)));
  }

  const model::Scenario scenario =
      analysis::with_players(method, file.settings, request.front.stop());
  const reference::Replay replay = reference::replay(scenario, method.seed, *trial);
  Explanation told{{.title = file.title,
                    .sentence = fmt::format("Trial {} of seed {}{}.", *trial + 1, method.seed,
                                            test ? ", the first where " + test->text : ""),
                    .passages = {{.text = explain::story(scenario, replay, detail)}},
                    .tables = {trial_results(kind, replay.metrics)}},
                   true,
                   explain::as_json(*trial + 1, replay, kind)};
  if (!kind.choices.empty()) {
    PlayersSeen players;
    players.add(file.settings, true);
    told.document.remarks.push_back(players.account(request.front, read_method(request), true));
  }
  if (!scenario.caveat.empty()) told.notes.push_back(scenario.caveat);
  return told;
}

}  // namespace killdice::service
