#include "compiler/every_engine.hpp"

#include <sstream>

#include "compiler/oracles/verdict.hpp"
#include "exact/engine.hpp"
#include "model/errors.hpp"
#include "support/agreement.hpp"
#include "support/catch.hpp"
#include "support/rules_files.hpp"

namespace killdice::testing {
namespace {

constexpr std::uint64_t kTrialsOnEach = 10'000;

}  // namespace

std::string rules_that_play(const std::string& body) {
  std::string text = "def play():\n";
  std::istringstream lines(body);
  for (std::string line; std::getline(lines, line);) text += "    " + line + '\n';
  return body.find("choose(") == std::string::npos ? text : text + "wants_high = 'us'\n";
}

model::Probabilities odds_on_every_engine(const std::string& body) {
  INFO(body);
  const model::Settings settings(*rules_from_text(rules_that_play(body)));
  const model::Odds odds = exact::solve(settings.resolve(), {});
  const auto& metrics = settings.kind().metrics;
  CHECK(disagreement(metrics, play_reference(settings, kTrialsOnEach), odds) == kNothingWrong);
  CHECK(disagreement(metrics, play_vector(settings, kTrialsOnEach), odds) == kNothingWrong);
  return odds.distributions[0];
}

double mean_on_every_engine(const std::string& body) {
  const model::Probabilities odds = odds_on_every_engine(body);
  double mean = 0;
  for (const auto& bin : odds.bins()) mean += bin.value * bin.weight;
  return mean;
}

void check_fault_on_every_engine(const std::string& body, const std::string& words) {
  INFO(body);
  const model::Settings settings(*rules_from_text(rules_that_play(body)));
  CHECK_THROWS_WITH(play_reference(settings, kTrialsOnEach), ContainsSubstring(words));
  CHECK_THROWS_WITH(play_vector(settings, kTrialsOnEach), ContainsSubstring(words));
  CHECK_THROWS_WITH(exact::solve(settings.resolve(), {}), ContainsSubstring(words));
}

}  // namespace killdice::testing
