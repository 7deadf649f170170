// Rules files whose answers are known.
#include <fmt/core.h>

#include "model/errors.hpp"
#include "playing.hpp"
#include "support/agreement.hpp"
#include "support/catch.hpp"
#include "support/every_throw.hpp"
#include "support/random_scenarios.hpp"
#include "support/rules_files.hpp"

namespace killdice::testing {
namespace {

TEST_CASE("every throw of a case, walked, gives its answer", "[cases]") {
  constexpr std::uint64_t kMostWaysOfCase = 2'000'000;
  constexpr double kRarest = 1e-14;
  for (const LanguageCase& known : language_cases()) {
    if (!known.was_walked || known.fault_line > 0) continue;
    INFO(known.name);
    const auto odds = walk_every_throw(known.settings.resolve(), kMostWaysOfCase, kRarest);
    REQUIRE(odds.has_value());
    CHECK(difference(known.settings.kind().metrics, odds.value_or(model::Odds{}),
                     std::get<model::Odds>(known.answer)) == kNothingWrong);
  }
}

TEST_CASE("the reference engine's counts agree with each case's answer", "[cases]") {
  for (const LanguageCase& known : language_cases()) {
    if (known.fault_line > 0) continue;
    INFO(known.name);
    const model::Tally tally = sample(known.settings, 30'000 * test_scale(), test_seed());
    CHECK(disagreement(known.settings.kind().metrics, tally, known.answer) == kNothingWrong);
  }
}

TEST_CASE("a fault that one trial in a thousand reaches ends a run, and names its line",
          "[cases]") {
  int faults = 0;
  for (const LanguageCase& known : language_cases()) {
    if (known.fault_line == 0) continue;
    CHECK_THROWS_AS(sample(known.settings, 50'000), model::Fault);
    CHECK_THROWS_WITH(sample(known.settings, 50'000),
                      ContainsSubstring(fmt::format(".kd:{}:", known.fault_line)));
    ++faults;
  }
  CHECK(faults == 2);
}

TEST_CASE("the three games as rules files have the odds of the built-in kinds", "[twins]") {
  constexpr std::uint64_t kBlocks = 2;
  constexpr int kEvery = 3;
  const std::string file = GENERATE("wall.kd", "barrage.kd", "town.kd");
  const int round = scenarios_a_round(random_twins(file, 1, 0).built_in.kind());
  for (int number = static_cast<int>(test_seed() % kEvery); number < round * test_scale();
       number += kEvery) {
    const TwinScenarios twins = random_twins(file, test_seed(), number);
    INFO(file << ", scenario " << number);
    const std::uint64_t trials = kBlocks * block_trials(twins.written);
    const model::Tally written = sample(twins.written, trials, test_seed());
    const model::Tally built_in = sample(twins.built_in, 4 * trials, test_seed() + 1);
    const model::Kind& kind = twins.written.kind();
    CHECK(disagreement(kind.metrics, written,
                       as_counted_by(kind, twins.built_in.kind(), built_in)) == kNothingWrong);
  }
}

}  // namespace
}  // namespace killdice::testing
