#include "compiler/oracles/batch_verdict.hpp"

#include <fmt/core.h>

#include <array>
#include <set>

#include "language/player.hpp"
#include "model/errors.hpp"
#include "support/agreement.hpp"
#include "support/random_games.hpp"
#include "support/rules_files.hpp"
#include "vector/batch/player/player.hpp"
#include "vector/targets.hpp"

namespace killdice::testing {
namespace {

constexpr int kScripts = 200;
constexpr int kInterpretedTrials = 600;
constexpr int kTrialsToFindLine = 200'000;
/// A fault that so many of the batches' trials should reach is missed once in e^20 runs, or less
/// often. Where the dice are real, its chance is only estimated.
constexpr double kSureOfScripted = 20;
constexpr double kSureOfReal = 150;

struct Trials {
  model::Tally tally;
  int faults = 0;
  std::set<int> fault_lines{};
  std::string fault{};
};

/// Two batches, so that the second meets what the first has left and learned.
Trials play_batches(const model::Scenario& scenario, std::uint64_t seed, std::size_t target) {
  namespace batch = vector::batch;
  constexpr std::array kLanes = {300, 1100, 3000};
  const int longest = kLanes[seed % kLanes.size()];
  const language::Setup& setup = setup_of(scenario);
  const auto& targets = vector::runnable_targets();
  const batch::Notes notes(*setup.rulebook, false);
  batch::RowPool pool(std::size_t{1} << 30);
  batch::Player player(setup, notes, batch::passes_for(targets[target % targets.size()]),
                       {.seed = seed}, pool, longest);
  Trials played = {scenario.empty_tally({})};
  try {
    for (const int lanes : {kLanes[0], longest}) {
      const std::vector<batch::Column> columns = player.play(lanes);
      played.tally.trials += lanes;
      for (std::size_t metric = 0; metric < columns.size(); ++metric) {
        for (int lane = 0; lane < lanes; ++lane)
          played.tally.add(metric, static_cast<int>(columns[metric].in_lane(lane)));
      }
    }
  } catch (const language::Mistake& mistake) {
    played.fault_lines = {mistake.at.line};
    played.fault = fmt::format("line {}: {}", mistake.at.line, mistake.message);
  }
  return played;
}

/// Throws 0 in the first trial, 1 in the second, and so on.
struct ScriptThrower final : language::Thrower {
  int roll(const language::Die& /*die*/) override { return next++; }
  language::ChanceSample chance(double /*percent*/) override {
    throw std::logic_error("a scripted game threw a second time");
  }
  int next = 0;
};

/// With real dice, it goes on until it has come to the batches' fault.
Trials interpret(const model::Scenario& scenario, bool is_scripted, const Trials& batches) {
  language::Player player(setup_of(scenario));
  const std::unique_ptr<language::Thrower> dice =
      is_scripted ? std::make_unique<ScriptThrower>() : language::random_thrower({});
  Trials played = {scenario.empty_tally({})};
  const auto goes_on = [&](int trial) {
    if (is_scripted) return trial < kScripts;
    if (batches.fault.empty()) return trial < kInterpretedTrials;
    return trial < kTrialsToFindLine && !played.fault_lines.contains(*batches.fault_lines.begin());
  };
  for (int trial = 0; goes_on(trial); ++trial) {
    try {
      played.tally.add_trial(player.play(*dice));
    } catch (const model::Fault& fault) {
      played.fault_lines.insert(player.fault_place().line);
      played.fault = fault.what();
      ++played.faults;
    }
  }
  return played;
}

/// Each result of a scripted game has its script's number in it.
std::string stray_value(const model::Tally& batches, const model::Tally& interpreted) {
  for (std::size_t metric = 0; metric < batches.histograms.size(); ++metric) {
    for (const auto& [value, trials] : batches.histograms[metric].bins()) {
      if (interpreted.histograms[metric][value] == 0)
        return fmt::format("only the batches have {} for result {}", value, metric + 1);
    }
  }
  return kNothingWrong;
}

GameOptions options_for(std::uint64_t seed) {
  return {.scripted = seed % 8 != 7, .risky = seed % 5 == 0};
}

}  // namespace

Verdict judge_batches(const model::Settings& settings, std::uint64_t seed, bool is_scripted) {
  const model::Scenario scenario = settings.resolve();
  const Trials batches = play_batches(scenario, seed, 0);
  const Trials interpreted = interpret(scenario, is_scripted, batches);
  if (!batches.fault.empty()) {
    if (interpreted.fault_lines.contains(*batches.fault_lines.begin()))
      return {"agreed on a fault"};
    return {"wrong", "only the batches have " + batches.fault};
  }
  if (interpreted.faults > 0) {
    const double due = 1.0 * interpreted.faults * static_cast<double>(batches.tally.trials) /
                       (is_scripted ? kScripts : kInterpretedTrials);
    if (due > (is_scripted ? kSureOfScripted : kSureOfReal))
      return {"wrong", "the batches missed " + interpreted.fault};
    return {"agreed on a fault"};
  }
  if (seed % 4 == 0 && play_batches(scenario, seed, 1 + seed / 4 % 2).tally != batches.tally)
    return {"wrong", "other instructions give the batches other counts"};
  const std::string finding =
      is_scripted ? stray_value(batches.tally, interpreted.tally)
                  : disagreement(settings.kind().metrics, batches.tally, interpreted.tally);
  return finding.empty() ? Verdict{"agreed"} : Verdict{"wrong", "in batches: " + finding};
}

std::string game_for(std::uint64_t seed) { return random_game(seed, options_for(seed)); }

Verdict try_game(std::uint64_t seed) {
  return verdict_on(game_for(seed), [&](const model::Settings& settings) {
    return judge_batches(settings, seed, options_for(seed).scripted);
  });
}

}  // namespace killdice::testing
