#include <fmt/core.h>

#include <array>
#include <cmath>
#include <cstdio>
#include <killdice/killdice.hpp>
#include <numeric>
#include <sstream>

#include "support/catch.hpp"

namespace killdice {
namespace {

using Row = std::vector<std::string>;

/// What the program prints as CSV, without the heading. No field that is read here has a comma.
std::vector<Row> program(const std::string& arguments) {
  const std::string command = "'" KILLDICE_PROGRAM "' " + arguments + " --format csv --quiet";
  std::FILE* pipe = popen(command.c_str(), "r");
  REQUIRE(pipe != nullptr);
  std::string text;
  for (int letter = 0; (letter = std::fgetc(pipe)) != EOF;) text += static_cast<char>(letter);
  pclose(pipe);

  std::vector<Row> rows;
  std::istringstream lines(text.substr(text.find('\n') + 1));
  for (std::string line; std::getline(lines, line);) {
    std::istringstream fields(line);
    Row& row = rows.emplace_back();
    for (std::string field; std::getline(fields, field, ',');) row.push_back(field);
  }
  REQUIRE_FALSE(rows.empty());
  return rows;
}

std::vector<Cell> cells_of(const Job& job) {
  std::vector<Cell> cells;
  run(job, [&](const Cell& cell) { cells.push_back(cell); });
  return cells;
}

template <class Work>
Error error_of(const Work& work) {
  try {
    work();
  } catch (const Error& error) {
    return error;
  }
  throw std::logic_error("nothing was thrown");
}

template <class Work>
void check_refuses(const std::string& words, const Work& work) {
  const Error error = error_of(work);
  INFO(error.what());
  CHECK(error.cause() == Error::Cause::bad_input);
  CHECK(std::string(error.what()).find(words) != std::string::npos);
}

Scenario wall() { return Scenario::built_in("wall-game2"); }

TEST_CASE("a scenario is a value that reads back from its own file") {
  Scenario changed = wall();
  const Scenario before = changed;
  changed.set("defender.hmg", 2).set("fire.targeting", "paired").set("grenades.opening_fire", true);
  CHECK(before.get("fire.targeting") == "spread");
  CHECK(changed.get("defender.hmg") == "2");
  CHECK(changed.get("grenades.opening_fire") == "true");

  const Scenario again = Scenario::from_toml(changed.to_toml());
  CHECK(again.kind() == "assault");
  CHECK(again.metrics().front() == "attacker_win");
  for (const std::string& name : again.parameters()) CHECK(again.get(name) == changed.get(name));

  check_refuses("defender.hmg", [&] { changed.set("defender.hmg", 2.5); });
  CHECK(changed.get("defender.hmg") == "2");
}

TEST_CASE("a sweep has the program's counts, for every kind and engine") {
  const std::array<std::array<std::string, 3>, 5> cases = {{
      {"wall-game2", "attacker.squads=1..3", "vector"},
      {"wall-game2", "attacker.squads=1..3", "reference"},
      {"wall-game2", "attacker.squads=1..2", "exact"},
      {"town-game2", "attacker.squads=8..9", "vector"},
      {"mortar-medium", "mortar.calibre=light,heavy", "vector"},
  }};
  for (const auto& [name, vary, engine] : cases) {
    const Scenario scenario = Scenario::built_in(name);
    const auto cells = cells_of({scenario, {vary}, {.trials = 5000, .seed = 7, .engine = engine}});
    const auto rows = program(
        fmt::format("sweep {} --vary {} --engine {} --trials 5000 --seed 7", name, vary, engine));
    REQUIRE(cells.size() == rows.size());
    for (std::size_t i = 0; i < rows.size(); ++i) {
      CHECK(std::to_string(cells[i].number) == rows[i][0]);
      CHECK(cells[i].settings.at(0).value == rows[i][1]);
      CHECK(cells[i].tally.value().trials() == (engine == "exact" ? 0 : 5000));
      std::size_t column = 4;
      for (const std::string& metric : scenario.metrics()) {
        CHECK(cells[i].tally->mean(metric).value == std::stod(rows[i].at(column++)));
      }
    }
  }
}

TEST_CASE("a tally gives counts, probabilities and the job's test") {
  const std::string test = "attacker_killed>=4";
  const Tally tally = *cells_of({wall(), {}, {.metric = test, .trials = 1000}}).at(0).tally;
  const std::vector<std::uint64_t> killed = tally.counts("attacker_killed");
  CHECK(std::accumulate(killed.begin(), killed.end(), std::uint64_t{0}) == 1000);
  CHECK(std::accumulate(killed.begin() + 4, killed.end(), std::uint64_t{0}) ==
        tally.counts(test).at(1));
  CHECK(tally.probabilities("attacker_killed").at(3) == static_cast<double>(killed[3]) / 1000);
  CHECK(tally.mean(test).interval.value().low < tally.mean(test).value);
  check_refuses("attacker_win", [&] { tally.mean("atacker_win"); });
  check_refuses("not counted", [&] { tally.mean("attacker_killed>=5"); });

  const Tally odds = *cells_of({wall(), {}, {.engine = "exact"}}).at(0).tally;
  CHECK(odds.counts("attacker_win").empty());
  CHECK(odds.probabilities("attacker_win").at(1) == odds.mean("attacker_win").value);
}

TEST_CASE("a precision stops where the program stops, or says that it fell short") {
  const Cell cell = cells_of({wall(), {}, {.precision = 0.005}}).at(0);
  CHECK(std::to_string(cell.tally->trials()) == program("run wall-game2 --precision 0.005")[0][2]);
  CHECK_FALSE(cell.short_of_precision);
  CHECK(cells_of({wall(), {}, {.trials = 100, .precision = 0.005}}).at(0).short_of_precision);
}

TEST_CASE("values that do not fit together are skipped in a sweep, and refused alone") {
  const auto cells = cells_of({wall(), {"defender.hmg=6..7"}, {.trials = 10}});
  CHECK(cells.at(0).tally);
  CHECK_FALSE(cells.at(1).tally);
  check_refuses(cells[1].reason, [] { cells_of({wall().set("defender.hmg", 7)}); });
}

TEST_CASE("all bad input is one type of error") {
  check_refuses("wall-game2", [] { Scenario::built_in("wall-gam2"); });
  check_refuses("mine.toml:2:1", [] { Scenario::from_toml("kind='town'\nx=1", "mine.toml"); });
  check_refuses("defender.hmg", [] { wall().get("defender.hgm"); });
  check_refuses("attacker.squads", [] { cells_of({wall(), {"attacker.squads=0..900"}}); });
  check_refuses("trials", [] { cells_of({wall(), {}, {.trials = 0}}); });
  check_refuses("precision", [] { cells_of({wall(), {}, {.precision = NAN}}); });
  check_refuses("engine", [] { cells_of({wall(), {}, {.engine = "steam"}}); });
  check_refuses("threads", [] { cells_of({wall(), {}, {.threads = -1}}); });
  check_refuses("sink", [] { run({wall()}, {}); });
  check_refuses("nothing to tune", [] { balance({wall()}, {}); });
  check_refuses("not a number that is varied", [] {
    sensitivity({wall(), {"defender.hmg=0..1"}}, "squad.men");
  });
  check_refuses("town", [] { compare(wall(), Scenario::built_in("town-game2")); });
  check_refuses("nothing to check", [] { check({Scenario::from_toml("kind='town'")}); });
  check_refuses("nothing to check", [] { check({}); });
  check_refuses("own metric", [] { check({wall()}, {.metric = "attacker_win"}); });
}

TEST_CASE("a stop request or a sink's exception ends the work") {
  const Job job{wall(), {"attacker.squads=1..12", "defender.hmg=0..6", "defender.grenades=0..3"}};
  std::stop_source source;
  std::size_t heard = 0;
  const auto stop_at_once = [&](const Cell&) {
    ++heard;
    source.request_stop();
  };
  const std::stop_token stop = source.get_token();
  CHECK(error_of([&] { run(job, stop_at_once, stop); }).cause() == Error::Cause::stopped);
  CHECK(heard > 0);
  CHECK(error_of([&] { balance(job, {}, stop); }).cause() == Error::Cause::stopped);
  CHECK(error_of([&] { sensitivity(job, {}, stop); }).cause() == Error::Cause::stopped);
  CHECK(error_of([&] { compare(wall(), wall(), {}, stop); }).cause() == Error::Cause::stopped);
  CHECK(error_of([&] { check({wall()}, {}, stop); }).cause() == Error::Cause::stopped);

  CHECK_THROWS_AS(run(job, [](const Cell&) { throw std::range_error("mine"); }), std::range_error);
}

TEST_CASE("balance has the program's finalists") {
  const auto found = balance({wall(), {"defender.hmg=0..5"}},
                             {.value = 0.45, .top = 3, .max_over = {"support.squads=0..1"}});
  const auto rows = program(
      "balance wall-game2 --tune defender.hmg=0..5 --target attacker_win=0.45 --top 3 "
      "--max-over support.squads=0..1");
  REQUIRE(found.size() == 3);
  for (std::size_t i = 0; i < found.size(); ++i) {
    CHECK(found[i].settings.at(0).value == rows.at(i)[1]);
    CHECK(found[i].settings.at(1).value == rows[i][2]);
    CHECK(found[i].estimate.value == std::stod(rows[i][3]));
    CHECK(found[i].estimate.interval.value().high == std::stod(rows[i][5]));
    CHECK((found[i].verdict == Verdict::outside) == (rows[i][7] == "no"));
  }
}

TEST_CASE("sensitivity has the program's indices, and worth in the unit asked for") {
  const Sensitivity found =
      sensitivity({wall(), {"defender.hmg=0..2", "attacker.squads=2..4"}, {.trials = 20000}},
                  "attacker.squads");
  const auto rows = program(
      "sensitivity wall-game2 --vary defender.hmg=0..2 --vary attacker.squads=2..4 --trials 20000");
  CHECK(found.unit == "attacker.squads");
  REQUIRE(found.influences.size() == 2);
  for (std::size_t i = 0; i < 2; ++i) {
    CHECK(found.influences[i].parameter == rows.at(i)[0]);
    CHECK(found.influences[i].first_order.value == std::stod(rows[i][1]));
    CHECK(found.influences[i].total.value == std::stod(rows[i][4]));
  }
  const std::vector<Effect>& hmgs = found.influences[1].effects;
  CHECK(hmgs.at(2).value == "2");
  CHECK(hmgs[0].mean.value().value > hmgs[2].mean.value().value);
  CHECK(hmgs[0].worth.value().value < 0);
  CHECK_FALSE(hmgs[2].worth);
}

TEST_CASE("compare has the program's differences") {
  const auto found = compare(wall(), wall().set("defender.hmg", 0), {.trials = 20000});
  const auto rows = program("compare wall-game2 wall-game2 --set-b defender.hmg=0 --trials 20000");
  REQUIRE(found.size() == rows.size());
  for (std::size_t i = 0; i < rows.size(); ++i) {
    CHECK(found[i].metric == rows[i][0]);
    CHECK(found[i].a == std::stod(rows[i][1]));
    CHECK(found[i].change.value == std::stod(rows[i][3]));
    CHECK(found[i].differs == (rows[i][6] == "yes"));
  }
}

TEST_CASE("check has the program's verdicts") {
  const auto found = check({wall()}, {.trials = 50000});
  const auto rows = program("check wall-game2 --trials 50000");
  REQUIRE(found.size() == rows.size());
  for (std::size_t i = 0; i < rows.size(); ++i) {
    CHECK(found[i].scenario == rows[i][0]);
    CHECK(found[i].name == rows[i][1]);
    CHECK(found[i].estimate.value == std::stod(rows[i][3]));
    CHECK(found[i].verdict == Verdict::inside);
  }
  CHECK(check({wall().set("attacker.squads", 1)}).at(0).verdict == Verdict::outside);
}

}  // namespace
}  // namespace killdice
