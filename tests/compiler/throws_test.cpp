// `rolls`, and dice of tens and units.
#include <fmt/core.h>

#include <algorithm>

#include "compiler/every_engine.hpp"
#include "compiler/oracles/verdict.hpp"
#include "language/compiler/compile.hpp"
#include "model/errors.hpp"
#include "support/catch.hpp"
#include "support/rules_files.hpp"

namespace killdice::testing {
namespace {

std::string slaying_with(const std::string& before, const std::string& hits) {
  return fmt::format(R"({}
slain, left = 0, 3
for damage in {}:
    left -= damage
    if left <= 0:
        slain, left = slain + 1, 3
return result(slain=slain))",
                     before, hits);
}

TEST_CASE("rolls come in the order thrown, however they were looked at before", "[rolls]") {
  constexpr double kSlain = 170.0 / 81;
  CHECK_THAT(mean_on_every_engine(slaying_with("", "rolls(4, d3)")), WithinAbs(kSlain, 1e-12));
  for (const char* before : {"hits = rolls(4, d3)", "hits = rolls(die=d(roll(die([3]))), n=4)",
                             "hits = rolls(4, d3)\nassert hits.count(3) < 5",
                             "hits = rolls(4, d3)\nassert hits.at_most(1) < sum(hits) + 1"}) {
    CHECK_THAT(mean_on_every_engine(slaying_with(before, "hits")), WithinAbs(kSlain, 1e-12));
  }
}

TEST_CASE("every look at the same rolls sees the same dice", "[rolls]") {
  const std::string look =
      GENERATE("n = p.count(3)\nm = digits(p)", "m = digits(p)\nn = p.count(3)",
               "n = p.at_least(2)\nm = digits(p[::-1]) + 1000 * sum(p)",
               "n = p.at_most(1)\nm = 0\nwhile m < 200 and chance(50):\n    m += 100 + digits(p)");
  const std::string made =
      GENERATE("rolls(roll(d4) - 1, d3)", "rolls(2, die([1, 1, 3, 7]))", "rolls(2, d(roll(d3)))");
  const std::string text =
      "def digits(dice):\n    return sum(x * 10 ** i for i, x in enumerate(dice))\n" +
      rules_that_play(fmt::format("p = {}\n{}\nreturn result(both=n + 10 * m)", made, look));
  const Verdict verdict = try_program(text, 1);
  INFO(text << verdict.detail);
  CHECK(verdict.outcome == "agreed");
}

TEST_CASE("rolls that are counted or summed are compiled as a pool is", "[rolls]") {
  const auto nodes_with = [](const char* thrower) {
    const std::string body =
        fmt::format("p = {}(500, d6)\nreturn result(hits=p.at_least(4), all=sum(p))", thrower);
    const model::Settings settings(*rules_from_text(rules_that_play(body)));
    return language::compiler::compile(setup_of(settings.resolve()), {}).nodes.size();
  };
  CHECK(nodes_with("rolls") == nodes_with("pool"));
}

TEST_CASE("a loop over any number of rolls is compiled", "[rolls]") {
  CHECK_THAT(mean_on_every_engine(R"(pairs, last = 0, 0
for face in rolls(101, d6):
    pairs += face == last
    last = face
return result(pairs=pairs))"),
             WithinAbs(100.0 / 6, 1e-9));
  const model::Settings kept(
      *rules_from_text(rules_that_play(slaying_with("hits = rolls(65, d3)", "hits"))));
  CHECK_THROWS_WITH(language::compiler::compile(setup_of(kept.resolve())),
                    ContainsSubstring("rolls(...) in the loop's own line"));
}

TEST_CASE("a file's own rolls wins over the built-in", "[rolls]") {
  const std::string text =
      GENERATE("rolls = param(7)\ndef play():\n    return result(n=rolls)\n",
               "def play():\n    rolls = 7\n    return result(n=rolls)\n",
               "def of(rolls):\n    return rolls\ndef play():\n    return result(n=of(rolls=7))\n",
               "def play():\n    return result(n=rolls())\ndef rolls():\n    return 7\n");
  const model::Settings settings(*rules_from_text(text));
  CHECK(play_reference(settings, 1).histograms[0][7] == 1);
  CHECK(play_vector(settings, 1).histograms[0][7] == 1);
}

TEST_CASE("a part of one per cent can be asked for by name", "[rolls]") {
  CHECK_THAT(mean_on_every_engine("return result(made=chance(percent=0.5))"),
             WithinAbs(0.005, 1e-12));
}

TEST_CASE("d66 and its like are a d6 for each digit", "[d66]") {
  const std::string tens = "10 * roll(d6) + roll(d6)";
  const auto [spelt, meant] = GENERATE_COPY(table<std::string, std::string>({
      {"roll(d66)", tens},
      {"roll(D66)", tens},
      {"roll(1d66)", tens},
      {"roll(2d66)", tens + " + " + tens},
      {"roll(d666)", "100 * roll(d6) + " + tens},
      {"sum(pool(2, d66))", tens + " + " + tens},
      {"max(rolls(2, d66))", fmt::format("max({0}, {0})", tens)},
      {"pool(3, d66).at_least(41)", "pool(3, d6).at_least(4)"},
      {"roll(d66 if chance(50) else d(66))", tens + " if chance(50) else roll(d(66))"},
      {"roll(d(66))", "roll(die(range(1, 67)))"},
      {"{10 * a + b: a for a in range(1, 7) for b in range(1, 7)}[roll(d66)]", "roll(d6)"},
  }));
  const model::Probabilities got = odds_on_every_engine("return result(n=" + spelt + ")");
  const model::Probabilities wanted = odds_on_every_engine("return result(n=" + meant + ")");
  double furthest = 0;
  for (int n = 0; n < 700; ++n) furthest = std::max(furthest, std::abs(got[n] - wanted[n]));
  INFO(spelt);
  CHECK(furthest < 1e-12);
}

}  // namespace
}  // namespace killdice::testing
