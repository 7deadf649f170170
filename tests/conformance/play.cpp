#include "conformance/play.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "conformance/invariants.hpp"
#include "games/kinds.hpp"
#include "support/catch.hpp"
#include "support/expected.hpp"
#include "support/settings.hpp"

namespace killdice::testing {
namespace {

/// The built-in scenario that has a kind's defaults, which an expected case is named after.
std::string built_in_for(const model::Kind& kind) {
  for (const ExpectedCase& known : expected_cases()) {
    if (known.settings == model::Settings(kind)) return known.name;
  }
  return kind.name;
}

/// A reference block is sized for a town that lasts its every turn, and few do.
double share_of_turns_fought(const model::Settings& settings) {
  if (settings.kind() != games::town_kind()) return 1;
  const model::Tally pilot = pilot_tally(settings);
  return std::max(1.0, mean(pilot.histograms[games::town_metric::turns])) /
         whole(settings, "town.turns");
}

}  // namespace

std::string Play::command() const {
  const model::Kind& kind = task.settings.kind();
  std::string text = "killdice run " + built_in_for(kind);
  for (const model::Parameter& parameter : kind.parameters) {
    const model::Value& value = task.settings.get(parameter.name);
    if (value == parameter.default_value) continue;
    const std::string change = parameter.name + "=" + model::to_text(value);
    text += " --set " + (change.ends_with(']') ? "'" + change + "'" : change);
  }
  if (!task.expressions.empty())
    text += fmt::format(" --metric '{}'", task.expressions.front().text);
  text += fmt::format(" --engine {}", runner::name_of(method.engine));
  if (method.engine == runner::Engine::exact) return text;
  if (!method.instruction_set.empty()) text += " --simd " + method.instruction_set;
  return text + fmt::format(" --seed {} --trials {} --threads {}", method.seed, task.trials,
                            method.threads);
}

Play play_on(runner::Engine engine, const model::Settings& settings, std::uint64_t trials,
             const model::Expressions& expressions) {
  return {{.settings = settings, .expressions = expressions, .trials = trials},
          {.engine = engine, .seed = test_seed() + static_cast<int>(engine), .threads = 1}};
}

model::Tally pilot_tally(const model::Settings& settings) {
  constexpr std::uint64_t kPilotTrials = 16;
  Play pilot = play_on(runner::Engine::reference, settings, kPilotTrials);
  pilot.task.stage = 1;
  return pilot.tally();
}

std::uint64_t affordable_trials(const model::Settings& settings) {
  constexpr double kBlocks = 2;
  constexpr double kMostTrials = 16'000;
  const auto sampler =
      runner::prepare({.engine = runner::Engine::reference}, settings.resolve(), {});
  const double trials =
      kBlocks * static_cast<double>(sampler->block_trials()) / share_of_turns_fought(settings);
  return static_cast<std::uint64_t>(std::min(trials, kMostTrials));
}

model::Tally checked_tally(const Play& play) {
  INFO(play.command());
  model::Tally tally = play.tally();
  CHECK(tally.trials == play.task.trials);
  CHECK(broken_invariants(play.task.settings.resolve(), play.task.expressions, tally) ==
        kNothingWrong);
  return tally;
}

void check_against(const Play& play, const model::Outcome& answer, const std::string& source) {
  const model::Tally tally = checked_tally(play);
  INFO(play.command() << "\nagainst " << source);
  CHECK(disagreement(play.task.settings.kind().metrics_with(play.task.expressions), tally,
                     answer) == kNothingWrong);
}

void for_each_kind(const std::function<void(const model::Kind&)>& check) {
  for (const model::Kind* kind : games::all_kinds()) {
    DYNAMIC_SECTION(kind->name) { check(*kind); }
  }
}

}  // namespace killdice::testing
