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
void print_row(const std::string& name, const model::Histogram& counts,
               const model::Probabilities& odds, double trials) {
  // With less variance a count is too far from normal to be measured in standard errors.
  constexpr double kLeastVariance = 25;
  const double sampled_mean = mean(counts);
  double exact_mean = 0;
  double furthest = 0;
  for (const auto& [value, chance] : odds.bins()) {
    exact_mean += static_cast<double>(value) * chance;
    const double variance = trials * chance * (1 - chance);
    if (variance < kLeastVariance) continue;
    const double gap = std::abs(static_cast<double>(counts[value]) - trials * chance);
    furthest = std::max(furthest, gap / std::sqrt(variance));
  }
  fmt::print("  {:<24}{:>12.7f}{:>12.7f}{:>12.1f}\n", name, sampled_mean, exact_mean, furthest);
}

void print_table(const model::Kind& kind, const model::Tally& tally, const model::Odds& odds) {
  const auto trials = static_cast<double>(tally.trials);
  fmt::print("  {:<24}{:>12}{:>12}{:>12}\n", "mean of", "vector", "exact", "worst gap");
  for (std::size_t metric = 0; metric < kind.metrics.size(); ++metric) {
    print_row(kind.metrics[metric].name, tally.histograms[metric], odds.distributions[metric],
              trials);
  }
  for (std::size_t man = 0; man < odds.items.size(); ++man) {
    print_row(fmt::format("man_{}", man + 1), {tally.trials - tally.items[man], tally.items[man]},
              {1 - odds.items[man], odds.items[man]}, trials);
  }
  fmt::print("  The worst gap is that of any one value's count, in standard errors.\n\n");
}

}  // namespace

TEST_CASE("the vector engine has the exact odds over billions of trials", "[.][long]") {
  const model::Settings settings = expected_case(GENERATE("wall-game2", "mortar-medium")).settings;
  Play play = play_on(runner::Engine::vector, settings, trials_asked_for());
  play.method.threads = runner::thread_count({});
  fmt::print("{}\n", play.command());

  const model::Tally tally = checked_tally(play);
  const model::Odds odds = exact::solve(settings.resolve(), {});
  print_table(settings.kind(), tally, odds);
  CHECK(disagreement(settings.kind().metrics, tally, odds) == kNothingWrong);
}

}  // namespace killdice::testing
