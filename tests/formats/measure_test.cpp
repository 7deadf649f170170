#include "formats/measure.hpp"

#include "formats/values.hpp"
#include "games/kinds.hpp"
#include "helpers.hpp"
#include "language/expression/evaluator.hpp"
#include "support/catch.hpp"

namespace killdice::formats {
namespace {

using testing::Example;
using testing::refusal;

/// In a town that was won on this turn, with seven attackers and two defenders killed.
int value_on_turn(const model::Expression& expression, int turn = 3) {
  const model::Settings town(games::town_kind());
  std::vector<int> trial(town.kind().metrics.size());
  trial[games::town_metric::attacker_win] = 1;
  trial[games::town_metric::turns] = turn;
  trial[games::town_metric::attacker_killed] = 7;
  trial[games::town_metric::defender_killed] = 2;
  return language::ExpressionEvaluator(town.values()).value_of(expression, trial);
}

model::Expression town_expression(const std::string& text) {
  return parse_measure(games::town_kind(), text).expressions.at(0);
}

TEST_CASE("a test holds when all its comparisons do") {
  const std::string text = "Attacker-Win = yes AND turns≥2 and turns <> 4 and last stand<1";
  CHECK(town_expression(text).name == text);
  for (int turns = 0; turns < 6; ++turns) {
    CHECK(value_on_turn(town_expression(text), turns) == (turns >= 2 && turns != 4 ? 1 : 0));
  }
  CHECK(parse_measure(games::town_kind(), " Turns").metric == games::town_metric::turns);
  CHECK(value_on_turn(town_expression("turns < 5000000000")) == 1);
}

TEST_CASE("an expression may be written as in a spreadsheet") {
  const std::vector<std::pair<std::string, int>> cases = {
      {"attacker_killed > defender_killed OR last_stand", 1},
      {"Defender_Killed − Attacker_Killed", -5},
      {"MAX(turns, 5) × 2", 10},
      {"turns = 3 or turns ≥ 9", 1},
      {"NOT attacker_win = no", 1},
      {"1 < turns <= 3", 1},
      {"turns > 2.5", 1},
      {"turns in [1, 3, 5]", 1},
      {"round(100 * defender_killed / attacker_killed)", 29},
      {"turns + attacker.squads", 13},
      {"turns if fire.targeting == 'spread' else 0", 3},
      {"turns if fire.targeting != spread else 0", 0},
      {"(-turns)", -3},
      {"\"turns * 2\"", 6},
      {"late: -turns", -3},
      {"Close finish: Attacker-Killed ≥ 3 AND attacker_win = yes", 1}};
  for (const auto& [text, value] : cases) {
    CAPTURE(text);
    CHECK(value_on_turn(town_expression(text)) == value);
  }
  CHECK(town_expression(" gap : turns - 1").name == "gap");
  CHECK_FALSE(town_expression("turns or 1").yes_no);
  CHECK(town_expression("last_stand if turns else attacker_win").yes_no);
}

TEST_CASE("a hyphen before a name is a minus") {
  CHECK(value_on_turn(town_expression("-turns")) == -3);
  CHECK(value_on_turn(town_expression("-turns > 2")) == 0);
  CHECK(value_on_turn(parse_test(games::town_kind(), "turns > 2 and - turns < 0")) == 1);
  CHECK(value_on_turn(parse_given(games::town_kind(), "-turns > 2")) == 0);
}

TEST_CASE("only text that once lost its minus makes another job than it did") {
  CHECK(town_expression("-turns > 2").identity != "-turns > 2");
  for (const std::string text : {"turns > -2", "late: -turns", "(-turns) > 2", "last-stand = 1"}) {
    CHECK(town_expression(text).identity == text);
  }
}

TEST_CASE("an expression that cannot be read is refused with its place and its fix") {
  const std::vector<Example> examples = {
      {"atacker_win", "did you mean 'attacker_win'?"},
      {"Atacker-Win", "did you mean 'attacker_win'?"},
      {"turns > 1 or atacker.squads > 2",
       "column 14: unknown metric 'atacker.squads'; did you mean 'attacker.squads'?"},
      {"Turns fought ≥ 1 and Atacker wins",
       "'Turns fought ≥ 1 and Atacker wins', column 22: unknown metric 'Atacker wins'; did you"},
      {"turns in [1-3]", "1 <= x <= 3"},
      {"a: b: turns", "a colon cannot stand here"},
      {"turns>1 and", "column 12"},
      {"turns>1 turns<5", "'and'"},
      {"turns=>1", "write >="},
      {"turns > 1,5", "decimals with a point"},
      {"attacker_killed / turns", "write round(attacker_killed / turns)"},
      {"turns + roll(d6)", "throws no dice"},
      {"turns + d6", "throws no dice"},
      {"turns + sheet.boxes", "is a list"},
      {"turns + fire.targeting", "is a word"},
      {"turns and fire.targeting == 'sprayed'", "spread or paired"},
      {"min(turns)", "two numbers or more"},
      {"attacker.squads * 2", "names no metric"},
      {"turns: turns + 1", "already a metric"},
      {"trials: turns", "a column"},
      {"a/b: turns", "cannot name a metric"},
      {"gap:", "empty"},
      {testing::repeated("(", 200) + "turns" + testing::repeated(")", 200), "column"},
      {testing::repeated("turns>1 and ", 100) + "turns>1", "limit of 1000 bytes"}};
  for (const Example& example : examples) {
    CAPTURE(example.text);
    CHECK_THAT(refusal([&] { town_expression(example.text); }), ContainsSubstring(example.outcome));
  }
  CHECK_THAT(refusal([] { parse_given(games::town_kind(), "turns"); }),
             ContainsSubstring("'turns >= 1'"));
  CHECK_THAT(refusal([] { parse_only(games::town_kind(), "turns > 2"); }),
             ContainsSubstring("is a metric"));
}

TEST_CASE("a fault counts only where Python would come to it") {
  CHECK_THROWS_WITH(value_on_turn(town_expression("7 // turns"), 0),
                    ContainsSubstring("column 3: this divides by zero"));
  CHECK_THROWS_WITH(value_on_turn(town_expression("turns * 1000000")),
                    ContainsSubstring("to 1,000,000"));
  CHECK_THROWS_WITH(value_on_turn(town_expression("turns * 1000000000 // 1000000000")),
                    ContainsSubstring("too large"));
  for (const char* text :
       {"7 // turns if turns else 0", "turns and 7 // turns", "0 < turns < 7 // turns"}) {
    CHECK(value_on_turn(town_expression(text), 0) == 0);
  }
}

TEST_CASE("all is every word, or both of yes and no, unless it is a value") {
  CHECK(testing::describe(parse_axis(games::barrage_kind(), "mortar.calibre=ALL")) ==
        "light | medium | heavy");
  CHECK(testing::describe(parse_axis(games::assault_kind(), "grenades.opening_fire=all")) ==
        "false | true");
  CHECK(testing::describe(parse_axis(games::barrage_kind(), "mortar.rounds=2,all")) == "2 | all");
  CHECK_THAT(refusal([] { parse_axis(games::assault_kind(), "attacker.squads=all"); }),
             ContainsSubstring("list its values"));
}

}  // namespace
}  // namespace killdice::formats
