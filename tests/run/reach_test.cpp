#include "run/reach.hpp"

#include "run/runner.hpp"
#include "support/catch.hpp"
#include "support/rules_files.hpp"

namespace killdice::runner {
namespace {

model::Reach first_reach(const std::string& body, Engine engine = Engine::vector) {
  const model::Settings settings(*testing::rules_from_text("def play():\n" + body));
  return reach_of(engine, settings.resolve(), {}).at(0);
}

TEST_CASE("A result reaches what its rarest branch gives, on both engines") {
  const Engine engine = GENERATE(Engine::vector, Engine::reference);
  CHECK(first_reach("    return result(x=200 if roll(d5000) == 1 else 0)\n", engine) ==
        model::Reach{0, 200, 200});
  CHECK(first_reach("    return result(x=-400 if roll(3d6) == 18 else 5)\n", engine) ==
        model::Reach{-400, 5, 405});
  CHECK(first_reach("    return result(x=7)\n", engine).leap ==
        (engine == Engine::vector ? 0 : 100));
}

TEST_CASE("A count of rounds leaps little, and what a late round may lose leaps far") {
  const std::string loop = R"(    turns, lost = 0, 0
    while chance(50):
        turns += 1
        if turns > 9 and chance(1):
            lost += 200
)";
  const model::Reach turns = first_reach(loop + "    return result(x=turns)\n");
  CHECK(turns.greatest > 1000);
  CHECK(turns.leap <= 3);
  CHECK(first_reach(loop + "    return result(x=lost)\n").leap >= 200);
  CHECK(first_reach(loop + "    return result(x=500 * max(0, turns - 9))\n").leap >= 500);
}

TEST_CASE("A sum leaps by one of its terms, unless they all hang on one throw") {
  CHECK(first_reach("    return result(x=pool(6000, d6).count(6))\n") == model::Reach{0, 6000, 1});
  const auto total = [](const std::string& attack) {
    return first_reach("    x, boom = 0, roll(d1000) == 1\n    for i in range(40):\n" + attack +
                       "    return result(x=x)\n");
  };
  CHECK(total("        if roll(d6) >= 4 and roll(d6) < 3:\n            x += roll(d6)\n").leap <= 7);
  CHECK(total("        if roll(d6) == 6:\n            x += 3\n        elif roll(d6) > 3:\n"
              "            x += 1\n")
            .leap <= 7);
  CHECK(total("        if boom:\n            x += roll(d6)\n").leap == 240);
  CHECK(total("        x += boom\n").leap == 40);
}

TEST_CASE("A loop that only a rare throw starts leaps by all its rounds") {
  const auto leap_of = [](const std::string& loop) {
    return first_reach("    x, boom = roll(d3), roll(d5000) == 777\n" + loop +
                       "    return result(x=x)\n")
        .leap;
  };
  CHECK(
      leap_of("    if boom:\n        for man in range(roll(d100) + 150):\n            x += 1\n") >=
      150);
  CHECK(leap_of("    while boom:\n        x += 1\n        boom = chance(99.5)\n") >= 200);
  CHECK(leap_of("    men = 200 * boom\n    while men > 0:\n        men -= roll(d2) - 1\n        x "
                "+= 1\n") >= 300);
}

TEST_CASE("A cell that the vector engine refuses is played by the reference engine, if allowed") {
  const model::Settings settings(*testing::rules_from_text(R"(def down():
    return 1 + down() if chance(50) else 0
def play():
    return result(x=sum(a * b for a, b in zip((down() for _ in range(2)), [1, 2])))
)"));
  const Task task{settings, {}, 1000};
  CHECK_THROWS_AS(run_one({}, task), model::InputError);
  CHECK(run_one({.falls_back = true}, task) == run_one({.engine = Engine::reference}, task));
}

}  // namespace
}  // namespace killdice::runner
