// killdice_try_programs FIRST COUNT    holds the vector engine to the interpreter on random
// programs killdice_try_programs SEED           prints one of them killdice_try_programs - tries
// the rules file on standard input
#include <fmt/core.h>

#include <iostream>
#include <iterator>
#include <map>
#include <string>

#include "compiler/oracles/verdict.hpp"

int main(int argc, char** argv) {
  using namespace killdice::testing;  // NOLINT(google-build-using-namespace)
  if (argc < 2 || argc > 3) {
    std::cerr << "usage: killdice_try_programs FIRST COUNT | SEED | -\n";
    return 2;
  }
  if (std::string(argv[1]) == "-") {
    const Verdict verdict = try_program({std::istreambuf_iterator<char>(std::cin), {}}, 1);
    fmt::print("{} {}\n", verdict.outcome, verdict.detail);
    return verdict.outcome == "wrong" ? 1 : 0;
  }
  const std::uint64_t first = std::stoull(argv[1]);
  if (argc == 2) {
    std::cout << program_for(first);
    return 0;
  }
  std::map<std::string, int> counts;
  for (std::uint64_t seed = first; seed < first + std::stoull(argv[2]); ++seed) {
    const Verdict verdict = try_program(program_for(seed), seed);
    const bool is_refused = verdict.outcome == "refused";
    const std::string name = is_refused ? "refused: " + verdict.detail : verdict.outcome;
    if ((++counts[name] == 1 && is_refused) || verdict.outcome == "wrong") {
      std::cout << fmt::format("program {}: {}: {}", seed, verdict.outcome, verdict.detail)
                << std::endl;
    }
  }
  for (const auto& [name, count] : counts) std::cout << fmt::format("{:>7}  {}\n", count, name);
  return counts.count("wrong") > 0 ? 1 : 0;
}
