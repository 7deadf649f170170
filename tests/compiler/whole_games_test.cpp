// The vector engine on whole games, which it plays in batches.
#include <algorithm>

#include "compiler/oracles/batch_verdict.hpp"
#include "model/errors.hpp"
#include "run/runner.hpp"
#include "support/agreement.hpp"
#include "support/catch.hpp"
#include "support/rules_files.hpp"
#include "support/settings.hpp"
#include "vector/engine.hpp"

namespace killdice::testing {
namespace {

model::Settings whole_game(const std::string& name, const std::string& changes = "") {
  return settings_with(*rules_file("games/" + name + ".kd"), changes);
}

void check_against_interpreter(const model::Settings& settings, std::uint64_t in_batches,
                               std::uint64_t interpreted) {
  CHECK(disagreement(settings.kind().metrics, play_vector(settings, in_batches, test_seed()),
                     play_reference(settings, interpreted, test_seed())) == kNothingWrong);
}

/// Whether it is refused, or else played in the plain interpreter's short blocks.
bool is_left_to_interpreter(const model::Settings& settings) {
  try {
    return vector::prepare(settings.resolve(), {})->block_trials() <= 128;
  } catch (const model::Refusal& refusal) {
    CHECK_THAT(refusal.what(), ContainsSubstring("too little in common"));
    return true;
  }
}

TEST_CASE("each whole game has the interpreter's odds", "[games]") {
  const std::string name = GENERATE(from_range(kWholeGames));
  INFO(name);
  CHECK_FALSE(is_left_to_interpreter(whole_game(name)));
  check_against_interpreter(whole_game(name), 30'000 * test_scale(), 4'000 * test_scale());
}

TEST_CASE("so it has with armies so large that their choices are thinned", "[games]") {
  const auto [name, changes] = GENERATE(table<std::string, std::string>({
      {"armour", "walkers=30"},
      {"companies", "size=7"},
      {"gangs", "figures=40"},
      {"ships", "ships=30"},
  }));
  INFO(name);
  CHECK_FALSE(is_left_to_interpreter(whole_game(name, changes)));
  check_against_interpreter(whole_game(name, changes), 4'000 * test_scale(), 700 * test_scale());
}

TEST_CASE("no whole game is refused at 200 units a side", "[games]") {
  const auto [name, changes] = GENERATE(table<std::string, std::string>({
      {"armour", "walkers=200"},
      {"cards", "units=200"},
      {"companies", "size=45"},
      {"gangs", "figures=200"},
      {"hedgerow", "size=24"},
      {"platoon", "red_rifles=196 blue_rifles=196"},
      {"ships", "ships=200"},
  }));
  INFO(name);
  CHECK_FALSE(is_left_to_interpreter(whole_game(name, changes)));
}

TEST_CASE("a short run of a long game is interpreted, in blocks that threads share", "[games]") {
  const runner::Task task = {whole_game("hedgerow", "size=3"), {}, 200};
  const auto sampler = vector::prepare(task.settings.resolve(), {});
  CHECK(sampler->interprets(task.trials));
  CHECK(sampler->block_trials_for(task.trials, {}) < task.trials / 2);
  CHECK_FALSE(sampler->interprets(100'000));
  CHECK((runner::run_one({.threads = 1}, task) == runner::run_one({.threads = 3}, task)));
}

TEST_CASE("random whole games agree with the interpreter", "[random]") {
  constexpr int kGames = 160;
  const std::uint64_t first = test_seed() * 1'000'000;
  int agreed = 0;
  for (std::uint64_t seed = first; seed < first + kGames * test_scale(); ++seed) {
    const Verdict verdict = try_game(seed);
    INFO("build/tests/killdice_try_programs --games " << seed << "\n" << verdict.detail);
    CHECK(verdict.outcome != "wrong");
    agreed += verdict.outcome == "agreed" ? 1 : 0;
  }
  CHECK(agreed > kGames * test_scale() * 3 / 4);
}

TEST_CASE("a grid of which each trial touches little has batches that fit in memory", "[games]") {
  const model::Settings grid(*rules_from_text(R"(
def play():
    depth = [[0.0] * 70 for row in range(70)]
    for shell in range(20):
        depth[roll(d(70)) - 1][roll(d(70)) - 1] += 0.5
    return result(deepest=round(2 * max(max(row) for row in depth))))"));
  constexpr std::uint64_t kBytesOfTrial = sizeof(double) * 70 * 70;
  const std::uint64_t block = vector::prepare(grid.resolve(), {})->block_trials();
  REQUIRE(block * kBytesOfTrial < 400'000'000);
  check_against_interpreter(grid, block, 2'000);
}

TEST_CASE("rules that batches would play more slowly are left to the interpreter", "[games]") {
  const std::string body = GENERATE(as<std::string>(), R"(
    seen, x, y = {}, 0, 0
    for step in range(300):
        x += roll(d3) - 2
        y += roll(d3) - 2
        seen[(x, y)] = seen.get((x, y), 0) + 1
    return result(places=len(seen)))",
                                    R"(
    log = []
    while chance(99.5):
        log.append(record(a=roll(d6), b=[roll(d4) for n in range(roll(d3))]))
    log.sort(key=lambda entry: entry.a)
    return result(n=sum(len(entry.b) for entry in log[:5])))",
                                    R"(
    deck = list(range(2000))
    for cut in range(1500):
        deck.insert(roll(d1000), deck.pop(roll(d1000)))
    return result(n=deck[1]))",
                                    R"(
    rough = {(roll(d20), roll(d20)): True for n in range(60)}
    cost = {(roll(d20), roll(d20)): 0}
    queue = list(cost)
    while queue:
        q, r = queue.pop(0)
        for near in [(q + 1, r), (q - 1, r), (q, r + 1), (q, r - 1)]:
            if near not in cost and near not in rough and 0 < min(near) and max(near) <= 20:
                cost[near] = cost[(q, r)] + 1
                queue.append(near)
    return result(furthest=max(cost.values())))");
  INFO(body);
  const model::Settings settings(*rules_from_text("def play():" + body));
  CHECK(is_left_to_interpreter(settings));
}

TEST_CASE("a long block tells how far it has come, and changes no count by that", "[progress]") {
  constexpr std::uint64_t kTrials = 4'000;
  const model::Settings settings = whole_game("hedgerow", "size=3");
  const model::Scenario scenario = settings.resolve();
  model::Tally tally = scenario.empty_tally({});
  std::vector<std::uint64_t> done;
  vector::prepare(scenario, {})->play({.seed = 1}, kTrials, tally, [&](std::uint64_t trials) {
    done.push_back(trials);
  });
  REQUIRE(done.size() > 10);
  CHECK(std::is_sorted(done.begin(), done.end()));
  CHECK(done.front() < kTrials / 4);
  CHECK(done.back() > kTrials / 2);
  CHECK(done.back() < kTrials);
  CHECK((tally == play_vector(settings, kTrials)));
}

TEST_CASE("a run on one thread reports and stops in the middle of a block", "[progress]") {
  // Its one block would take many seconds.
  const model::Settings settings = whole_game("hedgerow", "size=12");
  runner::Task task = {settings, {}, vector::prepare(settings.resolve(), {})->block_trials()};
  std::stop_source stop;
  std::uint64_t reported = 0;
  runner::Listener listener = {[](std::size_t, const runner::CellResult&) { FAIL("it ended"); }};
  listener.on_progress = [&](std::uint64_t trials) {
    if ((reported += trials) > 0) stop.request_stop();
  };
  CHECK_FALSE(runner::run_cells(
      {.threads = 1}, 1, [&](std::size_t) { return task; }, listener, stop.get_token()));
  CHECK((reported > 0 && reported < task.trials));
}

}  // namespace
}  // namespace killdice::testing
