#include "reference/replay.hpp"

#include "explain/story.hpp"
#include "playing.hpp"
#include "support/catch.hpp"
#include "support/rules_files.hpp"
#include "support/settings.hpp"

namespace killdice::testing {
namespace {

std::string story_of(const std::string& text) {
  const model::Scenario scenario = model::Settings(*rules_from_text(text)).resolve();
  return explain::story(scenario, {reference::replay(scenario, 1, 0).events, {}},
                        explain::Detail::dice);
}

TEST_CASE("the replays of a rules file are the trials of its run", "[replay]") {
  const model::Settings settings(*rules_file("cases/town.kd"));
  const model::Scenario scenario = settings.resolve();
  const std::uint64_t block = block_trials(settings);
  model::Tally replayed = sample(settings, block - 1, 7);
  for (std::uint64_t trial = block - 1; trial < block + 3; ++trial) {
    replayed.add_trial(reference::replay(scenario, 7, trial).metrics);
  }
  CHECK(replayed == sample(settings, block + 3, 7));

  const auto found =
      reference::find_in_block(scenario, 7, 1, expression_of(settings.kind(), "attacker_win==1"));
  REQUIRE(found.has_value());
  CHECK(reference::replay(scenario, 7, found.value_or(0)).metrics[0] == 1);
}

TEST_CASE("a story tells each throw with its line and its need, and each print", "[replay]") {
  CHECK(story_of(R"(print("Before", 1 / 4, [None, "a"], sep=" | ")
def play():
    hits = pool(3, die([5])).at_least(4)
    print(f"{hits=}\nNext")
    holds = 7 > roll(2d1) + 3
    face = roll(die(["miss"]))
    return result(win=chance(100) and pool(0, d6) == [])
)") == "Before | 0.25 | [None, 'a']\n"
       "  Line 3: a pool of 3 x die(5) throws 5 5 5; counting 4 or more: 3.\n"
       "hits=3\nNext\n"
       "  Line 5: 2d1 throws 2, which makes 5; is that less than 7? Yes.\n"
       "  Line 6: die('miss') throws miss.\n"
       "  Line 7: a chance of 100% needs no throw: yes.\n"
       "  Line 7: a pool of no dice.\n");
}

TEST_CASE("a replay's JSON has the file, the line and the need", "[replay]") {
  const model::SharedKind kind =
      rules_from_text("def play():\n    print('\\xe9')\n    return result(win=roll(d1) >= 1)");
  const model::Scenario scenario = model::Settings(*kind).resolve();
  CHECK(explain::as_json(1, reference::replay(scenario, 1, 0), *kind) == R"({"trial": 1, "events": [
  {"type":"print","file":"rules.kd","line":2,"text":"é"},
  {"type":"roll","file":"rules.kd","line":3,"die":"d1","faces":[1],"needed":{"test":">=","against":1,"modified":null,"met":1}}
], "metrics": {"win":1}}
)");
}

TEST_CASE("print is evaluated only in a replay, and leaves no trace there", "[replay]") {
  CHECK(receive("def play():\n    print([][0])\n    return result(win=True)").outcome == "played");
  CHECK(story_of(R"(def longer(items, more):
    items += more
    return len(items)
def play():
    lists = [[1], [2]]
    print(longer(lists[0], lists[1]))
    print(lists)
    return result(win=True)
)") == "2\n[[1], [2]]\n");
}

TEST_CASE("a story that would never end is cut short", "[replay]") {
  const std::string story = story_of(
      "def play():\n    for n in range(10 ** 6):\n        print('x')\n    return result(win=True)");
  CHECK(story.ends_with("x\nThe trial goes on, but is too long to tell.\n"));
}

}  // namespace
}  // namespace killdice::testing
