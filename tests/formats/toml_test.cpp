#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include "formats/limits.hpp"
#include "formats/scenario_file.hpp"
#include "formats/text.hpp"
#include "formats/tidy_toml.hpp"
#include "games/kinds.hpp"
#include "helpers.hpp"
#include "support/catch.hpp"
#include "support/data.hpp"

using namespace killdice;
using namespace formats;
using namespace testing;

namespace {

const std::string kBarrageLine = "kind = 'barrage'\n";

ScenarioFile read_toml(const std::string& text) { return parse_scenario(text, "a.toml"); }

/// The text as it is, and with a bare word that makes the whole file go through the tidier.
std::vector<ScenarioFile> strict_and_tidied(const std::string& text) {
  REQUIRE(outline_toml(text));
  return {read_toml(text), read_toml("title = not TOML\n" + text)};
}

}  // namespace

TEST_CASE("spaces round the dots of a header or a key change nothing") {
  for (const ScenarioFile& file : strict_and_tidied(read_data("inputs/spaced-header.toml"))) {
    REQUIRE(file.expectations.size() == 1);
    CHECK(file.expectations[0].changes.at(0).value == model::Value(2));
  }
  for (const ScenarioFile& file : strict_and_tidied(
           kBarrageLine + "target\t. 'men' = 3\n[ vary . \"mortar\" ]\ntubes = [1, 2]")) {
    CHECK(file.settings.get("target.men") == model::Value(3));
    CHECK(describe(file.vary.at(0)) == "1 | 2");
  }
}

TEST_CASE("an empty section says nothing, at any depth") {
  for (const ScenarioFile& file : strict_and_tidied(read_data("inputs/empty-subtable.toml"))) {
    CHECK(file.vary.empty());
  }
  for (const ScenarioFile& file : strict_and_tidied(
           kBarrageLine +
           "vary = {mortar = {}}\n[[expect]]\nbetween = [0, 1]\n[expect.set.target]")) {
    CHECK(file.expectations.at(0).changes.empty());
  }
  CHECK_THAT(refusal([] { read_toml(kBarrageLine + "[vary.nonsense]"); }),
             ContainsSubstring("a.toml:2:"));
}

TEST_CASE("a number that is valid TOML has TOML's value") {
  for (const Example& example :
       std::vector<Example>{{"target.spacing = 15e-0_1", "1.5"},
                            {"target.spacing = +1_0.2_5E+0_0", "10.25"},
                            {"target.spacing = 1e000001", "10"},
                            {"target.spacing = -0.0", "0"},
                            {"target.men = 1.000", "1"},
                            {"mortar.move_limit = 0b1_01", "5"},
                            {"cover.circles = [[0o7, -1.250, 0xA],]", "[[7,-1.25,10]]"}}) {
    CAPTURE(example.text);
    const std::string name = example.text.substr(0, example.text.find(' '));
    for (const ScenarioFile& file : strict_and_tidied(kBarrageLine + example.text)) {
      CHECK(model::to_text(file.settings.get(name)) == example.outcome);
    }
  }
  CHECK(read_toml(kBarrageLine + "title = 1944-06-06").title == "1944-06-06");
}

TEST_CASE("a point that may separate thousands is refused, as it is after an option") {
  for (const char* start : {"", "title = not TOML\n"}) {
    for (const char* line : {"mortar.move_limit = 1.000", "vary.mortar.move_limit = [5, 1.000]",
                             "[[expect]]\nbetween = [0, 1]\nset = {mortar.move_limit = 1.000}"}) {
      CHECK_THAT(refusal([&] { read_toml(start + kBarrageLine + line); }),
                 ContainsSubstring("could be 1 or 1000; write 1 or 1000"));
    }
  }
}

TEST_CASE("text that looks like a number stays as it was typed") {
  for (const char* text : {"4.10", "1e3", "0x10", "+1", "1_000", "07:30:00.50", "true"}) {
    const std::string typed = text;
    for (const ScenarioFile& file : strict_and_tidied(
             fmt::format("{0}description = {1} # é\nexpect = [{{between = [0, 1], name = {1}}}]",
                         kBarrageLine, typed))) {
      CHECK(file.description == typed);
      CHECK(file.expectations.at(0).name == typed);
    }
    CHECK(read_toml(fmt::format("{}title = {}", kBarrageLine, typed)).title == typed);
  }
}

TEST_CASE("a bound may be open, and stays so when the file is written again") {
  for (const ScenarioFile& file : strict_and_tidied(read_data("inputs/open-bound.toml"))) {
    const model::Expectation again = read_toml(write_scenario(file)).expectations.at(0);
    CHECK(again.low == 2);
    CHECK(again.high == HUGE_VAL);
  }
  const std::string start = kBarrageLine + "[[expect]]\nmetric = 'wiped_out'\nbetween = ";
  CHECK(read_toml(start + "[-inf, '5%']").expectations.at(0).low == -HUGE_VAL);
  for (const Example& example : std::vector<Example>{{"[inf, inf]", "no figure is between"},
                                                     {"[inf, 0]", "runs backwards"},
                                                     {"[2, inf]", "from 0 to 1"},
                                                     {"[nan, 1]", "not a number"}}) {
    CHECK_THAT(refusal([&] { read_toml(start + example.text); }),
               ContainsSubstring(example.outcome));
  }
}

TEST_CASE("the strict parser is given all valid TOML within the limits, and nothing past them") {
  const std::string marks = repeated("[{.=#", 100);
  const std::string strings = "a = '" + marks + "'\nb = \"\"\"\n\\\"" + marks + "\"\"\"\"\" ";
  CHECK(outline_toml(strings + "# é " + marks));
  CHECK(outline_toml("a = [\n[1],\n{b = []},\n]\n[[c]]\nd = 1979-05-27 07:32:00+01:00"));
  CHECK(outline_toml("a = " + repeated("[", kMostNesting) + repeated("]", kMostNesting)));
  for (const std::string& text :
       {"a = " + repeated("[", kMostNesting + 1), repeated("'a' . ", kMostKeyParts) + "a = 1",
        "[[" + repeated("a.", kMostKeyParts) + "a]]", repeated("[[a]]\n", kMostItems + 1),
        std::string("é = 1"), std::string("[.a]"), std::string("[\n"), std::string("[")}) {
    CAPTURE(text.substr(0, 100));
    CHECK_FALSE(outline_toml(text));
  }
}

TEST_CASE("a value that an override replaces need not be allowed") {
  const std::string text = "kind = 'assault'\nfire.sides = 216\ndefender.hmg = 1";
  const ScenarioFile file = parse_scenario(text, "a.toml", {"Fire sides=18", "defender.hmg=2"});
  CHECK(file.settings.get("defender.hmg") == model::Value(1));
  CHECK_THAT(refusal([&] {
               parse_scenario(text, "a.toml", {"defender.hmg=2", "nonsense"});
             }),
             ContainsSubstring("a.toml:2:1: fire.sides = 216"));
}

TEST_CASE("a written scenario holds no control character") {
  const std::string controls = R"("a\u0000\u001b[2J\u007f\u009b\r\n\tz")";
  const ScenarioFile file = read_toml(kBarrageLine + "title = " + controls +
                                      "\n[[expect]]\nbetween = [0, 1]\nname = " + controls);
  const std::string text = write_scenario(file);
  CHECK(std::none_of(text.begin(), text.end(), [](char c) { return is_control(c) && c != '\n'; }));
  CHECK_FALSE(contains(text, "\xC2\x9B"));
  CHECK(read_toml(text).title == file.title);
  CHECK(read_toml(text).expectations.at(0).name == file.title);
}
