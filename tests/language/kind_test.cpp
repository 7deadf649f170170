// The kind that a file declares.
#include <fmt/core.h>

#include "games/rules_file.hpp"
#include "model/errors.hpp"
#include "playing.hpp"
#include "support/catch.hpp"
#include "support/data.hpp"
#include "support/rules_files.hpp"
#include "support/settings.hpp"

namespace killdice::testing {
namespace {

const std::string kPlayOnce = "\ndef play():\n    return result(n=int(n))\n";

/// The first metric of a file that throws no dice.
int only_value(const model::Settings& settings) {
  return sample(settings, 1).histograms[0].lowest();
}
int only_value(const std::string& text, const std::vector<model::SourceFile>& others = {}) {
  return only_value(model::Settings(*rules_from_text(text, others)));
}

std::string replaced(std::string text, const std::string& from, const std::string& to) {
  REQUIRE(text.find(from) != std::string::npos);
  for (std::size_t at = text.find(from); at != std::string::npos;
       at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
  return text;
}

TEST_CASE("a file declares a title, parameters and metrics", "[kind]") {
  const model::SharedKind kind = rules_from_text(R"("""A raid.

    By night."""
men = param(8, 1, 30, help="In the section")
nerve = param(7, readings=range(6, 9))
rate = param(0.5, 0)
dug_in = param(False)
ground = param("open", choices=["open", "woods"])
sides = param(6, choices=[6, 8])
boxes = param([10, 20], 0, 100)
links = param([[1, 2], [3]])
endings = ["taken by fire", "held"]
def play():
    return result(margin=-men * 1.0, ending="held", win=chance(50), count=int(dug_in))
)");
  CHECK(kind->name == "rules.kd");
  CHECK(kind->summary == "A raid.");
  CHECK(kind->description == "By night.");
  CHECK(kind->parameters[0].help == "In the section");
  std::string parameters;
  for (const model::Parameter& each : kind->parameters) {
    parameters += fmt::format("{} = {}, {}: {}\n", each.name, model::to_text(each.default_value),
                              to_text(each.source), describe_allowed(each));
  }
  CHECK(parameters ==
        "men = 8, written: 1 to 30\n"
        "nerve = 7, assumed: any whole number\n"
        "rate = 0.5, written: a number from 0 up\n"
        "dug_in = false, written: true or false\n"
        "ground = open, written: open or woods\n"
        "sides = 6, written: 6 or 8\n"
        "boxes = [10,20], written: a list of numbers, each a number from 0 to 100\n"
        "links = [[1,2],[3]], written: a list of lists of numbers\n");
  std::string metrics;
  for (const model::Metric& each : kind->metrics)
    metrics += fmt::format("{}:{} ", each.name, static_cast<int>(each.type));
  CHECK(metrics == "margin:0 taken_by_fire:2 held:2 win:1 count:0 ");
  CHECK(only_value(settings_with(*kind, "men=5 boxes=[] links=[[1],[2,3,4.5]]")) == -5);
  for (const char* change : {"sides=7", "boxes=[101]", "rate=-1"})
    CHECK_THROWS_AS(settings_with(*kind, change), model::InputError);
}

TEST_CASE("a result that is True or False at the defaults must stay 0 or 1", "[kind]") {
  const model::SharedKind kind =
      rules_from_text("n = param(1)\ndef play():\n    return result(hit=n == 1 or n)");
  CHECK(kind->metrics[0].is_yes_no());
  CHECK(only_value(settings_with(*kind, "n=0")) == 0);
  CHECK_THROWS_WITH(only_value(settings_with(*kind, "n=2")),
                    ContainsSubstring("write hit=int(...)"));
}

TEST_CASE("a file whose defaults do not work still works with other settings", "[kind]") {
  const model::SharedKind kind = rules_from_text(
      "n = param(0)\nassert n != 1\nEACH = 6 // n\nm = param(2)\ndef play():\n    return "
      "result(n=EACH, odd=n % 2 == 1)");
  CHECK(kind->metrics[1].is_yes_no());
  CHECK_THROWS_AS(settings_with(*kind, "").resolve(), model::Fault);
  CHECK_THROWS_AS(settings_with(*kind, "n=1").resolve(), model::Conflict);
  CHECK(only_value(settings_with(*kind, "n=2")) == 3);
}

TEST_CASE("a declaration may not move with another parameter", "[kind]") {
  const model::SharedKind kind =
      rules_from_text("men = param(3)\nMOST = 2 * men\nn = param(1, 0, MOST)" + kPlayOnce);
  CHECK_THROWS_WITH(settings_with(*kind, "men=4").resolve(),
                    ContainsSubstring("changes with another parameter"));
}

TEST_CASE("a later param holds throughout, and a later def from where it stands", "[kind]") {
  const std::vector<model::SourceFile> files = {
      {"base/game.kd", "include('tables.kd')\nmen = param(1, 0, 5)\nEARLY = 10 * men + twice(1)\n"},
      {"base/tables.kd", "def bonus(a):\n    return a\ndef twice(a):\n    return 2 * bonus(a)\n"}};
  const std::string house =
      "include('base/game.kd')\nTOP = 9\nmen = param(TOP, 0, TOP)\n"
      "def bonus(a, more=100):\n    return a + more\nn = 1000 * EARLY + twice(1)" +
      kPlayOnce;
  CHECK(only_value(house, files) == 92'202);
  const model::SharedKind kind = rules_from_text(house, files);
  CHECK(kind->parameters.size() == 1);
  CHECK(kind->sources.size() == 3);
  CHECK(*games::declare_rules_file(kind->sources[0], language::reader_of(kind->sources)) == *kind);
}

TEST_CASE("only the rules are part of a kind's identity", "[kind]") {
  const std::string text = read_data("language/cases/firefight.kd");
  const model::SharedKind kind = rules_from_text(text);
  const model::Tally counts = sample(model::Settings(*kind), 5000);
  using Edit = std::pair<std::string, std::string>;
  for (const auto& [from, to] :
       std::vector<Edit>{{"\n", "  # a remark\r\n"},
                         {"\n", "\r"},
                         {"    ", "\t"},
                         {" ", "\u00A0"},
                         {"\n\n", "\n \n\t\n"},
                         {"\"Men in the attacking section\"", "“Men’s”"},
                         {"A firefight", "A skirmish"},
                         {"2d6", "2D6"},
                         {"hits > 0", "((hits>0))"},
                         {"print(f\"", "pass; print(); print(f\"{turn * 2} "},
                         {"def play():\n", "def play():\n    '''One trial.'''\n"},
                         {"nerve = ", "nerve = \\\n "}}) {
    INFO(to);
    const model::SharedKind edited = rules_from_text(replaced(text, from, to));
    CHECK(*edited == *kind);
    CHECK(sample(model::Settings(*edited), 5000) == counts);
  }
  for (const auto& [from, to] : std::vector<Edit>{{"param(8,", "param(9,"},
                                                  {"> nerve", ">= nerve"},
                                                  {"2d6", "d12"},
                                                  {"men=6", "men=6.0"},
                                                  {"margin=", "lead="},
                                                  {"    return result", "        return result"},
                                                  {" or we_break", " and we_break"},
                                                  {"-= min", "+= min"},
                                                  {"at_least(hit_on)", "at_most(hit_on)"},
                                                  {"            break", "            continue"}}) {
    INFO(to);
    CHECK_FALSE(*rules_from_text(replaced(text, from, to)) == *kind);
  }
  const auto including = [](const std::string& base) {
    return rules_from_text("include('base.kd')", {{"base.kd", base}});
  };
  CHECK(*including(text) == *kind);
  CHECK_FALSE(*including(replaced(text, "> nerve", ">= nerve")) == *kind);
}

TEST_CASE("what Python allows and the checks might doubt is played", "[kind]") {
  using Case = std::pair<std::string, int>;
  for (const auto& [lines, expected] : std::vector<Case>{
           {"n = 0x10 + 1_000 + 0b11 + .5e1", 1024},
           {"def round(x):\n    return x + 1\nn = round(1)", 2},
           {"men = 1\ndef f():\n    men = 5\n    men -= 1\n    return men\nn = f() + men", 5},
           {"p = [1, 2, 3]\nfor x in p:\n    p.remove(x)\n    break\nn = len(p)", 2},
           {"d = {'a': 1}\nview = d.values()\nd['b'] = 4\nn = sum(view)", 5},
           {"r = range(10, 0, -3)[1:]\nn = r[0] * len(r) + (4 in r)", 22},
           {"n = {1: 5}[True] + {1.0: 6, (1, 2): 0}[1] + {x: x for x in range(50)}[42.0]", 53},
           {"n = round(2.5) + round(3.5) + 1000 * round(2.675, 2) + round(25, -1)", 2696},
           {"n = ('it' in 'hit') + len('mêlée') + ('a' 'b' == \"ab\")", 7},
           {"gun = record(die=None)\ngun.die = d6\nn = gun.die != None", 1},
           {"n = sum(a * b for a, b in zip([1, 2], (3, 4), strict=True))", 11}}) {
    INFO(lines);
    CHECK(only_value(lines + kPlayOnce) == expected);
  }
  CHECK(only_value(
            "def done(n):\n    return result(n=n)\ndef play():\n    r = done(4)\n    return r") ==
        4);
}

}  // namespace
}  // namespace killdice::testing
