#include <fmt/format.h>

#include <sstream>
#include <stop_token>

#include "choices/playing.hpp"
#include "exact/best_play.hpp"
#include "exact/cost.hpp"
#include "formats/text.hpp"
#include "support/agreement.hpp"
#include "support/catch.hpp"
#include "support/data.hpp"

namespace killdice::testing {
namespace {

using model::How;

bool is_solved(const model::Settings& settings) {
  return !std::get<model::Odds>(outcome_on(runner::Engine::exact, settings)).is_of_learned_play;
}

TEST_CASE("the known games have their known values", "[solver]") {
  constexpr std::uint64_t kTrials = 100'000;
  std::istringstream index(read_data("decisions/index.csv"));
  std::string line;
  std::getline(index, line);
  int rows = 0;
  for (; std::getline(index, line); ++rows) {
    INFO(line);
    const std::vector<std::string_view> row = formats::split(line, ',');
    const model::Settings settings = decision_game(std::string(row[0]), std::string(row[1]));
    const auto best = std::get<model::Odds>(outcome_on(runner::Engine::exact, settings));
    CHECK(best.is_of_learned_play == (row[2] == "part"));
    if (row[2] == "all") CHECK_THAT(mean_of(best), WithinAbs(std::stod(std::string(row[3])), 1e-9));
    if (row[4].empty()) continue;
    const model::Settings usual = played(settings, How::usual, How::usual);
    const model::Outcome odds = outcome_on(runner::Engine::exact, usual);
    CHECK_THAT(mean_of(odds), WithinAbs(std::stod(std::string(row[4])), 1e-9));
    for (const runner::Engine engine : {runner::Engine::vector, runner::Engine::reference}) {
      CHECK(disagreement(settings.kind().metrics,
                         std::get<model::Tally>(outcome_on(engine, usual, kTrials)),
                         odds) == kNothingWrong);
    }
  }
  CHECK(rows == 10);
}

TEST_CASE("a total that only counts up is a reward, however the loop is written", "[solver]") {
  // The sure way takes 3 throws on average, and the other 2. Neither has a bound.
  const std::string ends = "chance(50 if choose('us', [1, 2], blind=True) == 2 else 100 / 3)";
  const auto [body, mean] = GENERATE_REF(table<std::string, double>({
      {"n = 1\n    while not {}:\n        n += 1\n    return result(n=n)", 2},
      {"n = 0\n    while True:\n        n += 1\n        if {}:\n            return result(n=n)", 2},
      {"n = 0\n    while True:\n        n += 10 * roll(d3)\n        if {}:\n            break\n    "
       "return result(n=2 * n - 5)",
       75},
      {"n = 0\n    for game in range(12):\n        while not {}:\n            n += 1\n    return "
       "result(n=n)",
       12},
      {"n = m = 0\n    while not {}:\n        n += 3\n        m += 1\n    return result(n=n - m)",
       2},
      {"s = record(n=0)\n    if chance(50):\n        while not {}:\n            s.n += 1\n    "
       "return result(n=s.n)",
       0.5},
  }));
  const std::string text =
      "wants_low = 'us'\ndef play():\n    " + fmt::format(fmt::runtime(body), ends) + "\n";
  INFO(text);
  CHECK(is_solved(game_from(text)));
  CHECK_THAT(exact_mean(game_from(text)), WithinAbs(mean, 1e-9));
}

TEST_CASE("only the play that is asked for or found has to end", "[solver]") {
  const std::string waiting =
      "wants_high = 'us'\ndef play():\n"
      "    while choose('us', ['wait', 'go'], blind=True) == 'wait':\n        pass\n"
      "    return result(win=chance(25))\n";
  CHECK_THAT(exact_mean(game_from(waiting)), WithinAbs(0.25, 1e-12));
  for (const runner::Engine engine : kEveryEngine) {
    CHECK_THROWS_WITH(outcome_on(engine, played(game_from(waiting), How::usual, How::usual), 10),
                      ContainsSubstring("may never end"));
  }

  const std::string trap =
      "wants_low = 'us'\ndef play():\n    stuck = choose('us', [True, False], blind=True)\n"
      "    while stuck and roll(d6) > 0:\n        pass\n    return result(x=roll(d6) + 10 * (not "
      "stuck))\n";
  CHECK_THAT(exact_mean(game_from(trap)), WithinAbs(13.5, 1e-12));

  const std::string stalemate =
      "wants_high, wants_low = 'a', 'b'\ndef play():\n    while True:\n"
      "        if choose('a', ['resign', 'pass'], blind=True) == 'resign':\n            return "
      "result(win=False)\n"
      "        if choose('b', ['resign', 'pass'], blind=True) == 'resign':\n            return "
      "result(win=True)\n";
  CHECK_THROWS_WITH(exact_mean(game_from(stalemate)), ContainsSubstring("may never end"));

  const std::string pump =
      "wants_high = 'us'\ndef play():\n    n = 0\n"
      "    while choose('us', [False, True], blind=True):\n        n += 1\n    return "
      "result(n=n)\n";
  CHECK_THROWS_WITH(exact_mean(game_from(pump)), ContainsSubstring("may never end"));
}

TEST_CASE("a side is not barred from an option that gains without end", "[solver]") {
  const std::string pump = R"(wants_high = "us"
def play():
    n = 0
    if choose("us", ["stop", "pump"], blind=True) == "pump":
        while choose("us", [False, True], blind=True):
            n += 1
    return result(n=n)
)";
  CHECK_THROWS_WITH(exact_mean(game_from(pump)), ContainsSubstring("may never end"));

  const model::Settings hide_and_seek = game_from(R"(wants_high, wants_low = "hider", "seeker"
def play():
    turns = 0
    found = choose("hider", ["surrender", "run"], blind=True) == "surrender"
    while not found:
        turns += 1
        found = choose("seeker", [0, 1], blind=True) == choose("hider", [0, 1], blind=True)
    return result(turns=turns)
)");
  CHECK_FALSE(is_solved(hide_and_seek));
  CHECK_THAT(exact_mean(hide_and_seek), WithinAbs(2, 0.05));
}

TEST_CASE("a secret that makes no difference leaves the play optimal", "[solver]") {
  const std::string text =
      "wants_high, wants_low = 'a', 'b'\ndef play():\n    weather = roll(d6)\n"
      "    ours = choose('a', [1, 3, 2], blind=True)\n    theirs = choose('b', [1, 2], "
      "blind=True)\n"
      "    return result(x=ours * weather - theirs)\n";
  CHECK(is_solved(game_from(text)));
  CHECK_THAT(exact_mean(game_from(text)), WithinAbs(8.5, 1e-12));
}

TEST_CASE("a fault that only some play comes to is found", "[solver]") {
  const std::string text =
      "wants_high = 'us'\ndef play():\n    n = choose('us', [2, 1, 0], blind=True)\n    return "
      "result(x=n + 0 * (6 // n))\n";
  for (const runner::Engine engine : kEveryEngine)
    CHECK_THROWS_WITH(outcome_on(engine, game_from(text), 10), ContainsSubstring("rules.kd:4:"));
}

TEST_CASE("a game that is too large is refused, and a solve can be stopped", "[solver]") {
  const model::Settings vast = game_from(
      "wants_high = 'us'\ndef play():\n    a = b = c = 0\n    for turn in range(40):\n"
      "        a, b, c = b, c, (a + roll(d1000) * choose('us', [1, 2], a=a, b=b, c=c)) % 1000\n"
      "    return result(x=a * b % 7 + c)\n");
  CHECK_THROWS_AS(exact::best_play(vast.resolve(), {}), model::Refusal);
  std::stop_source stopped;
  stopped.request_stop();
  CHECK_THROWS_AS(exact::best_play(vast.resolve(), stopped.get_token()), exact::Stopped);
}

}  // namespace
}  // namespace killdice::testing
