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
  CHECK(first_reach("    return result(x=7)\n", engine) == model::Reach{7, 7, 0});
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

TEST_CASE("The hits of many dice leap only as far as they can be expected ever to") {
  const model::Reach hits = first_reach("    return result(x=pool(6000, d6).count(6))\n");
  CHECK(hits.greatest == 6000);
  CHECK(hits.leap > 400);
  CHECK(hits.leap < 500);
}

TEST_CASE("A cell that the vector engine refuses is played by the reference engine, if allowed") {
  const model::Settings settings(*testing::rules_from_text(R"(def down():
    return 1 + down() if chance(50) else 0
def play():
    return result(x=down())
)"));
  const Task task{settings, {}, 1000};
  CHECK_THROWS_AS(run_one({}, task), model::InputError);
  CHECK(run_one({.falls_back = true}, task) == run_one({.engine = Engine::reference}, task));
}

}  // namespace
}  // namespace killdice::runner
