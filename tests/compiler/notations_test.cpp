// The notations of rulebooks and dice rollers are refused, and the fix that is offered plays.
#include <fmt/core.h>

#include "compiler/every_engine.hpp"
#include "model/errors.hpp"
#include "support/catch.hpp"
#include "support/rules_files.hpp"

namespace killdice::testing {
namespace {

/// The message alone, without the line that it shows.
std::string refusal_of_body(const std::string& body) {
  try {
    rules_from_text(rules_that_play(body));
  } catch (const model::InputError& error) {
    const std::string message = error.what();
    return message.substr(0, message.find('\n'));
  }
  return "it loads";
}

std::string giving(const std::string& value) { return "n = 3\nreturn result(x=" + value + ")"; }

TEST_CASE("each dice notation is given a fix that has its odds", "[notations]") {
  constexpr double kBestThreeOfFour = 15869.0 / 1296;
  const auto [written, fix, mean] = GENERATE_COPY(table<std::string, std::string, double>({
      {"roll(4dF)", "sum(pool(4, die([-1, 0, 1])))", 0},
      {"roll(4df)", "pool(4, die([-1, 0, 1])).at_least(1)", 4.0 / 3},
      {"roll(dF)", "roll(die([-1, 0, 1]))", 0},
      {"roll(2d%)", "sum(pool(2, d100))", 101},
      {"roll(d00)", "roll(d100)", 50.5},
      {"roll(d0)", "roll(die(range(10)))", 4.5},
      {"roll(0d6)", "sum(pool(n, d6))", 10.5},
      {"roll(nd6)", "sum(pool(n, d6))", 10.5},
      {"roll((n)d6)", "sum(pool(n, d6))", 10.5},
      {"roll(dn)", "roll(d(n))", 2},
      {"roll(2dn)", "sum(pool(2, d(n)))", 4},
      {"roll(3d)", "roll(3d6)", 10.5},
      {"roll(2d20kl1)", "min(pool(2, d20))", 7.175},
      {"roll(2d20kh)", "max(pool(2, d20))", 13.825},
      {"roll(4d6kh3)", "sum(pool(4, d6)[:3])", kBestThreeOfFour},
      {"roll(4D6K3)", "sum(pool(4, d6)[:3])", kBestThreeOfFour},
      {"roll(4d6d1)", "sum(pool(4, d6)[:-1])", kBestThreeOfFour},
      {"roll(4d6kl3)", "sum(pool(4, d6)[-3:])", 21 - kBestThreeOfFour},
      {"roll(4d6dh1)", "sum(pool(4, d6)[1:])", 21 - kBestThreeOfFour},
      {"roll(d6r1)", "sum(roll(d6) if x == 1 else x for x in rolls(1, d6))", 23.5 / 6},
      {"roll(2d6r1)", "sum(pool(2, die([x for x in range(1, 6 + 1) if x != 1])))", 8},
      {"roll(d6x10)", "roll(d6) * 10", 35},
      {"roll(6d6cs5)", "pool(6, d6).at_least(5)", 2},
      {"roll(d{0,1})", "die([0, 0, 1, 1, 2])", 0.8},
      {"roll(13d10>=5)", "pool(13, d10).at_least(5)", 7.8},
      {"roll(2d6>=7)", "roll(2d6) >= 7", 21.0 / 36},
      {"roll(4d6 > n)", "sum(x > n for x in pool(4, d6))", 2},
      {"roll(6d6==6)", "pool(6, d6).count(6)", 1},
      {"roll(d6<=2)", "roll(d6) <= 2", 1.0 / 3},
      {"4+", "roll(d6) >= 4", 0.5},
      {"5++", "roll(d6) >= 5", 1.0 / 3},
      {"2-", "roll(d6) <= 2", 1.0 / 3},
  }));
  INFO(written);
  CHECK_THAT(refusal_of_body(giving(written)), ContainsSubstring(fix));
  const std::string value = fix.starts_with("die(") ? "roll(" + fix + ")" : fix;
  CHECK_THAT(mean_on_every_engine(giving(value)), WithinAbs(mean, 1e-9));
}

TEST_CASE("exploding dice are given two lines that have their odds", "[notations]") {
  const auto [written, mean] =
      GENERATE(table<std::string, double>({{"3d6!", 12.6}, {"d10!!", 55.0 / 9}, {"2d6e", 8.4}}));
  const std::string message = refusal_of_body(giving("roll(" + written + ")"));
  INFO(message);
  std::string lines;
  std::size_t end = message.find(" write ");
  for (int line = 0; line < 2; ++line) {
    const std::size_t start = message.find('\'', end + 1) + 1;
    end = message.find('\'', start);
    lines += message.substr(start, end - start) + '\n';
  }
  CHECK_THAT(mean_on_every_engine(lines + "return result(total=total)"), WithinAbs(mean, 1e-6));
}

TEST_CASE("scores, inches and other languages' comments are told as such", "[notations]") {
  const auto [line, words] = GENERATE(table<std::string, std::string>({
      {"save = 4+", "3:13: for '4 or more' leave out the +"},
      {"save = 4+  # armour", "for '4 or more' leave out the +"},
      {"reach = 12\"", "no mark for inches"},
      {"n = 4 +", "a value is missing after '+'"},
      {"n++", "write += 1"},
      {"// a comment", "3:5: start a comment with #, not //"},
      {"  // out of line", "3:7: start a comment with #, not //"},
      {"n = 4 // a comment", "3:11: start a comment with #, not //"},
      {"n = 4 // roll with a bonus", "start a comment with #, not //"},
      {"n = 4 // for each man", "start a comment with #, not //"},
      {"n = 4 /* a comment */", "start a comment with #"},
      {"-- a comment", "3:5: start a comment with #, not --"},
      {"; a comment", "start a comment with #, not ;"},
      {"if n // n then", "write a colon in place of 'then'"},
      {"n = wound2", "nothing is called 'wound2'"},
  }));
  INFO(line);
  CHECK_THAT(refusal_of_body("n = 3\n" + line + "\nreturn result(n=n)"), ContainsSubstring(words));
}

}  // namespace
}  // namespace killdice::testing
