// What a scenario file says besides its values: description, settled, extends, metrics and best
// play.

#include <map>

#include "formats/scenario_file.hpp"
#include "helpers.hpp"
#include "support/catch.hpp"

namespace killdice::formats {
namespace {

using Files = std::map<std::string, std::string>;

ScenarioFile parse_first(const std::string& text, const Files& others = {}) {
  return parse_scenario(text, "games/a.toml", {}, [&](const std::string& name) {
    if (!others.contains(name)) throw model::InputError("there is no " + name);
    return others.at(name);
  });
}

const std::string kHouseRules = R"(kind = "assault"
title = "House rules"
description = "Ours"
settled = ["fire.targeting"]
attacker.squads = 5
defender.hmg = 2
[metrics]
close = "abs(margin) <= 1"
margin = "defender_killed - attacker_killed"
[vary]
defender.hmg = "0..2"
[[expect]]
metric = "close"
given = "margin > 0"
between = [0.1, 0.9]
max_over = { attacker.hmg = "0..6", fire.targeting = "all" }
min_over.defender.grenades = [0, 2]
)";

TEST_CASE(
    "a file starts from the kind, values, settled rules and metrics of the one that it extends") {
  const ScenarioFile file = parse_first(R"(extends = "club\\house.toml"
settled = ["melee.ties"]
defender.hmg = 3
[metrics]
margin = "defender_killed"
)",
                                        {{"games/club/house.toml", kHouseRules}});
  CHECK(file.settings.get("attacker.squads") == model::Value(5));
  CHECK(file.settings.get("defender.hmg") == model::Value(3));
  CHECK(file.settled.size() == 2);
  REQUIRE(file.metrics.size() == 2);
  CHECK(file.metrics[1].name == "close");
  CHECK(file.metrics[1].metrics.size() == 1);  // it reads the new margin
  CHECK((file.title.empty() && file.description.empty() && file.vary.empty() &&
         file.expectations.empty()));
  CHECK(parse_first("extends = 'Wall-Game1'").settings ==
        parse_scenario(find_built_in("wall-game1")->toml, "a").settings);
}

TEST_CASE("an extended file's rules are found from its own folder") {
  const Files files = {
      {"games/club/base.toml", "rules = 'duel.kd'\nmen = 4"},
      {"games/club/duel.kd", "men = param(2, 1, 9)\ndef play():\n  return result(left=men)"}};
  CHECK(parse_first("extends = 'club/base.toml'", files).settings.get("men") == model::Value(4));
}

TEST_CASE("all the keys are written so that they read back") {
  const ScenarioFile file = parse_first(kHouseRules);
  const ScenarioFile again = parse_first(write_scenario(file));
  CHECK(write_scenario(again) == write_scenario(file));
  CHECK(
      (again.description == "Ours" && again.settled == file.settled && again.metrics.size() == 2));
  const model::Expectation& expected = again.expectations.at(0);
  CHECK(model::given_in(expected.measure.expressions)->text == "margin > 0");
  CHECK(expected.max_over.at(0).steps() == 7);
  CHECK(testing::describe(expected.max_over.at(1)) == "spread | paired");
  CHECK(testing::describe(expected.min_over.at(0)) == "0 | 2");
}

TEST_CASE("a parameter with the name of one of the newer keys is still set by it") {
  const Files files = {
      {"games/r.kd",
       "settled = param(1, 0, 9)\nextends = param(1, 0, 9)\nmetrics_used = param(1, 0, 9)\n"
       "def play():\n  return result(sum=settled + extends + metrics_used)"}};
  const ScenarioFile file =
      parse_first("rules = 'r.kd'\nsettled = 2\nextends = 3\n[metrics]\nused = 4", files);
  CHECK(file.settings.values() == std::vector<model::Value>{2, 3, 4});
}

TEST_CASE("a mistake in these keys is told at its own line") {
  const Files files = {{"games/b.toml", "extends = 'c.toml'"},
                       {"games/c.toml", "\nextends = './a.toml'"},
                       {"games/bad.toml", "kind = 'town'\nturns = 3"}};
  const std::string wall = "kind = 'assault'\n";
  const std::vector<testing::Example> examples = {
      {"extends = 'b.toml'",
       "c.toml:2:1: games/a.toml extends games/b.toml extends games/c.toml extends games/./a.toml, "
       "which is a circle"},
      {"extends = 'a.toml'", "circle"},
      {"extends = 'lost.toml'", "a.toml:1:1: there is no games/lost.toml"},
      {"extends = 'bad.toml'", "games/bad.toml:2:1: "},
      {"extends = '/dev/stdin'", "is not a scenario"},
      {wall + "extends = 'town-game1'", "is for a town, and this file for an assault"},
      {wall + "settled = ['fire.targetting']",
       "a.toml:2:1: unknown parameter 'fire.targetting'; did you mean"},
      {wall + "descripton = 'x'", "did you mean 'description'?"},
      {wall + "[attacker]\ndescription = 'x'", "move it above"},
      {wall + "[metrics]\na = 'b + 1'\nb = 'atacker_killed'",
       "a.toml:4:1: unknown metric 'atacker_killed'"},
      {wall + "[metrics]\na = 'b + 1'\nb = 'a'", "circle"},
      {wall + "[metrics]\nattacker_win = 'attacker_killed'", "already a metric"},
      {wall + "[[expect]]\nbetween = [0, 1]\nmax_over = 3", "a.toml:4:1: max_over takes a table"},
      {wall + "[[expect]]\nbetween = [0, 1]\nset.defender.hmg = 1\nmin_over.defender.hmg = '0..2'",
       "given twice"},
      {wall + "[[expect]]\nbetween = [0, 1]\ngiven = 'attacker_killed'", "not a yes or a no"}};
  for (const testing::Example& example : examples) {
    CAPTURE(example.text);
    CHECK_THAT(testing::refusal([&] { parse_first(example.text, files); }),
               ContainsSubstring(example.outcome));
  }
}

}  // namespace
}  // namespace killdice::formats
