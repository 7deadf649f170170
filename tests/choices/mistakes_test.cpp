#include "choices/playing.hpp"
#include "support/catch.hpp"
#include "support/rules_files.hpp"

namespace killdice::testing {
namespace {

std::string choosing(const std::string& top, const std::string& call) {
  return top +
         "\ndef play():\n    n = roll(d4)\n    units = [record(men=n, x=n / 2), record(men=2, "
         "x=1.5)]\n    made = " +
         call + "\n    return result(win=made == n)\n";
}

TEST_CASE("a choice that is wrongly written is refused before any trial", "[mistakes]") {
  const auto [top, call, words] = GENERATE(table<std::string, std::string, std::string>({
      {"", "choose('us', [1, 2], n=n)", "does not say what the sides want"},
      {"wants_high = 'us'", "choose('su', [1, 2], n=n)", "neither wants_high nor wants_low"},
      {"wants_high = wants_low = 'us'", "choose('us', [1, 2], n=n)", "the same side"},
      {"wants_high = 3", "choose('us', [1, 2], n=n)", "is the name of one side"},
      {"wants_high = 'us'", "choose('us', [1, 2])", "add blind=True"},
      {"wants_high = 'us'", "choose('us', [1, 2], n=n, blind=True)",
       "is blind, and yet looks at 'n'"},
      {"wants_high = 'us'", "choose('us', [1, 2], n)", "needs a keyword"},
      {"wants_high = 'us'", "choose('us', [1, 2], n=n, usal=2)", "did you mean 'usual'"},
      {"wants_high = 'us'", "choose('us', options=[1, 2], n=n)", "without its name"},
      {"wants_high = 'us'", "choose('us', units, by='men')", "a list of field names"},
      {"wants_high = 'us'", "choose('us', units, by=['mne'])", "did you mean 'men'"},
      {"wants_high = 'us'", "choose('us', units, by=lambda u: roll(d6))", "by only looks"},
      {"wants_high = 'us'\nfirst = choose('us', [1], blind=True)", "1",
       "before the battle has begun"},
      {"wants_high = 'us'\naim = 'wni'", "choose('us', [1, 2], n=n)", "did you mean 'win'"},
      {"wants_high = 'us'\naim = 4", "choose('us', [1, 2], n=n)", "give it another name"},
      {"wants_high = 'us'\naim = {'won': 1}", "choose('us', [1, 2], n=n)", "this file has none"},
  }));
  CHECK_THROWS_WITH(rules_from_text(choosing(top, call)), ContainsSubstring(words));
}

TEST_CASE("three endings need a score for each", "[mistakes]") {
  const std::string game =
      "wants_high = 'us'\nendings = ['won', 'drawn', 'lost']\n"
      "def play():\n    return result(ending=endings[choose('us', [2, 1], blind=True)])\n";
  CHECK_THROWS_WITH(rules_from_text(game), ContainsSubstring("what each is worth"));
  CHECK_THROWS_WITH(rules_from_text(game + "aim = {'won': 1, 'lost': 0}\n"),
                    ContainsSubstring("no score for 'drawn'"));
  const model::Settings scored = game_from(game + "aim = {'won': 1, 'drawn': 0.5, 'lost': 0}\n");
  for (const runner::Engine engine : kEveryEngine)
    CHECK(mean_of(outcome_on(engine, practised(scored, 5000), 100), 1) == 1);
}

TEST_CASE("a choice that goes wrong is the same fault on every engine", "[mistakes]") {
  const auto [call, words] = GENERATE(table<std::string, std::string>({
      {"choose('us' if n > 1 else 'them', [1, 2], n=n)", "one of the words that wants_high"},
      {"choose('us', range(n - 1), n=n)", "nothing to choose from"},
      {"choose('us', range(n * 5000), n=n)", "10,000 options at most"},
      {"choose('us', [1, 2, 3], usual=n, n=n)", "not among the options"},
      {"choose('us', [1, 2], half=n / 2)", "round it"},
      {"choose('us', [1, 2], both=[n, units[0].x])", "round it"},
      {"choose('us', units, by=['x'])", "round it"},
      {"choose('us', units, n=n)", "need a by"},
      {"choose('us', [1, 2], unit=units[0])", "give the fields that matter"},
      {"choose('us', 'ab' if n > 1 else [1], n=n)", "a list, a tuple or a range"},
  }));
  INFO(call);
  const model::Settings settings = practised(game_from(choosing("wants_high = 'us'", call)), 1000);
  for (const runner::Engine engine : kEveryEngine) {
    for (const model::How how : {model::How::best, model::How::usual})
      CHECK_THROWS_WITH(outcome_on(engine, played(settings, how, how), 1000),
                        ContainsSubstring(words));
  }
}

TEST_CASE("the names of choices mean nothing new in a file without one", "[mistakes]") {
  const model::SharedKind own = rules_from_text(
      "aim = 4\nwants_high = 1.5\ndef choose(a):\n    return a + aim\ndef play():\n    return "
      "result(x=choose(1))\n");
  CHECK(own->choices.empty());
  CHECK(exact_mean(model::Settings(*own)) == 5);
}

TEST_CASE("a decision with no name has its function's, and a number if need be", "[mistakes]") {
  const model::SharedKind kind = rules_from_text(
      "wants_high, wants_low = 'us', 'them'\nSEEN = ['men']\n"
      "def fire(side):\n    return choose(side, [record(men=1)], by=SEEN).men\n"
      "def play():\n    a = choose('us', [1, 2], name='a', side=1) + choose('them', [1, 2], "
      "blind=True)\n"
      "    return result(x=a + fire('us') + choose(wants_low, [1], 'play 2', a=a))\n");
  std::vector<std::string> told;
  for (const model::ChoiceSite& site : kind->choices.sites)
    told.push_back(site.name + (site.asks[0] ? " us" : "") + (site.asks[1] ? " them" : ""));
  CHECK(told ==
        std::vector<std::string>{"fire us them", "play 1 us", "play 3 them", "play 2 them"});
  CHECK(kind->choices.sites[0].knows == std::vector<std::string>{"men"});
  CHECK(kind->choices.sites[1].looks_at == std::vector<std::string>{"name", "side"});
}

}  // namespace
}  // namespace killdice::testing
