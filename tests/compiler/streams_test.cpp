// What a seed gives a rules file on the vector engine: the same everywhere, and in every release.
#include <fmt/core.h>

#include <cstdlib>
#include <fstream>

#include "compiler/oracles/verdict.hpp"
#include "model/digest.hpp"
#include "model/errors.hpp"
#include "run/players.hpp"
#include "run/runner.hpp"
#include "support/catch.hpp"
#include "support/data.hpp"
#include "support/random_games.hpp"
#include "support/rules_files.hpp"
#include "support/settings.hpp"
#include "vector/engine.hpp"

namespace killdice::testing {
namespace {

std::vector<std::pair<std::string, model::Settings>> signed_cases() {
  std::vector<std::pair<std::string, model::Settings>> all;
  for (const LanguageCase& known : language_cases()) {
    if (known.fault_line == 0) all.emplace_back(known.name, known.settings);
  }
  for (const std::string game : {"wall", "barrage", "town", "invasion", "firefight"}) {
    all.emplace_back(game, model::Settings(*rules_file("cases/" + game + ".kd")));
  }
  for (const std::string& game : kWholeGames)
    all.emplace_back(game, model::Settings(*rules_file("games/" + game + ".kd")));
  return all;
}

std::uint64_t vector_block(const model::Settings& settings) {
  return vector::prepare(settings.resolve(), {})->block_trials();
}

/// Most blocks stay under 100 rounds, and a few pass each of the next two guesses at the total.
constexpr const char* kOutgrowsGuesses = R"(
def play():
    total = 0
    debt = 0
    while chance(90):
        total += roll(d6) * 7
        debt -= pool(total % 60, d6).count(6)
    return result(total=total, debt=debt)
)";

TEST_CASE("a rules file's counts are the same on every instruction set", "[simd]") {
  constexpr std::uint64_t kOddTrials = 2'001;
  for (const auto& [name, settings] : signed_cases()) {
    const model::Tally counts = play_vector(settings, kOddTrials);
    for (const std::string& instruction_set : vector::instruction_sets()) {
      INFO(name << " on " << instruction_set);
      CHECK((play_vector(settings, kOddTrials, 1, instruction_set) == counts));
    }
  }
}

TEST_CASE("a block's counts do not depend on how wide earlier blocks made the lanes", "[guesses]") {
  constexpr std::uint64_t kFewTrials = 3;
  const auto sampler_of_new_file = [] {
    const model::Scenario scenario = model::Settings(*rules_from_text(kOutgrowsGuesses)).resolve();
    return std::pair(vector::prepare(scenario, {}), scenario.empty_tally({}));
  };
  const auto [widened, empty] = sampler_of_new_file();
  model::Tally long_run = empty;
  widened->play({}, widened->block_trials(), long_run);
  REQUIRE(long_run.histograms[0].highest() > 1000);
  for (std::uint64_t block = 0; block < 40; ++block) {
    model::Tally narrow = empty;
    model::Tally wide = empty;
    sampler_of_new_file().first->play({.block = block}, kFewTrials, narrow);
    widened->play({.block = block}, kFewTrials, wide);
    CHECK((narrow == wide));
  }
}

TEST_CASE("a rules file's counts are the same on any threads, and in shares", "[threads]") {
  constexpr std::uint64_t kShares = 3;
  const bool is_whole_game = GENERATE(false, true);
  const auto settings = [&] {
    return model::Settings(
        *(is_whole_game ? rules_file("games/gangs.kd") : rules_from_text(kOutgrowsGuesses)));
  };
  const std::uint64_t trials = 4 * vector_block(settings()) + 3;
  const auto play = [&](int threads, runner::Share share) {
    const runner::Task task = {.settings = settings(), .trials = trials, .share = share};
    return std::get<model::Tally>(runner::run_one({.threads = threads}, task));
  };
  const model::Tally counts = play(1, {});
  CHECK((play(7, {}) == counts));
  model::Tally added = play(1, {0, kShares});
  for (std::uint64_t part = 1; part < kShares; ++part) added += play(2, {part, kShares});
  CHECK((added == counts));
}

TEST_CASE("a test on a rules file is counted, and changes no other count", "[joint]") {
  const model::Settings settings(*rules_file("cases/invasion.kd"));
  const model::Kind& kind = settings.kind();
  const model::Expressions expressions = {
      expression_of(kind, kind.metrics[0].name + " == 1 and margin <= 2"),
      expression_of(kind, "margin < -8"), expression_of(kind, "margin > 2000000000")};
  model::Tally counts = play_vector(settings, 5'001, 1, "", expressions);
  const model::Histogram& margin = counts.histograms[1];
  CHECK(counts.histograms[2][1] == margin[1] + margin[2]);
  CHECK(counts.histograms[3][1] == margin[-9] + margin[-10]);
  CHECK(counts.histograms[4][0] == counts.trials);
  counts.histograms.resize(2);
  CHECK((counts == play_vector(settings, 5'001)));
}

TEST_CASE("a seed gives a rules file the counts that its stream is signed with", "[signature]") {
  constexpr std::uint64_t kSeed = 0x0123'4567'89ab'cdef;
  constexpr std::uint64_t kOddTrials = 37;
  constexpr std::uint64_t kRandomGames = 100;
  constexpr std::uint64_t kTrialsOfRandomGame = 2'100;
  const auto add_counts = [](const model::Tally& tally, model::Digest& counts) {
    for (const model::Histogram& histogram : tally.histograms) {
      for (const auto& [value, count] : histogram.bins()) counts.add(value).add(count);
    }
  };
  std::string now = fmt::format("stream {}\n", dice::kRulesFileStream);
  for (const auto& [name, settings] : signed_cases()) {
    // Into a second block, so that the size of a block is signed too.
    const model::Tally tally = play_vector(settings, vector_block(settings) + kOddTrials, kSeed);
    model::Digest counts;
    add_counts(tally, counts);
    now += fmt::format("{} {}\n", name, counts.text());
  }
  // Compilers and libraries differ in what they leave unspecified, and no count may rest on that.
  model::Digest of_random_games;
  for (std::uint64_t game = 0; game < kRandomGames; ++game) {
    const model::Settings settings(*rules_with_slips(random_game(game)));
    try {
      add_counts(play_vector(settings, kTrialsOfRandomGame, kSeed), of_random_games);
    } catch (const model::Refusal&) {
      of_random_games.add(game);
    }
  }
  now += fmt::format("random-games {}\n", of_random_games.text());
  // So is what the players learn, with a table and without, and what they then do.
  for (const char* game : {"kuhn", "three-grenades", "risk-defence", "pig"}) {
    model::Settings settings(*rules_from_text(read_data(fmt::format("decisions/{}.kd", game))));
    settings.play().practice = kTrialsOfRandomGame;
    const runner::Method method = {.seed = kSeed};
    const model::Scenario played = runner::with_players(method, settings.resolve());
    model::Digest counts;
    add_counts(std::get<model::Tally>(runner::run_one(method, {settings, {}, kTrialsOfRandomGame})),
               counts);
    now += fmt::format("learned {} {}\n", game,
                       counts.add(runner::policy_of(played).identity()).text());
  }
  const std::string name = "language/vector-signature.txt";
  if (std::getenv("KILLDICE_RENEW_SIGNATURE") != nullptr) std::ofstream(data_path(name)) << now;
  INFO(
      "If the change is meant, raise dice::kRulesFileStream and run\n"
      "  KILLDICE_RENEW_SIGNATURE=1 build/tests/test_compiler '[signature]'");
  CHECK(now == read_data(name));
}

}  // namespace
}  // namespace killdice::testing
