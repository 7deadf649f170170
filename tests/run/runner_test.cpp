#include "run/runner.hpp"

#include <atomic>
#include <cstdlib>
#include <stdexcept>

#include "games/kinds.hpp"
#include "support/catch.hpp"
#include "support/settings.hpp"

namespace killdice::runner {
namespace {

using model::Tally;

Task wall(std::uint64_t trials, const std::string& changes = "") {
  return {.settings = testing::settings_with(games::assault_kind(), changes), .trials = trials};
}

Tally tally_of(const Task& task, int threads = 1) {
  return std::get<Tally>(run_one({.threads = threads}, task));
}

const std::uint64_t kBlock = prepare({}, wall(1).settings.resolve(), {})->block_trials();

TEST_CASE("a quota limits the threads only when nobody has chosen their number") {
  if (std::getenv("OMP_NUM_THREADS") == nullptr) CHECK(runner::thread_count({.quota = 1}) == 1);
  CHECK(runner::thread_count({.threads = 3, .quota = 1}) == 3);
}

TEST_CASE("Cells are reported in order, with the counts that they have alone") {
  const int threads = GENERATE(1, 2, 7);
  const auto task = [](std::size_t cell) {
    // A large cell among small ones, and one that does not fit together.
    return wall(cell == 3 ? 5 * kBlock + 1 : 100 + cell,
                "defender.hmg=" + std::to_string(cell % 8));
  };
  std::vector<std::size_t> order;
  std::vector<CellResult> results;
  std::uint64_t progress = 0;
  const Listener listener = {.on_result =
                                 [&](std::size_t cell, CellResult result) {
                                   order.push_back(cell);
                                   results.push_back(std::move(result));
                                 },
                             .on_progress = [&](std::uint64_t trials) { progress += trials; }};
  REQUIRE(run_cells({.threads = threads}, 40, task, listener));

  REQUIRE(order.size() == 40);
  std::uint64_t trials = 0;
  for (std::size_t cell = 0; cell < order.size(); ++cell) {
    CHECK(order[cell] == cell);
    if (cell % 8 == 7) {
      CHECK_THAT(results[cell].skip_reason.text, ContainsSubstring("defender.hmg = 7"));
    } else {
      CHECK(results[cell].outcome == model::Outcome(tally_of(task(cell))));
      trials += task(cell).trials;
    }
  }
  CHECK(progress == trials);
}

TEST_CASE("The shares of a cell add up to it, even when some are empty") {
  const std::uint64_t parts = GENERATE(2, 3, 9);
  Task task = wall(4 * kBlock + 77);
  const Tally whole = tally_of(task);
  Tally sum;
  for (std::uint64_t part = 0; part < parts; ++part) {
    task.share = {part, parts};
    sum += tally_of(task, 2);
  }
  CHECK(sum == whole);
  CHECK(sum.trials == task.trials);
}

TEST_CASE("A rising goal gives the counts of its last value") {
  const std::uint64_t last = GENERATE(kBlock / 2, 2 * kBlock, 3 * kBlock + 5);
  Task task = wall(kBlock / 8);
  task.next_goal = [&](const Tally& tally) -> std::optional<std::uint64_t> {
    if (tally.trials == last) return std::nullopt;
    return std::min(last, 2 * tally.trials);
  };
  CHECK(tally_of(task, 3) == tally_of(wall(last)));
}

TEST_CASE("A stopped run leaves a checkpoint that goes on to the same counts") {
  Task endless = wall(kMostTrials);
  std::stop_source stop;
  std::optional<Checkpoint> saved;
  const Listener listener = {
      .on_result = [](std::size_t, const CellResult&) { throw std::logic_error("it finished"); },
      .on_checkpoint = [&](std::size_t, const Checkpoint& checkpoint) { saved = checkpoint; },
      .on_progress =
          [&](std::uint64_t trials) {
            if (trials > 0) stop.request_stop();
          }};
  CHECK_FALSE(run_cells(
      {.threads = 3}, 1, [&](std::size_t) { return endless; }, listener, stop.get_token()));

  REQUIRE(saved);
  CHECK(saved->goal == kMostTrials);
  CHECK(saved->next_block > 0);
  CHECK(saved->tally.trials == saved->next_block * kBlock);
  saved->goal = saved->tally.trials + kBlock + 9;
  Task resumed = wall(saved->goal);
  const Tally undisturbed = tally_of(resumed, 2);
  resumed.resume = saved;
  CHECK(tally_of(resumed, 2) == undisturbed);
}

TEST_CASE("A listener's exception ends the run, and few cells are open at once") {
  std::atomic<std::size_t> opened = 0;
  const auto source = [&](std::size_t) {
    ++opened;
    return wall(10);
  };
  const Listener listener = {[](std::size_t cell, const CellResult&) {
    if (cell == 5) throw std::runtime_error("the disk is full");
  }};
  CHECK_THROWS_WITH(run_cells({.threads = 4}, 1'000'000, source, listener), "the disk is full");
  CHECK(opened < 100);
}

}  // namespace
}  // namespace killdice::runner
