// The program and the library are asked the same questions, and must say the same.

#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <killdice/killdice.hpp>
#include <regex>
#include <sstream>

#include "support/catch.hpp"

namespace killdice {
namespace {

/// A command's folder and notes.
class ProgramRun {
 public:
  explicit ProgramRun(const std::string& arguments) {
    std::filesystem::create_directory(folder_);
    const std::string command = "cd '" + folder_.string() + "' && '" KILLDICE_PROGRAM "' " +
                                arguments + " --out . --format csv >/dev/null 2>notes";
    succeeded = std::system(command.c_str()) == 0;
  }
  ~ProgramRun() { std::filesystem::remove_all(folder_); }

  std::string file(const std::string& name) const {
    std::ostringstream text;
    text << std::ifstream(folder_ / name).rdbuf();
    return text.str();
  }

  bool succeeded;

 private:
  std::filesystem::path folder_ =
      std::filesystem::temp_directory_path() / ("killdice-same-" + std::to_string(getpid()));
};

/// Each front end gives advice in its own terms.
std::string in_options(const std::string& text) {
  const std::string set = std::regex_replace(text, std::regex("set\\(\\)"), "--set");
  return std::regex_replace(set, std::regex("options\\.|target\\.(?=tolerance)"), "--");
}

/// `ask` gets the options to call the library with. Returns the answer, which has `notes` notes.
template <class Ask>
Answer check_same(const std::string& arguments, std::size_t notes, Options options,
                  const Ask& ask) {
  CAPTURE(arguments);
  Answer answer;
  options.on_answer = [&](const Answer& given) { answer = given; };
  ask(options);
  const ProgramRun program(arguments);

  CHECK(answer.met == program.succeeded);
  CHECK(answer.notes.size() == notes);
  std::string noted;
  for (const std::string& note : answer.notes)
    noted += "killdice: note: " + in_options(note) + "\n";
  CHECK(noted == program.file("notes"));
  CHECK_FALSE(answer.sentence.empty());
  CHECK_THAT(program.file("manifest.json"),
             ContainsSubstring('"' + in_options(answer.sentence) + '"'));
  for (const ResultTable& table : answer.tables) CHECK(table.csv == program.file(table.name));
  return answer;
}

Scenario mortar() { return Scenario::built_in("mortar-medium"); }

TEST_CASE("a sweep has the same notes") {
  const Answer answer = check_same(
      "sweep mortar-medium --set heavy.rate=2 --vary light.rate=1,2 --vary medium.inner=1,3 "
      "--trials 5000 --precision 0.001",
      4, {.trials = 5000, .precision = 0.001}, [](const Options& options) {
        run({mortar().set("heavy.rate", 2), {"light.rate=1,2", "medium.inner=1,3"}, options},
            [](const Cell&) {});
      });
  CHECK(answer.short_of_precision);
}

TEST_CASE("a search that the engine partly refuses says so in both") {
  const Answer answer = check_same(
      "balance mortar-medium --set medium.outer=100 --tune target.men=4,200 --target killed=9 "
      "--engine exact",
      1, {.engine = "exact"}, [](const Options& options) {
        balance({mortar().set("medium.outer", 100), {"target.men=4,200"}, options}, {.value = 9});
      });
  CHECK(answer.refused_settings == 1);
  CHECK(answer.tables.size() == 2);
  CHECK_FALSE(answer.met);
}

TEST_CASE("sensitivity leaves a rule that was set alone in both") {
  Answer answer;
  const Options options{.trials = 64, .on_answer = [&](const Answer& given) { answer = given; }};
  const Sensitivity found = sensitivity({mortar().set("template.layout", "centred"), {}, options});
  CHECK(std::none_of(found.influences.begin(), found.influences.end(),
                     [](const Influence& one) { return one.parameter == "template.layout"; }));
  CHECK_THAT(answer.notes.at(0), ContainsSubstring("template.layout is fixed by set()"));
  check_same("sensitivity mortar-medium --set template.layout=centred --trials 64",
             answer.notes.size(), options, [](const Options& same) {
               sensitivity({mortar().set("template.layout", "centred"), {}, same});
             });
}

TEST_CASE("a comparison and a check that fall short of their precision say so in both") {
  const Options capped{.trials = 5000, .precision = 0.001};
  const std::string effort = " --trials 5000 --precision 0.001";
  CHECK(check_same("compare mortar-medium mortar-heavy" + effort, 1, capped,
                   [](const Options& options) {
                     compare(mortar(), Scenario::built_in("mortar-heavy"), options);
                   })
            .short_of_precision);
  CHECK(check_same("check mortar-medium --set target.men=2" + effort, 1, capped,
                   [](const Options& options) { check({mortar().set("target.men", 2)}, options); })
            .short_of_precision);
}

TEST_CASE("a rules file has the program's answers, and may include another") {
  const std::string folder = KILLDICE_EXAMPLES "/";
  const Scenario::ReadFile read = [](const std::string& name) -> std::optional<std::string> {
    std::ostringstream text;
    if (!(text << std::ifstream(name).rdbuf())) return std::nullopt;
    return text.str();
  };
  const Scenario veterans = Scenario::from_file(folder + "wall-veterans.kd", read);
  const Options options{.trials = 2000, .engine = "reference"};
  const Scenario firefight = Scenario::from_file(folder + "firefight.kd", read);
  CHECK(veterans.get("attacker.squads") == "3");
  check_same("balance '" + folder +
                 "firefight.kd' --tune rifles=2..6 --target margin=-2 "
                 "--tolerance 1 --trials 2000 --engine reference",
             0, options, [&](Options same) {
               same.metric = "margin";
               balance({firefight, {"rifles=2..6"}, same}, {.value = -2, .tolerance = 1});
             });
  run({firefight, {}, options}, [](const Cell& cell) {
    CHECK(cell.tally->distribution("margin").front().value < 0);
    CHECK_THROWS_AS(cell.tally->counts("margin"), Error);
  });
  CHECK_THROWS_WITH(Scenario::from_rules("include('lost.kd')\n", "a.kd"),
                    ContainsSubstring("a.kd:1:"));
  const Scenario faulty =
      Scenario::from_rules("def play():\n  return result(n=6 // (roll(d6) - 1))\n");
  CHECK_THROWS_AS(run({faulty}, [](const Cell&) {}), Error);
}

Scenario warbands() {
  std::ostringstream text;
  text << std::ifstream(KILLDICE_EXAMPLES "/warbands.kd").rdbuf();
  return Scenario::from_rules(text.str(), "warbands.kd");
}

TEST_CASE("several goals have the same answer in both") {
  const Scenario wall = Scenario::built_in("wall-game2");
  check_same(
      "balance wall-game2 --tune attacker.squads=1..6 --only 'attacker.squads != 2' --target "
      "attacker_win=50%..70% "
      "--target 'gap: attacker_killed - defender_killed=..3' --tolerance 0.5",
      0, {}, [&](const Options& options) {
        const std::vector<Finalist> found = balance(
            {wall, {"attacker.squads=1..6"}, options, {"attacker.squads != 2"}},
            {.tolerance = 0.5,
             .goals = {"attacker_win=50%..70%", "gap: attacker_killed - defender_killed=..3"}});
        REQUIRE(found.size() == 5);
        CHECK(found[0].settings[0].value == "3");
        CHECK(found[0].miss < 1);
        CHECK(found[0].goals.at(1).metric == "gap");
        CHECK(found[0].goals[1].verdict == Verdict::inside);
      });
}

TEST_CASE("matchups and prices are the same in both") {
  const std::string file = " '" KILLDICE_EXAMPLES "/warbands.kd' --trials 5000 ";
  check_same("matchups" + file + "--ours red=all --theirs blue=all", 0, {.trials = 5000},
             [](const Options& options) {
               const Matchups found = matchups(warbands(), {{"red=all"}, {"blue=all"}}, options);
               REQUIRE((found.ours.size() == 3 && found.pairs.at(2).size() == 3));
               CHECK(found.ours[2].settings[0].value == "bows");
               CHECK(found.ours[2].share == 1);
               CHECK(found.ours[0].dominated);
             });
  check_same(
      "price" + file + "--ours red,red_men --theirs blue,blue_men --base shields=4.125 --budget 60",
      0, {.trials = 5000}, [](const Options& options) {
        const Prices found =
            price(warbands(), {"red,red_men", "blue,blue_men", "shields", 4.125, 60}, options);
        CHECK(found.units.at(0).price->value == 4.125);
        CHECK(found.units.at(2).price->value > found.units[1].price->value);
        CHECK(found.pairs.size() == 6);
      });
  CHECK_THROWS_WITH(price(warbands(), {"red,red_men", "blue,blue_men", "shields", 4}),
                    ContainsSubstring("market.budget: "));
}

TEST_CASE("a run counts the caller's own metrics, over the trials that fit") {
  const Scenario wall = Scenario::from_toml(
      "extends = 'wall-game2'\n[metrics]\ngap = 'defender_killed - attacker_killed'");
  CHECK(wall.own_metrics() == std::vector<std::string>{"gap"});
  const Options options{.trials = 5000,
                        .more_metrics = {"abs(gap) <= 1"},
                        .given = "gap > 0 and attacker.squads > 2"};
  std::vector<Cell> cells;
  run({wall, {"attacker.squads=1..3"}, options, {"attacker.squads > 1"}},
      [&](const Cell& cell) { cells.push_back(cell); });
  REQUIRE(cells.size() == 2);
  CHECK_FALSE(cells[0].tally);
  CHECK_THAT(cells[0].reason, ContainsSubstring("no trial fits"));
  const Tally& tally = *cells[1].tally;
  CHECK(static_cast<double>(tally.trials()) / 5000 == cells[1].given->value);
  CHECK(tally.distribution("gap").front().value == 1);
  CHECK(tally.counts("abs(gap) <= 1")[1] == tally.counts("gap")[1]);
  const Options given_a_win{.trials = 5000, .given = "attacker_win"};
  CHECK(balance({wall, {"attacker.squads=1..3"}, given_a_win}, {}).front().estimate.value == 1);
}

TEST_CASE("progress is told round by round") {
  std::vector<Progress> told;
  const Options options{.trials = 20'000,
                        .on_progress = [&](const Progress& now) { told.push_back(now); }};
  balance({mortar(), {"mortar.rounds=1..3"}, options}, {.value = 3});
  CHECK(told.at(0).round == "round 1");
  CHECK(told.at(0).share == 0);
  CHECK(told.back().round == "finalists");
  CHECK(told.back().share == 1);
  CHECK(told.back().trials > 60'000);
}

TEST_CASE("a kind declares its parameters and metrics") {
  const std::vector<ParameterDeclaration> all = mortar().parameter_declarations();
  const auto error = std::find_if(all.begin(), all.end(), [](const ParameterDeclaration& one) {
    return one.name == "ranging.error";
  });
  REQUIRE(error != all.end());
  CHECK(error->type == "whole");
  CHECK(error->default_value == "15");
  CHECK((error->low == 0.0 && error->high == 100.0));
  CHECK(error->source == "assumed");
  CHECK(error->readings == std::vector<std::string>{"10", "15", "25"});
  CHECK(all.front().words == std::vector<std::string>{"light", "medium", "heavy"});
  const MetricDeclaration killed = mortar().metric_declarations().front();
  CHECK((killed.name == "killed" && !killed.yes_no && killed.least == 0 && killed.greatest == 200));
}

}  // namespace
}  // namespace killdice
