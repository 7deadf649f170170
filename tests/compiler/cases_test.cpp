// The compiled form and the vector engine, on rules files whose answers are known.
#include <fmt/core.h>

#include "compiler/oracles/form_walk.hpp"
#include "compiler/oracles/verdict.hpp"
#include "language/compiler/compile.hpp"
#include "model/errors.hpp"
#include "support/agreement.hpp"
#include "support/catch.hpp"
#include "support/random_scenarios.hpp"
#include "support/rules_files.hpp"

namespace killdice::testing {
namespace {

TEST_CASE("every draw of a case's compiled form, walked, gives its answer", "[cases]") {
  constexpr std::uint64_t kMostWaysOfCase = 100'000;
  constexpr double kRarest = 1e-14;
  const bool by_insertion = GENERATE(false, true);
  int walked = 0;
  for (const LanguageCase& known : language_cases()) {
    if (!known.was_walked || known.fault_line > 0 || known.group == "fallback") continue;
    INFO(known.name);
    const auto ssa =
        language::compiler::compile(setup_of(known.settings.resolve()), {by_insertion});
    const std::optional<FormOdds> form = walk_form(ssa, kMostWaysOfCase, kRarest);
    if (!form) continue;
    ++walked;
    CHECK(form->faults.empty());
    CHECK(difference(known.settings.kind().metrics, form->odds,
                     std::get<model::Odds>(known.answer)) == kNothingWrong);
  }
  CHECK(walked >= 20);
}

TEST_CASE("the vector engine's counts agree with each case's answer", "[cases]") {
  for (const LanguageCase& known : language_cases()) {
    if (known.fault_line > 0) continue;
    INFO(known.name);
    const model::Tally tally = play_vector(known.settings, 500'000 * test_scale(), test_seed());
    CHECK(disagreement(known.settings.kind().metrics, tally, known.answer) == kNothingWrong);
  }
}

TEST_CASE("the vector engine names the line of a fault that one trial in a thousand reaches",
          "[cases]") {
  int faults = 0;
  for (const LanguageCase& known : language_cases()) {
    if (known.fault_line == 0) continue;
    CHECK_THROWS_AS(play_vector(known.settings, 50'000), model::Fault);
    CHECK_THROWS_WITH(play_vector(known.settings, 50'000),
                      ContainsSubstring(fmt::format(".kd:{}:", known.fault_line)));
    ++faults;
  }
  CHECK(faults == 2);
}

TEST_CASE("the three games as rules files have the odds of the built-in kernels", "[twins]") {
  constexpr int kTowns = 10;
  const std::string file = GENERATE("wall.kd", "barrage.kd", "town.kd");
  const bool is_town = file == "town.kd";
  const std::uint64_t trials = is_town ? 10'000 : 100'000;
  const int round = is_town ? kTowns : scenarios_a_round(random_twins(file, 1, 0).built_in.kind());
  for (int number = 0; number < round * test_scale(); ++number) {
    const TwinScenarios twins = random_twins(file, test_seed(), number);
    INFO(file << ", scenario " << number);
    const model::Kind& kind = twins.written.kind();
    const model::Tally written = play_vector(twins.written, trials, test_seed());
    const model::Tally built_in = play_vector(twins.built_in, 4 * trials, test_seed() + 1);
    CHECK(disagreement(kind.metrics, written,
                       as_counted_by(kind, twins.built_in.kind(), built_in)) == kNothingWrong);
  }
}

TEST_CASE("random programs agree with the interpreter", "[random]") {
  constexpr int kPrograms = 400;
  const std::uint64_t first = test_seed() * 1'000'000;
  int refused = 0;
  for (std::uint64_t seed = first; seed < first + kPrograms * test_scale(); ++seed) {
    const Verdict verdict = try_program(program_for(seed), seed);
    INFO("build/tests/killdice_try_programs " << seed << "\n" << verdict.detail);
    CHECK(verdict.outcome != "wrong");
    refused += verdict.outcome == "refused" ? 1 : 0;
  }
  CHECK(refused < kPrograms * test_scale() / 10);
}

}  // namespace
}  // namespace killdice::testing
