#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "language/rulebook.hpp"
#include "model/settings.hpp"
#include "model/tally.hpp"

namespace killdice::testing {

const language::Setup& setup_of(const model::Scenario& scenario);

/// On one thread, block after block. An empty instruction set is the best.
model::Tally play_vector(const model::Settings& settings, std::uint64_t trials,
                         std::uint64_t seed = 1, const std::string& instruction_set = "",
                         const model::Expressions& expressions = {});
model::Tally play_reference(const model::Settings& settings, std::uint64_t trials,
                            std::uint64_t seed = 1);

/// What comes of holding the compiler and the vector engine to the interpreter on one file.
struct Verdict {
  /// "agreed", "agreed on a fault", "refused" or "wrong".
  std::string outcome;
  /// The refusal without its place, or what was wrong.
  std::string detail{};
};

/// A refusal, a want of memory or a broken invariant is a verdict too.
Verdict verdict_on(const std::string& text,
                   const std::function<Verdict(const model::Settings&)>& judge);

/// Where every throw can be walked, the compiled form must have the interpreter's odds and faults
/// exactly. Its plan's counts must fit them, and be the same on another instruction set
/// and from other guesses. Batches must agree too, even if the compiler refuses.
Verdict try_program(const std::string& text, std::uint64_t seed);

/// The seed also says how wild, how risky and how large it is.
std::string program_for(std::uint64_t seed);

}  // namespace killdice::testing
