// Signs, letter case, commas and labels in what users type.

#include <fmt/core.h>

#include "formats/cells_file.hpp"
#include "formats/measure.hpp"
#include "formats/names.hpp"
#include "formats/records.hpp"
#include "formats/scenario_file.hpp"
#include "formats/text.hpp"
#include "formats/values.hpp"
#include "games/kinds.hpp"
#include "helpers.hpp"
#include "language/expression/code.hpp"
#include "support/catch.hpp"

namespace killdice::formats {
namespace {

/// Rules whose `mod` has these choices, the first being its default.
model::Settings with_choices(const std::string& choices) {
  return parse_scenario(
             "all = [" + choices +
                 "]\nmod = param(all[0], choices=all)\npoints = param(1, 0, 5000)\n"
                 "élan_2 = param(1, 0, 3)\ndef play():\n"
                 "    return result(hits=roll(d6), saved=roll(d3), hits_saved=roll(d4))\n",
             "a.kd")
      .settings;
}

std::string chosen(const std::string& choices, const std::string& text) {
  const model::Settings settings = with_choices(choices);
  std::string word;
  const std::string message = testing::refusal(
      [&] { word = model::to_text(parse_change(settings.kind(), "mod=" + text).value); });
  return word.empty() && contains(message, "is not allowed; give") ? "refused" : word;
}

TEST_CASE("a sign or a decimal point is never forgiven", "[typing]") {
  for (const char* text : {"-1", "- 1", "−1", "+1", "1-", ".1", "1.2", "1-2", "AP-1", "d6 - 1"}) {
    CAPTURE(text);
    CHECK(chosen("'1', '12', 'AP1', 'd61'", text) == "refused");
  }
  CHECK(chosen("'-1', '0.5'", "1") == "refused");
  CHECK(chosen("'-1', '0.5'", "05") == "refused");
  CHECK(chosen("'1', '-1'", "“−1”") == "-1");
  CHECK(chosen("'AP-1', 'AP1'", "ap 1") == "AP1");
  CHECK(chosen("'AP1', 'AP-1'", "ap -1") == "AP-1");
  CHECK(chosen("'half-track', 'Mk. 2'", "Half Track") == "half-track");
  CHECK(chosen("'half-track', 'Mk. 2'", "mk.2") == "Mk. 2");
  CHECK(chosen("'level_1', 'level_2'", "Level-2") == "level_2");
  CHECK_FALSE(match("range 1.5", {"range_15"}));
  CHECK(match("range-15", {"range_15"}));
}

TEST_CASE("letter case does not matter in any alphabet", "[typing]") {
  CHECK(chosen("'Élan', 'Гвардия', 'Λόχος'", "élan") == "Élan");
  CHECK(chosen("'Élan', 'Гвардия', 'Λόχος'", "ГВАРДИЯ") == "Гвардия");
  CHECK(chosen("'Élan', 'Гвардия', 'Λόχος'", "ΛΌΧΟΣ") == "Λόχος");
  CHECK(parse_parameter(with_choices("'a', 'b'").kind(), "ÉLAN 2") == 2);
  CHECK(chosen("'Élan', 'élan'", "élan") == "élan");
  CHECK(chosen("'Élan', 'élan'", "ÉLAN") == "refused");
  CHECK(fold("A\xFF\xC3") == "a\xFF\xC3");
}

TEST_CASE("a choice may have a comma or two dots in it", "[typing]") {
  const model::Settings settings = with_choices("'Guard, old', 'a', 'b', 'a,b', '1..3'");
  for (const testing::Example& example :
       std::vector<testing::Example>{{"guard,old,a", "Guard, old | a"},
                                     {"\"Guard, old\", \"a,b\"", "Guard, old | a,b"},
                                     {"\"b, Guard, old\"", "b | Guard, old"},
                                     {"a,b", "a | b"},
                                     {"'a,b'", "a,b"},
                                     {"1..3,a", "1..3 | a"}}) {
    CHECK(testing::describe(parse_axis(settings.kind(), "mod=" + example.text)) == example.outcome);
  }
}

TEST_CASE("thousands are not lost among the values of a sweep", "[typing]") {
  const model::Settings settings = with_choices("'a', 'b'");
  for (const testing::Example& example :
       std::vector<testing::Example>{{"1..2.000", "write 2 or 2000"},
                                     {"0..4000:1.000", "write 1 or 1000"},
                                     {"500,1,000", "write 1000, or 1,0"},
                                     {"1..2,000", "write 2000, or 2,0"},
                                     {"005,007,100,200", "(accepted)"}}) {
    CHECK_THAT(testing::refusal([&] { parse_axis(settings.kind(), "points=" + example.text); }),
               ContainsSubstring(example.outcome));
  }
}

TEST_CASE("no part of a field is a formula, wherever a spreadsheet splits it", "[typing]") {
  const model::Settings settings = with_choices("'+1', '-1', 'a;=b'");
  const std::vector<std::string> labels = {"x;=1+1;", "=a\t@b",  "a\n+1", "a;\"=1\"",
                                           "a;'=1",   "'a; -1'", ";;-1"};
  for (const std::string& label : labels) {
    for (const std::string& word : settings.kind().parameters[0].domain.words) {
      const std::string csv = to_csv({{"label", "mod"}, {{label, model::Value(word)}}});
      CAPTURE(csv);
      for (std::size_t at = csv.find('\n') + 1; at < csv.size(); ++at) {
        if (!contains(",;\t\n", csv.substr(at - 1, 1))) continue;
        CHECK_FALSE(contains("=+-@", csv.substr(csv.find_first_not_of('"', at), 1)));
      }
      CHECK(testing::describe(parse_cells(settings.kind(), csv, "a.csv")) ==
            fmt::format("{}: {}", label, word));
    }
  }
}

bool is_read_as(const model::Kind& kind, const std::string& text, const std::string& meant) {
  const model::Expressions named = {parse_named(kind, "my count", kind.metrics[0].name + " + 1")};
  return language::means_the_same(parse_measure(kind, text, named).expressions.at(0),
                                  parse_measure(kind, meant, named).expressions.at(0));
}

TEST_CASE("a subtraction is not taken for the name that it looks like", "[typing]") {
  const model::Settings settings = with_choices("'a', 'b'");
  const model::Kind& kind = settings.kind();
  CHECK(is_read_as(kind, "hits - saved", "(hits) - saved"));
  CHECK(is_read_as(kind, "net: hits − saved", "(hits) - saved"));
  CHECK(is_read_as(kind, "hits - saved >= 2", "(hits) - saved >= 2"));
  CHECK(parse_test(kind, "hits - saved >= 2").identity != "hits - saved >= 2");
  CHECK(parse_measure(kind, "Hits saved").metric == 2);
  for (const char* text : {"hits-saved", "hits-saved>=2", "net: hits-saved"}) {
    CHECK_THAT(testing::refusal([&] { parse_measure(kind, text); }),
               ContainsSubstring("write 'hits_saved' or 'hits - saved'"));
  }
}

/// Rules whose names look like formulas, numbers, keywords, flags and one another.
model::Settings with_odd_names() {
  return parse_scenario(
             "endings = ['pass', '6', '1st blood']\nHITS = param(2, 0, 5)\n"
             "mode = param('hits', choices=['hits', 'heavy tank'])\ndef play():\n"
             "    return result(hits=roll(d6), saved=roll(d3), hits_saved=roll(d4),\n"
             "                  saved_rolls=roll(d5), hit=chance(50), run=chance(30),\n"
             "                  hit_and_run=chance(80), y=chance(20), ending=endings[roll(d3) - "
             "1])\n",
             "a.kd")
      .settings;
}

TEST_CASE("a name is spelt loosely anywhere, and never swallows a formula", "[typing]") {
  const model::Settings settings = with_odd_names();
  for (const testing::Example& example : std::vector<testing::Example>{
           {"saved-rolls + 1", "saved_rolls + 1"},
           {"hits - saved rolls", "(hits) - (saved_rolls)"},
           {"hits-saved + saved rolls", "(hits) - (saved) + saved_rolls"},
           {"hit and run = 1", "hit_and_run == 1"},
           {"hit and run or y", "(hit) and (run) or y"},
           {"hit and run = 1 and y = 1", "(hit) and (run) == 1 and y == 1"},
           {"hit and run or saved rolls > 2", "(hit) and (run) or saved_rolls > 2"},
           {"HITS >= 3", "hits >= 3"},
           {"6 <= saved rolls", "(3 + 3) <= saved_rolls"},
           {"saved rolls if mode = 'hits' else 0", "saved_rolls if mode == 'hits' else 0"},
           {"hits if mode = heavy tank else 0", "hits if mode == 'heavy tank' else 0"},
           {"\"Hits\" >= 007 and run = WAHR", "hits >= 7 and run == 1"},
           {"hits < 1 000", "hits < 1000"}}) {
    CAPTURE(example.text);
    CHECK(is_read_as(settings.kind(), example.text, example.outcome));
  }
  CHECK(parse_test(settings.kind(), "HITS > hits").parameters == std::vector<std::size_t>{0});
  CHECK(parse_test(settings.kind(), "pass = yes and 6 = 0 and 1st blood = no").metrics ==
        std::vector<std::size_t>{8, 9, 10});
}

TEST_CASE("y is not taken for a yes where a result is called so", "[typing]") {
  const model::Settings settings = with_odd_names();
  CHECK_THAT(testing::refusal([&] { parse_test(settings.kind(), "hit == y"); }),
             ContainsSubstring("write 1 for the first, or (y) for the second"));
  CHECK(parse_test(settings.kind(), "hit == (y)").metrics == std::vector<std::size_t>{4, 7});
  CHECK(is_read_as(settings.kind(), "hit == n", "hit == 0"));
}

TEST_CASE("a label stands for its name", "[typing]") {
  for (const model::Kind* kind : games::all_kinds()) {
    for (std::size_t i = 0; i < kind->metrics.size(); ++i) {
      const model::Metric& metric = kind->metrics[i];
      CAPTURE(metric.label);
      CHECK(parse_measure(*kind, metric.label).metric == i);
      CHECK(is_read_as(*kind, "1 + " + metric.label, "1 + " + metric.name));
    }
    for (const model::Parameter& parameter : kind->parameters) {
      CAPTURE(parameter.label);
      const auto outcome = [&](const std::string& name) {
        std::vector<std::size_t> read;
        const std::string message = testing::refusal(
            [&] { read = parse_only(*kind, fmt::format("{0} == {0}", name)).parameters; });
        return std::pair(read, contains(message, parameter.name + " is a list"));
      };
      CHECK(outcome(parameter.label) == outcome(parameter.name));
    }
  }
  const model::Kind& wall = games::assault_kind();
  for (const testing::Example& example : std::vector<testing::Example>{
           {"Attacker wins AND attackers killed≤2", "attacker_win and attacker_killed <= 2"},
           {"gap: Defenders killed-Attackers killed", "defender_killed - attacker_killed"},
           {"max(Attacker’s grenades thrown, My count)", "max(attacker_grenades_used, my_count)"},
           {"\"Attacker wins\" and fire targeting = \"paired\"",
            "attacker_win and fire.targeting == 'paired'"}}) {
    CAPTURE(example.text);
    CHECK(is_read_as(wall, example.text, example.outcome));
  }
  CHECK(parse_given(wall, "Attacker wins").metrics == std::vector<std::size_t>{0});
  CHECK_THAT(testing::refusal([&] { parse_test(wall, "Attacker wins and atacker_killed > 1"); }),
             ContainsSubstring("did you mean 'attacker_killed'?"));
}

}  // namespace
}  // namespace killdice::formats
