#include "formats/scenario_editor.hpp"

#include "formats/own_metrics.hpp"
#include "formats/text.hpp"
#include "formats/values.hpp"
#include "helpers.hpp"
#include "support/catch.hpp"

namespace killdice::formats {
namespace {

std::string beside_the_edited(const std::string& name) {
  return name == "a.kd" ? "men = param(8, 1, 30)\nélan = param(1, 0, 3)\n"
                          "def play():\n    return result(left=men + élan)\n"
                        : "kind = 'assault'\nattacker.squads = 5\n";
}

/// The text after each NAME=VALUE, `title=TEXT` or `NAME:FORMULA`.
std::string edited(const std::string& text, const std::vector<std::string>& changes) {
  ScenarioFile wanted = parse_scenario(text, "a.toml", changes, beside_the_edited);
  const model::Kind& kind = wanted.settings.kind();
  for (const std::string& change : changes) {
    const std::size_t sign = change.find_first_of("=:");
    const std::string name = change.substr(0, sign);
    if (name == "title") {
      wanted.title = change.substr(sign + 1);
    } else if (change[sign] == ':') {
      wanted.metrics =
          read_own_metrics(kind, wanted.metrics, {{"", name, change.substr(sign + 1)}});
    } else {
      wanted.settings.apply({parse_change(kind, change)});
    }
  }
  std::string result = edit_scenario(text, "a.toml", wanted, beside_the_edited);
  const ScenarioFile again = parse_scenario(result, "a.toml", {}, beside_the_edited);
  CHECK(again.settings == wanted.settings);
  CHECK(again.title == wanted.title);
  CHECK(again.metrics.size() == wanted.metrics.size());
  return result;
}

struct Edit {
  std::string before;
  std::vector<std::string> changes;
  std::string after;
};

/// With each kind of line end, and both as TOML and as a file that needs tidying.
void check_edits(const std::vector<Edit>& edits) {
  for (const Edit& edit : edits) {
    for (const char* kind : {"kind = 'assault' # é\u2028\n", "Kind\u00A0= “assault” # é\n"}) {
      for (const char* line_end : {"\n", "\r\n", "\r"}) {
        std::string before = kind + edit.before;
        std::string after = kind + edit.after;
        replace_all(before, "\n", line_end);
        replace_all(after, "\n", line_end);
        CHECK(edited(before, edit.changes) == after);
      }
    }
  }
}

TEST_CASE("an edit changes a value, and nothing round it", "[editor]") {
  check_edits({{"\n# ask Wally\n[Defender]\n  HMG   = 2   # or 3?\nlmg=0\n",
                {"defender.hmg=1"},
                "\n# ask Wally\n[Defender]\n  HMG   = 1   # or 3?\nlmg=0\n"},
               {"fire spot-chance = 60% # half\nfire.targeting = paired",
                {"fire.spot_chance=60", "fire.targeting=spread"},
                "fire spot-chance = 60% # half\nfire.targeting = \"spread\""},
               {"title = '''é\n# no comment''' # one\nfire = {targeting = 'paired', sides = 0xA}",
                {"title=A \"B\"", "fire.sides=12"},
                "title = \"A \\\"B\\\"\" # one\nfire = {targeting = 'paired', sides = 12}"},
               {"title = Wally's \"wall\"  # his\n", {"title=Mine"}, "title = \"Mine\"  # his\n"},
               {"sheet.boxes = [10, # first ]\n  20, 30, # then\n 100] # last\n",
                {"sheet.boxes=[0,100]"},
                "# first ]\n# then\nsheet.boxes = [0, 100] # last\n"},
               {"fire.sides = 216 # too many\n", {"fire.sides=10"}, "fire.sides = 10 # too many\n"},
               {"[metrics]\nGap = 'attacker_killed' # mine\n",
                {"gap:defender_killed"},
                "[metrics]\nGap = \"defender_killed\" # mine\n"}});
}

TEST_CASE("a new line goes with its section, however that is written", "[editor]") {
  const std::vector<std::string> set = {"defender.hmg=1"};
  check_edits(
      {{"[defender]\nlmg = 0 # none\n\n# Fire\n[fire]\n", set,
        "[defender]\nlmg = 0 # none\nhmg = 1\n\n# Fire\n[fire]\n"},
       {"[defender] # later\n# lmg = 0\n", set, "[defender] # later\nhmg = 1\n# lmg = 0\n"},
       {"defender.lmg = 0", set, "defender.lmg = 0\ndefender.hmg = 1"},
       {"defender = { lmg = 0 } # all\n", set, "defender = { lmg = 0, hmg = 1 } # all\n"},
       {"defender = {}\n", set, "\"defender.hmg\" = 1\ndefender = {}\n"},
       {"[vary]\ndefender.hmg = '0..2' # end", set,
        "[vary]\ndefender.hmg = '0..2' # end\n\n[defender]\nhmg = 1\n"},
       {"[[expect]]\nbetween = [0, 1]\nset.defender.hmg = 2\n",
        {"title=Mine", "defender.hmg=1", "a:attacker_killed", "b c:a + 1"},
        "title = \"Mine\"\n[[expect]]\nbetween = [0, 1]\nset.defender.hmg = 2\n\n[defender]\n"
        "hmg = 1\n\n[metrics]\na = \"attacker_killed\"\n\"b c\" = \"a + 1\"\n"}});
}

TEST_CASE("an edited file still names its rules, or the file that it extends", "[editor]") {
  CHECK(edited("rules = 'a.kd'\nmen = 9\n[vary]\nmen = '1..3'\n", {"élan=2"}) ==
        "rules = 'a.kd'\nmen = 9\n\"élan\" = 2\n[vary]\nmen = '1..3'\n");
  const std::string child = "extends = 'base.toml'\n";
  CHECK(edited(child, {"attacker.squads=5"}) == child);
  CHECK(edited(child, {"attacker.squads=3"}) == child + "\n[attacker]\nsquads = 3\n");
}

TEST_CASE("an edited file is UTF-8, and keeps its byte-order mark", "[editor]") {
  CHECK(edited("\uFEFFrules = 'a.kd'\nmen = 9", {"men=7"}) == "\uFEFFrules = 'a.kd'\nmen = 7");
  CHECK(edited("rules = 'a.kd' # \xE9\nmen = 9", {"men=7"}) == "rules = 'a.kd' # é\nmen = 7");
}

}  // namespace
}  // namespace killdice::formats
