#include <fmt/core.h>

#include "analysis/effort.hpp"
#include "explain/json.hpp"
#include "explain/story.hpp"
#include "formats/values.hpp"
#include "reference/replay.hpp"
#include "sim/cli/inputs.hpp"
#include "sim/cli/options.hpp"
#include "sim/commands/commands.hpp"
#include "sim/explain/search.hpp"
#include "sim/terminal/console.hpp"
#include "sim/terminal/numbers.hpp"
#include "sim/terminal/table.hpp"

namespace killdice::sim {
namespace {

using model::InputError;

Option format_option() {
  return {.name = "--format",
          .value = "F",
          .help = "table (the default) tells it in words; json gives the events",
          .choices = {"table", "json"}};
}

Option engine_option() {
  return {.name = "--engine",
          .value = "E",
          .help = "Only reference, whose trials are played one by one",
          .choices = {"reference"}};
}

bool wants_json(const Arguments& arguments) {
  const std::vector<std::string> choices = format_option().choices;
  const auto parse = [&](const std::string& text) {
    return choices[formats::parse_choice(text, choices, "format")];
  };
  return arguments.read("--format", parse) == "json";
}

runner::Method read_reference_method(const Arguments& arguments) {
  runner::Method method = read_method(arguments);
  if (arguments.has("--engine") && method.engine != runner::Engine::reference) {
    throw InputError(fmt::format(
        "--engine: the {} engine has no single trials to explain; give reference or leave it out",
        runner::name_of(method.engine)));
  }
  method.engine = runner::Engine::reference;
  return method;
}

/// From 0.
std::uint64_t read_trial(const Arguments& arguments) {
  if (arguments.has("--trial") && arguments.has("--where")) {
    throw InputError("--trial and --where each pick the trial; give one of them");
  }
  const auto parse = [](const std::string& text) {
    return formats::parse_count(text, 1, runner::kMostTrials);
  };
  return arguments.read("--trial", parse).value_or(1) - 1;
}

std::string metrics_table(const model::Kind& kind, const std::vector<int>& values) {
  TextTable table({{.heading = "Result"}, {.align = Align::right}, {.heading = "Metric"}});
  for (std::size_t place = 0; place < values.size(); ++place) {
    const model::Metric& metric = kind.metrics[place];
    const char* yes_no = values[place] != 0 ? "yes" : "no";
    table.add(
        {metric.label, metric.is_yes_no() ? yes_no : std::to_string(values[place]), metric.name});
  }
  return table.text();
}

ExitCode explain_trial(const Arguments& arguments, const std::stop_token& stop) {
  const formats::ScenarioFile file = read_scenario(arguments);
  const model::Kind& kind = file.settings.kind();
  const model::Scenario scenario = file.settings.resolve();
  const runner::Method method = read_reference_method(arguments);
  const bool json = wants_json(arguments);
  const std::uint64_t trials = read_trials(arguments).value_or(analysis::kUsualTrials);
  const std::optional<model::Test> test = arguments.read(
      "--where", [&](const std::string& text) { return formats::parse_test(kind, text); });

  std::optional<std::uint64_t> trial = read_trial(arguments);
  if (test) {
    trial = explain::find_trial(method, file.settings, *test, trials, stop);
    if (!trial) {
      complain(fmt::format("no trial fits '{}' within {}; raise --trials or ask for less",
                           test->text, grouped_count(trials, "trial")));
      return ExitCode::unmet;
    }
  } else if (arguments.has("--trials")) {
    note("--trials only limits a --where search; to pick one trial, give --trial");
  }

  const reference::Replay replay = reference::replay(scenario, method.seed, *trial);
  if (json) {
    print(killdice::explain::as_json(*trial + 1, replay, kind));
    return ExitCode::done;
  }
  print(paragraph(file.title) +
        paragraph(fmt::format("Trial {} of seed {}{}.", *trial + 1, method.seed,
                              test ? ", the first where " + test->text : "")));
  print(killdice::explain::story(scenario, replay.events));
  print("\n" + metrics_table(kind, replay.metrics));
  return ExitCode::done;
}

}  // namespace

Command explain_command() {
  return {.name = "explain",
          .summary = "Show me one such battle, die by die",
          .examples = {"killdice explain wall-game2 --trial 12",
                       "killdice explain town-game2 --where 'attacker_win==1 and last_stand==1'"},
          .positionals = {scenario_positional()},
          .options = {{"--trial", "I", "The trial to tell, from 1 (default 1)"},
                      {"--where", "TEST", "Tell the first trial that fits, such as 'killed>=4'"},
                      option::trials().with_help("The trials that --where searches (default 1M)"),
                      option::set(),
                      option::seed().with_help("The same seed gives the same trials (default 1)"),
                      format_option(),
                      engine_option(),
                      option::threads(),
                      option::quiet()},
          .run = explain_trial};
}

}  // namespace killdice::sim
