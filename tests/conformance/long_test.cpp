// Hidden from a plain run, because it takes minutes. scripts/validate runs it.
#include <fmt/core.h>

#include <cmath>
#include <cstdlib>

#include "conformance/invariants.hpp"
#include "conformance/play.hpp"
#include "exact/engine.hpp"
#include "support/catch.hpp"
#include "support/expected.hpp"

namespace killdice::testing {
namespace {

/// Few unless more are asked for, because a filter such as `~[simd]` runs hidden tests too.
std::uint64_t trials_asked_for() {
  const char* text = std::getenv("KILLDICE_VALIDATE_TRIALS");
  const double trials = std::stod(text == nullptr ? "1e7" : text);
  REQUIRE((trials >= 1 && trials <= static_cast<double>(runner::kMostTrials)));
  return static_cast<std::uint64_t>(trials);
}

/// A metric's mean from both engines, and its value whose count is furthest from the odds.
void print_row(const std::string& name, rules::Histogram counts, const dice::Distribution& odds,
               double trials) {
  // With less variance a count is too far from normal to be measured in standard errors.
  constexpr double kLeastVariance = 25;
  const double sampled_mean = mean(counts);
  counts.resize(odds.size());
  double exact_mean = 0;
  double furthest = 0;
  for (std::size_t value = 0; value < odds.size(); ++value) {
    exact_mean += static_cast<double>(value) * odds[value];
    const double variance = trials * odds[value] * (1 - odds[value]);
    if (variance < kLeastVariance) continue;
    const double gap = std::abs(static_cast<double>(counts[value]) - trials * odds[value]);
    furthest = std::max(furthest, gap / std::sqrt(variance));
  }
  fmt::print("  {:<24}{:>12.7f}{:>12.7f}{:>12.1f}\n", name, sampled_mean, exact_mean, furthest);
}

void print_table(const rules::Kind& kind, const rules::Tally& tally, const rules::Odds& odds) {
  const auto trials = static_cast<double>(tally.trials);
  fmt::print("  {:<24}{:>12}{:>12}{:>12}\n", "mean of", "vector", "exact", "worst gap");
  for (std::size_t metric = 0; metric < kind.metrics.size(); ++metric) {
    print_row(kind.metrics[metric].name, tally.histograms[metric], odds.distributions[metric],
              trials);
  }
  for (std::size_t man = 0; man < odds.men.size(); ++man) {
    print_row(fmt::format("man_{}", man + 1), {tally.trials - tally.men[man], tally.men[man]},
              {1 - odds.men[man], odds.men[man]}, trials);
  }
  fmt::print("  The worst gap is that of any one value's count, in standard errors.\n\n");
}

}  // namespace

TEST_CASE("the vector engine has the exact odds over billions of trials", "[.][long]") {
  const rules::Settings settings = expected_case(GENERATE("wall-game2", "mortar-medium")).settings;
  Play play = play_on(runner::Engine::vector, settings, trials_asked_for());
  play.method.threads = runner::thread_count({});
  fmt::print("{}\n", play.command());

  const rules::Tally tally = checked_tally(play);
  const rules::Odds odds = exact::solve(settings.resolve(), {});
  print_table(settings.kind(), tally, odds);
  CHECK(disagreement(settings.kind().metrics, tally, odds) == kNothingWrong);
}

}  // namespace killdice::testing
