// A player gets nothing from what the rules do not show, on any engine.
#include "choices/playing.hpp"
#include "exact/best_play.hpp"
#include "support/catch.hpp"

namespace killdice::testing {
namespace {

/// Five standard errors of a chance, in `kGuesses` trials.
constexpr std::uint64_t kGuesses = 40'000;
constexpr double kLuck = 0.0125;

model::Settings guessing(const std::string& body) {
  return practised(game_from("wants_high, wants_low = 'us', 'them'\ndef play():\n" + body), 50'000);
}

void check_every_engine_gives(const std::string& body, double chance) {
  INFO(body);
  for (const runner::Engine engine : kEveryEngine)
    CHECK_THAT(mean_of(outcome_on(engine, guessing(body), kGuesses)), WithinAbs(chance, kLuck));
}

TEST_CASE("a player cannot use a die that is not yet thrown", "[secrets]") {
  const auto body = GENERATE(
      "    guess = choose('us', [1, 2], blind=True)\n    return result(right=guess == roll(d2))\n",
      "    return result(right=choose('us', [0, 1], blind=True) == pool(1, d6).at_least(4))\n",
      "    last = 1\n    for turn in range(9):\n        guess = choose('us', [1, 2], last=last)\n"
      "        last = roll(d2)\n    return result(right=guess == last)\n");
  check_every_engine_gives(body, 0.5);
  CHECK_THAT(exact::value_seeing_all(guessing(body).resolve(), {}), WithinAbs(0.5, 1e-12));
}

TEST_CASE("a player cannot use what is hidden", "[secrets]") {
  const auto body = GENERATE(
      "    coin = roll(d2)\n    return result(right=choose('us', [1, 2], blind=True) == coin)\n",
      "    hand = pool(1, d6)\n    guess = choose('us', [0, 1], blind=True)\n"
      "    return result(right=guess == hand.at_least(4))\n",
      // What was looked at before is forgotten.
      "    coin = roll(d2)\n    choose('us', [0], coin=coin)\n"
      "    return result(right=choose('us', [1, 2], blind=True) == coin)\n",
      // The order of the options tells nothing.
      "    coin = roll(d2)\n    return result(right=choose('us', [coin, 3 - coin], usual=1, "
      "blind=True) == coin)\n",
      // Nor do the fields that `by` leaves out.
      "    cups = shuffled([record(size=1, pea=True), record(size=1, pea=False)])\n"
      "    return result(right=choose('us', cups, by=['size']).pea)\n");
  check_every_engine_gives(body, 0.5);
  CHECK_THAT(exact::value_seeing_all(guessing(body).resolve(), {}), WithinAbs(1, 1e-12));
}

TEST_CASE("a player does use what is shown", "[secrets]") {
  check_every_engine_gives(
      GENERATE(
          "    coin = roll(d2)\n    return result(right=choose('us', [1, 2], coin=coin) == coin)\n",
          "    coin = roll(d2)\n    return result(right=choose('us', [1, 2], seen=['a', (coin,)]) "
          "== coin)\n",
          "    coin = roll(d2)\n    return result(right=choose('us', [1, 2], usual=3 - coin, "
          "blind=True) == coin)\n",
          "    cups = shuffled([record(pea=True), record(pea=False)])\n"
          "    return result(right=choose('us', cups, by=['pea']).pea)\n"),
      1);
}

TEST_CASE("neither side sees the other's secret choice", "[secrets]") {
  const std::string body =
      "    ours = choose('us', [1, 2], blind=True)\n    return result(right=ours != choose('them', "
      "[1, 2], blind=True))\n";
  check_every_engine_gives(body, 0.5);
  CHECK(exact::value_seeing_all(guessing(body).resolve(), {}) == 0);
}

TEST_CASE("among options that look alike, all but the usual one are taken at random", "[secrets]") {
  check_every_engine_gives(
      "    cups = [record(size=1, pea=n == 3) for n in range(4)]\n"
      "    return result(right=choose('us', cups, by=['size']).pea)\n",
      1.0 / 3);
}

}  // namespace
}  // namespace killdice::testing
