#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "games/rules_file.hpp"
#include "model/sampler.hpp"
#include "vector/targets.hpp"

// The vector engine has two ways to play a rules file. A small fight is compiled to a plan of
// passes, and a whole game is interpreted a batch at a time. The choice rests on counts of work,
// never on the clock, and only batches keep a log. The last few cells are kept, so a search
// prepares each once for all its rounds.
namespace killdice::vector {

/// Throws Refusal. Playing it throws Fault if a trial comes to one.
std::unique_ptr<model::Sampler> make_sampler(Target target, const games::RulesFile& rules,
                                             const model::Expressions& expressions,
                                             bool keeps_a_log);

/// That of each metric and then of each expression, if the cell has a compiled form to give it.
std::optional<std::vector<model::Reach>> reach_of(const games::RulesFile& rules,
                                                  const model::Expressions& expressions);

}  // namespace killdice::vector
