#include <algorithm>
#include <bit>
#include <fstream>
#include <nlohmann/json.hpp>
#include <set>
#include <sstream>

#include "games/kinds.hpp"
#include "reference/engine.hpp"
#include "run/runner.hpp"
#include "service/commands/catalogue/examples.hpp"
#include "service/saved/read_results.hpp"
#include "service/saved/streams.hpp"
#include "sim/store/manifest.hpp"
#include "support/catch.hpp"
#include "support/data.hpp"
#include "vector/engine.hpp"

namespace killdice::service {
namespace {

std::string stored_path(const std::string& folder, const std::string& file) {
  return testing::data_path("format-1/" + folder + "/" + file);
}

std::string stored_manifest(const std::string& folder) {
  return sim::read_start(stored_path(folder, sim::kManifestName), sim::kMostManifestBytes);
}

Results stored_results(const std::string& folder) {
  return read_results(stored_manifest(folder), [folder](const std::string& file) {
    return std::make_unique<std::ifstream>(stored_path(folder, file));
  });
}

std::unique_ptr<Rows> first_row(const Results& results, const std::string& file) {
  std::unique_ptr<Rows> rows = results.table(file);
  REQUIRE(rows->next());
  return rows;
}

TEST_CASE("The tables of 1.0.0 have the columns that 1.1.0 wrote", "[saved]") {
  const std::string command = GENERATE("sensitivity", "compare", "check");
  const Results old = stored_results("kinds/" + command);
  const Results later = stored_results("analyses/" + command);
  REQUIRE(old.files == later.files);
  for (const std::string& file : old.files)
    CHECK(old.table(file)->columns() == later.table(file)->columns());
}

TEST_CASE("The one target of 1.0.0 is a goal", "[saved]") {
  const Results old = stored_results("kinds/balance");
  CHECK(old.fact("target") == "0.6");
  CHECK(first_row(old, "balance.csv")->number("miss") == Approx((0.6 - 0.5881) / 0.02));
  const std::unique_ptr<Rows> goal = first_row(old, "goals.csv");
  CHECK(goal->columns() == stored_results("analyses/balance").table("goals.csv")->columns());
  CHECK(goal->text("metric") == "attacker_win");
  CHECK(goal->number("estimate") == 0.5881);
  CHECK(goal->number("low") == Approx(0.58));
  CHECK(goal->number("high") == Approx(0.62));
  CHECK(goal->text("within") == "unsure");
}

TEST_CASE("A margin that 1.0.0 did not keep errs on the wide side, or is empty", "[saved]") {
  const Results compared = stored_results("kinds/compare");
  const std::unique_ptr<Rows> win = first_row(compared, "compare.csv");
  CHECK(win->number("a_high") == 1);
  CHECK(win->number("b_low") == Approx(0.5892 - 0.014555).epsilon(1e-5));
  CHECK(win->count("b_trials") == 10'000U);

  const Results study = stored_results("kinds/sensitivity");
  CHECK_FALSE(first_row(study, "readings.csv")->figure("margin"));
  CHECK(first_row(study, "sensitivity.csv")->number("swing_high") ==
        Approx(2.415649 + 2 * 0.023205).epsilon(1e-5));
  CHECK(first_row(study, "worth.csv")->number("change_low") ==
        Approx(-2.415649 - 0.023205 - 0.011285).epsilon(1e-5));
}

TEST_CASE("What 1.1.0 did not judge is empty, and its prices are worths", "[saved]") {
  const Results game = stored_results("rules-files/matchups");
  CHECK(first_row(game, "mix.csv")->text("take_it").empty());
  CHECK_FALSE(game.table("matchups.csv")->has("score"));
  const Results priced = stored_results("rules-files/price");
  CHECK_FALSE(first_row(priced, "matchups.csv")->figure("score"));
  CHECK(first_row(priced, "prices.csv")->number("worth") == 10);
}

TEST_CASE("Scenery that was not saved is that of the first cell that ran", "[saved]") {
  model::Settings town(games::town_kind());
  const std::string usual = town.kind().scenery(town.resolve());
  CHECK(stored_results("kinds/town").scenery == usual);
  const Results swept = read_results(stored_manifest("kinds/town"), [](const std::string&) {
    return std::make_unique<std::istringstream>("defender.walls,status\n3,skipped\n2,ok\n");
  });
  town.set("defender.walls", 2);
  CHECK(swept.scenery == town.kind().scenery(town.resolve()));
  CHECK(swept.scenery != usual);
}

TEST_CASE("A stored command line loses its absolute paths", "[saved]") {
  nlohmann::json manifest = nlohmann::json::parse(stored_manifest("finished"));
  manifest["command_line"] =
      R"(killdice run '/home/o'\''neil/my game.kd' a/b.kd --metric 'a /2' --out /tmp/x/ /dev/null)";
  CHECK(parse_manifest(manifest.dump()).value().command_line ==
        "killdice run 'my game.kd' a/b.kd --metric 'a /2' --out x/ /dev/null");
}

runner::Task stored_wall(std::uint64_t trials) {
  return {.settings = model::Settings(games::assault_kind()), .trials = trials};
}

TEST_CASE("Today's blocks are of the sizes that a sure share allows for", "[saved]") {
  const auto is_allowed = [](std::uint64_t block, std::uint64_t most) {
    return std::has_single_bit(block) && block <= most;
  };
  std::vector<model::Settings> games;
  for (const model::Kind* kind : games::all_kinds()) {
    games.emplace_back(*kind);
    games.emplace_back(*example_kind(kind->example));
  }
  for (const model::Settings& game : games) {
    CHECK(
        is_allowed(vector::prepare(game.resolve(), {})->block_trials(), kLargestBlockOfAnyStream));
    CHECK(is_allowed(reference::prepare(game.resolve(), {})->block_trials(), 4096));
  }
}

TEST_CASE("A sure share is within the share at any size of block, and has its own dice",
          "[saved]") {
  const std::uint64_t trials = GENERATE(1, 1000, 70'000, 700'001, 1'000'000'000'000);
  const std::uint64_t parts = GENERATE(2, 3, 16);
  std::set<std::uint32_t> stages = {0, rest_of_cell(stored_wall(trials), parts, 0).stage};
  for (std::uint64_t part = 0; part < parts; ++part) {
    runner::Task share = stored_wall(trials);
    share.share = {part, parts};
    const runner::Task sure = sure_share({}, share, 1);
    stages.insert(sure.stage);
    CHECK(sure.trials + (2 << 17) > trials / parts);
    for (const std::uint64_t size : {1, 128, 4096, 1 << 17}) {
      const std::uint64_t blocks = (trials + size - 1) / size;
      const std::uint64_t end = std::min(trials, blocks * (part + 1) / parts * size);
      CHECK(sure.trials <= end - blocks * part / parts * size);
    }
  }
  CHECK(stages.size() == parts + 2);
}

TEST_CASE("A cell goes on from blocks of another size, at the next address", "[saved]") {
  const auto sampler = runner::prepare({}, stored_wall(1).settings.resolve(), {});
  const std::uint64_t size = sampler->block_trials();
  const std::uint64_t former = GENERATE_COPY(100U, 2 * size);
  runner::Task task = stored_wall(3 * former + size + 7);
  model::Tally expected =
      std::get<model::Tally>(runner::run_one({.seed = 9}, stored_wall(3 * former)));
  task.resume = {task.trials, 3, expected};
  sampler->play({.block = 3}, size, expected);
  sampler->play({.block = 4}, 7, expected);
  CHECK(std::get<model::Tally>(runner::run_one({}, task)) == expected);
}

}  // namespace
}  // namespace killdice::service
