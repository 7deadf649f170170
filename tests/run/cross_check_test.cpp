#include "run/cross_check.hpp"

#include <string>

#include "run/runner.hpp"
#include "support/catch.hpp"
#include "support/rules_files.hpp"
#include "support/settings.hpp"

namespace killdice::runner {
namespace {

Task task_of_rules(const std::string& results, std::uint64_t trials) {
  const auto kind = testing::rules_from_text("def play():\n    return result(" + results + ")\n");
  return {.settings = model::Settings(*kind), .trials = trials};
}

CellResult result_on(Engine engine, const Task& task) {
  CellResult only;
  run_cells({.engine = engine, .threads = 1}, 1, [&](std::size_t) { return task; },
            {[&](std::size_t, CellResult result) { only = std::move(result); }});
  return only;
}

TEST_CASE("the interpreter contradicts the result of other rules", "[cross-check]") {
  const Engine engine = GENERATE(Engine::vector, Engine::exact);
  const auto [right, wrong] = GENERATE(table<std::string, std::string>({
      {"win=chance(31)", "win=False"},
      {"win=chance(31)", "win=chance(50)"},
      {"win=chance(50), n=roll(d6)", "win=chance(50), n=roll(d6) + 1"},
      {"n=roll(d1000)", "n=500"},
  }));
  CAPTURE(right, wrong, name_of(engine));
  const Task task = task_of_rules(right, 20'000);
  CHECK_FALSE(is_miscompiled({}, task, result_on(engine, task)));
  CHECK(is_miscompiled({}, task, result_on(engine, task_of_rules(wrong, task.trials))));
}

TEST_CASE("the interpreter contradicts no case of the language", "[cross-check]") {
  for (const testing::LanguageCase& one : testing::language_cases()) {
    if (one.group == "fault") continue;
    CAPTURE(one.name);
    const Task task = {.settings = one.settings};
    CHECK_FALSE(is_miscompiled({}, task, {.outcome = one.answer, .instruction_set = "any"}));
  }
}

TEST_CASE("rare values, rare faults and given tests raise no alarm", "[cross-check]") {
  const Engine engine = GENERATE(Engine::vector, Engine::exact);
  Task task = task_of_rules("n=roll(d6), loot=100000 * (roll(d300) == 1)", GENERATE(1, 16, 5000));
  CHECK_FALSE(is_miscompiled({}, task, result_on(engine, task)));
  for (const char* test : {"n>=5", "loot>0", "n>6"}) {
    task.expressions = {testing::given_of(task.settings.kind(), test)};
    CHECK_FALSE(is_miscompiled({}, task, result_on(engine, task)));
  }

  const Task risky = task_of_rules("n=1 // (roll(d100) - 1)", 1);
  const CellResult lucky = result_on(Engine::vector, risky);
  REQUIRE(lucky.outcome);
  CHECK_FALSE(is_miscompiled({}, risky, lucky));
}

}  // namespace
}  // namespace killdice::runner
