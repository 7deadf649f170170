// Dice that stand on a unit's card, and picking at random.
#include "compiler/every_engine.hpp"
#include "support/catch.hpp"

namespace killdice::testing {
namespace {

TEST_CASE("a sum of dice and numbers is a die", "[builtins]") {
  const auto [die, mean] = GENERATE(table<std::string, double>({
      {"D6 + 1", 4.5},
      {"2d6 - 2", 5},
      {"6 + d3", 8},
      {"d6 + d4", 6},
      {"d6 - d4", 1},
      {"reroll(d6, [1, 2])", 25.0 / 6},
      {"reroll(2d6, [2]) + 1", 8 + 5.0 / 36},
      {"explode(d6)", 4.2},
      {"explode(d6, times=2)", 3.5 * (1 + 1.0 / 6 + 1.0 / 36)},
  }));
  INFO(die);
  CHECK_THAT(mean_on_every_engine("return result(x=roll(" + die + "))"), WithinAbs(mean, 1e-9));
}

TEST_CASE("cards may mix numbers, dice and words", "[builtins]") {
  CHECK_THAT(mean_on_every_engine(
                 R"(cards = [record(damage=2), record(damage=D6 + 1), record(damage="none")]
card = pick(cards)
return result(x=0 if card.damage == "none" else roll(card.damage)))"),
             WithinAbs((2 + 4.5) / 3, 1e-9));
}

TEST_CASE("a die of words is still not compared with a word", "[builtins]") {
  check_fault_on_every_engine(R"(shot = pick(["miss", die(["hit", "miss"])])
return result(x=shot == "hit"))",
                              "until it is thrown");
}

TEST_CASE("every order of a shuffle is as likely, and the list is left alone", "[builtins]") {
  const model::Probabilities odds = odds_on_every_engine(R"(deck = [1, 2, 3][:roll(d2) + 1]
hand = shuffled(deck)
return result(x=100 * hand[0] + 10 * hand[1] + deck[0]))");
  for (const int either : {121, 211}) CHECK_THAT(odds[either], WithinAbs(1.0 / 3, 1e-9));
  for (const int longer : {131, 231, 311, 321}) CHECK_THAT(odds[longer], WithinAbs(1.0 / 12, 1e-9));
}

TEST_CASE("picking from nothing is a fault", "[builtins]") {
  check_fault_on_every_engine("return result(x=pick([4, 5][:roll(d3) - 1]))", "empty");
}

}  // namespace
}  // namespace killdice::testing
