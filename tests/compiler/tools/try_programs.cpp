// Holds the compiler and the vector engine to the interpreter, on random rules files.
#include <fmt/core.h>

#include <iostream>
#include <iterator>
#include <map>
#include <string>
#include <vector>

#include "compiler/oracles/batch_verdict.hpp"

namespace {

constexpr const char* kUsage = R"(usage: killdice_try_programs [--games] FIRST COUNT   tries so many
       killdice_try_programs [--games] SEED          prints one
       killdice_try_programs -                       tries the file on standard input
)";

}  // namespace

int main(int argc, char** argv) {
  using namespace killdice::testing;  // NOLINT(google-build-using-namespace)
  std::vector<std::string> words(argv + 1, argv + argc);
  const bool are_games = std::erase(words, "--games") > 0;
  if (words.empty() || words.size() > 2) {
    std::cerr << kUsage;
    return 2;
  }
  if (words[0] == "-") {
    const Verdict verdict = try_program({std::istreambuf_iterator<char>(std::cin), {}}, 1);
    fmt::print("{} {}\n", verdict.outcome, verdict.detail);
    return verdict.outcome == "wrong" ? 1 : 0;
  }
  const std::uint64_t first = std::stoull(words[0]);
  if (words.size() == 1) {
    std::cout << (are_games ? game_for(first) : program_for(first));
    return 0;
  }
  std::map<std::string, int> counts;
  for (std::uint64_t seed = first; seed < first + std::stoull(words[1]); ++seed) {
    const Verdict verdict = are_games ? try_game(seed) : try_program(program_for(seed), seed);
    const bool is_refused = verdict.outcome == "refused";
    const std::string name = is_refused ? "refused: " + verdict.detail : verdict.outcome;
    if ((++counts[name] == 1 && is_refused) || verdict.outcome == "wrong") {
      std::cout << fmt::format("{} {}: {}: {}", are_games ? "game" : "program", seed,
                               verdict.outcome, verdict.detail)
                << std::endl;
    }
  }
  for (const auto& [name, count] : counts) std::cout << fmt::format("{:>7}  {}\n", count, name);
  return counts.count("wrong") > 0 ? 1 : 0;
}
