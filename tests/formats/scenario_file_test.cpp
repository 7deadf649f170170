#include "formats/scenario_file.hpp"

#include <vector>

#include "formats/limits.hpp"
#include "formats/text.hpp"
#include "helpers.hpp"
#include "support/catch.hpp"
#include "support/data.hpp"

using namespace killdice;
using namespace formats;
using namespace testing;

namespace {

const std::string kAssaultLine = "kind = \"assault\"\n";

ScenarioFile parse(const std::string& text) { return parse_scenario(text, "a.toml"); }
ScenarioFile load(const std::string& name) { return parse(read_data("inputs/" + name + ".toml")); }

void check_file_refusals(const std::string& start, const std::vector<Example>& examples) {
  for (const Example& example : examples) {
    CAPTURE(example.text.substr(0, 100));
    CHECK_THAT(refusal([&] { parse(start + example.text); }), ContainsSubstring(example.outcome));
  }
}

/// Latin-1 text in UTF-16 or UTF-32.
std::string widened(const std::string& text, std::size_t width, bool big_endian) {
  const std::string zeros(width - 1, '\0');
  std::string wide;
  for (const char c : text) wide += big_endian ? zeros + c : c + zeros;
  return wide;
}

}  // namespace

TEST_CASE("a scenario saved by any editor is the clean one") {
  const ScenarioFile clean = load("clean");
  REQUIRE(clean.title == "Café at Sainte-Mère");
  REQUIRE(clean.settings.get("defender.hmg") == model::Value(3));
  REQUIRE(clean.settings.get("fire.spot_chance") == model::Value(60));
  REQUIRE(clean.settings.get("fire.targeting") == model::Value("paired"));

  const std::string latin = read_data("inputs/windows-1252.toml");
  std::vector<std::string> files = {
      widened(latin, 2, false),
      widened(latin, 2, true),
      std::string("\xFE\xFF") + widened(latin, 2, true),
      std::string("\xFF\xFE\0\0", 4) + widened(latin, 4, false),
      ("kind='assault'\rtitle='Caf\x8E at Sainte-M\x8Fre'\rdefender.hmg=3\r"
       "fire={spot_chance=60,targeting=paired}\r\x1A"),
      ("kind\u00A0=\u00A0assault\ntitle = „Café at Sainte-Mère“ # ok\n[ Defender ]\n\thmg = 03\n"
       "[FIRE]\nSpot chance = 60%\ntargeting = ‘Paired’")};
  for (const char* name : {"notepad-bom", "powershell-utf16", "windows-1252", "capitals",
                           "numbers-as-typed", "curly-quotes", "bare-word"}) {
    files.push_back(read_data("inputs/" + std::string(name) + ".toml"));
  }
  for (const std::string& bytes : files) {
    CAPTURE(&bytes - files.data());
    CHECK(parse(bytes).settings == clean.settings);
    CHECK(parse(bytes).title == clean.title);
  }
}

TEST_CASE("American spelling and a decimal comma give what was meant") {
  CHECK(load("us-spelling").settings.get("mortar.calibre") == model::Value("heavy"));
  CHECK(load("us-spelling").settings.get("template.layout") == model::Value("centred"));
  CHECK(load("decimal-comma").settings.get("target.spacing") == model::Value(1.5));
}

TEST_CASE("TOML's own forms keep their meaning") {
  const ScenarioFile file = parse(kAssaultLine +
                                  "title = \"\"\"\nA \"#1\" [wall] \\u00e9\"\"\" # it's\n"
                                  "'sheet'.\"boxes\" = [\n  5_0, # half\n  1e2,\n]\n"
                                  "defender.hmg = 0x4\n[melee]\n");
  CHECK(file.title == "A \"#1\" [wall] é");
  CHECK(file.settings.get("sheet.boxes") == model::Value(model::Numbers{50, 100}));
  CHECK(file.settings.get("defender.hmg") == model::Value(4));
}

TEST_CASE("a fault in a scenario is named with its line and column") {
  check_file_refusals(
      "", {{read_data("inputs/fraction-for-percent.toml"), "so write 60"},
           {read_data("inputs/misspelt.toml"),
            "a.toml:5:1: unknown parameter 'defender.hgm'; did you mean 'defender.hmg'?"},
           {read_data("inputs/wrong-kind.toml"), "mortar.rounds belongs to a barrage"},
           {"", "does not say its kind"},
           {"kind = 'asault'", "a.toml:1:1: unknown kind 'asault'; did you mean"},
           {"PK\x03\x04", "not plain text"},
           {"{\\rtf1", "rich text"}});
  check_file_refusals(kAssaultLine,
                      {{"defender.hmg = 1\nDefender.HMG = 2", ":3:1: defender.hmg is given twice"},
                       {"[fire]\nsides = 6\nsides = 8", "a.toml:4:"},
                       {"Kind = 'town'", "kind is given twice, here and on line 1"},
                       {"defender = { hmg = 1, lgm = 2 }", "a.toml:2:23: unknown parameter"},
                       {"defender.hmg = true", "is not a number"},
                       {"defender.hmg = nan", "is not a number"},
                       {"defender.hmg = 2026-01-05", "looks like a date"},
                       {"defender.hmg: 2", "a.toml:2:1: cannot read"},
                       {"defender.hmg =", "a.toml:2:15: a value is missing"},
                       {"title = \"open", "a.toml:2:9: this quote never closes"},
                       {"title = 'a' 'b'", "left over"},
                       {"titel = 'a'", "did you mean 'title'?"},
                       {"trials = 5", "<give_as_field trials>"},
                       {"[mortar]", "'mortar'"},
                       {"[fire]\ntitle = 'late'", "move it above"},
                       {"sheet.boxes = ['1,5', 100]", "not one number"},
                       {"sheet.boxes = [10, 100", "closing ]"},
                       {"title = 'é'\n# \xE9", "a.toml:3: the file starts as UTF-8"},
                       {std::string("\0", 1), "zero byte"}});
}

TEST_CASE("[vary] keeps the file's order, and an array lists alternatives") {
  const ScenarioFile file = parse(kAssaultLine + R"([vary]
      sheet.boxes = [[0, 0, 0, 100]]
      defender.grenades = [0, 3]
      attacker.squads = "1..3"
      defender.squads+defender.hmg = 1..2
      melee.ties = [reroll, "attacker"]
      attacker.lmg = 1)");
  std::vector<std::string> axes;
  for (const model::Axis& axis : file.vary) axes.push_back(describe(axis));
  CHECK(axes == std::vector<std::string>{"[0,0,0,100]", "0 | 3", "1 | 2 | 3", "1 1 | 2 2",
                                         "reroll | attacker", "1"});
  check_file_refusals(kAssaultLine + "[vary]\n",
                      {{"sheet.boxes = [0, 0, 0, 100]", "its own brackets"},
                       {"defender.hmg = []", "missing"},
                       {"defender.hmg = 1\n'Defender.HMG' = 2", "twice"}});
}

TEST_CASE("[[expect]] is read whole") {
  for (const std::string header : {"[[expect]]", "[Expect]"}) {
    const ScenarioFile file = parse(kAssaultLine + header + R"(
        between = ["45%", 0.65]
        metric = "defender_killed>=1"
        set = { attacker.squads = 4 })");
    REQUIRE(file.expectations.size() == 1);
    const model::Expectation& expectation = file.expectations[0];
    CHECK(expectation.name == "defender_killed>=1");
    CHECK(expectation.measure.expressions.size() == 1);
    CHECK(expectation.low == 0.45);
    CHECK(expectation.high == 0.65);
    CHECK(expectation.changes.at(0).value == model::Value(4));
  }
  check_file_refusals(kAssaultLine + "[[expect]]\n",
                      {{"name = 'a'", "needs two bounds"},
                       {"between = [0,4, 0,6]", "decimals with a point"},
                       {"between = [0.6, 0.4]", "runs backwards"},
                       {"between = [45, 65]", "from 0 to 1"},
                       {"betwen = [0, 1]", "did you mean 'between'?"},
                       {"set = 'defender.hmg=1'", "takes a table"}});
}

TEST_CASE("a scenario past a limit is refused") {
  check_file_refusals(
      kAssaultLine,
      {{repeated("a.", 100000) + "a = 1", "dotted parts"},
       {"[" + repeated("a.", 100000) + "a]", "dotted parts"},
       {repeated("a", kMostKeyBytes + 1) + " = 1", "limit of 1000 bytes"},
       {"a = " + repeated("[", 100000), "nested past the limit"},
       {"a = " + repeated("{a=", 100000), "nested past the limit"},
       {"a = [" + repeated("1,", kMostItems) + "]", "names and values"},
       {"title = '" + repeated("a", kMostFieldBytes) + "'", "value is longer"},
       {std::string(kMostScenarioBytes, '#'), "limit of 4 MiB"},
       {"[vary]\ndice.hmg=0..10\nfire.sides=2..100\nmelee.sides=2..100\ndice.lmg=0..10",
        "a.toml:6:1: these values make more than 1000000 cells"}});
}

TEST_CASE("each built-in is sound, and reads back from the file that init prints") {
  REQUIRE(built_ins().size() == 7);
  for (const BuiltIn& built_in : built_ins()) {
    const ScenarioFile file = parse_scenario(built_in.toml, built_in.name);
    CHECK_NOTHROW(file.settings.resolve());
    CHECK_FALSE(file.title.empty());
    CHECK_FALSE(file.expectations.empty());

    std::string text = write_scenario(file);
    CHECK(parse(text).settings == file.settings);
    CHECK(write_scenario(parse(text)) == text);

    for (const std::string line : {"[vary]", "[[expect]]", "name =", "metric =", "between =",
                                   "set =", "grenades.per_round =", "ranging.error ="}) {
      replace_all(text, "\n# " + line, "\n" + line);
    }
    CHECK(parse(text).vary.size() == 1);
    CHECK(parse(text).expectations.size() == file.expectations.size() + 1);
  }
  CHECK(find_built_in("Wall-Game2") == &built_ins()[1]);
  CHECK(find_built_in("wall") == nullptr);
}

TEST_CASE("init keeps a long range as a range") {
  const std::string vary = "target.spacing = \"0.5..20.5:0.01\"\n";
  CHECK_THAT(write_scenario(parse("kind = 'barrage'\n[vary]\n" + vary)), ContainsSubstring(vary));
}
