// What saved work relies on: a file's identity, and the counts that a seed gives it.
#include <fmt/core.h>

#include <cstdlib>
#include <fstream>

#include "dice/address.hpp"
#include "model/digest.hpp"
#include "playing.hpp"
#include "support/catch.hpp"
#include "support/data.hpp"
#include "support/rules_files.hpp"

namespace killdice::testing {
namespace {

/// Each case runs into a second block, so that the size of a block is signed too.
std::string sign_rules_files() {
  constexpr std::uint64_t kSeed = 0x0123'4567'89ab'cdef;
  constexpr std::uint64_t kOddTrials = 37;
  std::string signature = fmt::format("stream {}\n", dice::kRulesFileStream);
  const auto add = [&](const std::string& name, const model::Settings& settings) {
    model::Digest counts;
    for (const auto& histogram :
         sample(settings, block_trials(settings) + kOddTrials, kSeed).histograms) {
      for (const auto& [value, count] : histogram.bins()) counts.add(value).add(count);
    }
    signature += fmt::format("{} {:016x} {}\n", name, settings.kind().identity(), counts.text());
  };
  for (const LanguageCase& known : language_cases()) {
    if (known.fault_line == 0) add(known.name, known.settings);
  }
  for (const std::string game : {"wall", "barrage", "town"})
    add(game, model::Settings(*rules_file("cases/" + game + ".kd")));
  return signature;
}

TEST_CASE("a rules file has the identity and the counts that its stream is signed with",
          "[signature]") {
  const std::string name = "language/reference-signature.txt";
  const std::string now = sign_rules_files();
  if (std::getenv("KILLDICE_RENEW_SIGNATURE") != nullptr) std::ofstream(data_path(name)) << now;
  INFO(
      "If the change is meant, raise dice::kRulesFileStream and run\n"
      "  KILLDICE_RENEW_SIGNATURE=1 build/tests/test_language '[signature]'");
  CHECK(now == read_data(name));
}

}  // namespace
}  // namespace killdice::testing
