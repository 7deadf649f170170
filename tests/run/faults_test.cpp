// Every engine tells a fault as the interpreter does.
#include <string>

#include "model/errors.hpp"
#include "run/runner.hpp"
#include "support/catch.hpp"
#include "support/rules_files.hpp"

namespace killdice::runner {
namespace {

std::string fault_on(Engine engine, const std::string& text) {
  const Task task = {.settings = model::Settings(*testing::rules_from_text(text)),
                     .trials = 100'000};
  try {
    run_one({.engine = engine, .threads = 1}, task);
  } catch (const model::Fault& fault) {
    return fault.what();
  }
  return "no fault";
}

/// Rules that divide by zero when this holds.
std::string failing_if(const std::string& test) {
  return "def share(loot, men):\n    return loot // men\ndef play():\n    men = 0 if " + test +
         " else 3\n    return result(each=share(12, men))\n";
}

TEST_CASE("a fault has the same message on every engine", "[replay]") {
  const std::string text =
      GENERATE(as<std::string>(), failing_if("roll(d6) == 1"), failing_if("roll(d1000) == 1"),
               "def play():\n    row = roll(d4)\n    return result(n=[1, 2, 3, 4][row])\n",
               "def play():\n    men = 5\n    while men > 0:\n        men = 5\n    return "
               "result(men=men)\n");
  const std::string interpreted = fault_on(Engine::reference, text);
  CHECK_THAT(interpreted, ContainsSubstring("\n  where "));
  CHECK(fault_on(Engine::vector, text) == interpreted);
  CHECK(fault_on(Engine::exact, text) == interpreted);
}

TEST_CASE("a fault too rare to sample has its values and calls", "[replay]") {
  const std::string test = GENERATE(
      as<std::string>(), "pool(14, d6).at_least(6) == 14", "all(chance(2) for _ in range(6))",
      "sum(pool(7, d6)) == 42 and sum(pool(7, d6)) == 7",
      "roll(d1000) == 123 and roll(d1000) == 456 and roll(d1000) == 789");
  CAPTURE(test);
  CHECK(fault_on(Engine::exact, failing_if(test)) ==
        fault_on(Engine::reference, failing_if("roll(d2) == 1")));
}

TEST_CASE("a rare fault shows only faces that a d66 has", "[replay]") {
  // The only such face between 16 and 22 is 21.
  const std::string text = R"(TABLE = {66: 1}
def play():
    a = roll(d66)
    b = roll(d66)
    c = roll(d66)
    e = roll(d66)
    x = 0
    if a == b and b == c and c == e and a > 16 and a < 22:
        x = TABLE[a]
    return result(x=x)
)";
  CHECK_THAT(fault_on(Engine::exact, text), ContainsSubstring("no entry for 21,"));
}

TEST_CASE("a fault that no search finds keeps its line and cause", "[replay]") {
  const std::string hidden = "[roll(d1000), roll(d1000), roll(d1000)] == [123, 456, 789]";
  CHECK_THAT(fault_on(Engine::exact, failing_if(hidden)),
             ContainsSubstring("rules.kd:2:") && ContainsSubstring("zero"));
}

}  // namespace
}  // namespace killdice::runner
