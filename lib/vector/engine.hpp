#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "model/kind.hpp"
#include "model/sampler.hpp"
#include "strategy/practice.hpp"

/// The fast engine: many trials side by side, one in each lane of the processor's vectors.
namespace killdice::vector {

/// The instruction sets that this machine can run, best first, in capitals. All give the same
/// counts.
const std::vector<std::string>& instruction_sets();

/// `instruction_set` is one of `instruction_sets()`, or empty for the best.
std::unique_ptr<model::Sampler> prepare(const model::Scenario& scenario,
                                        const model::Expressions& expressions,
                                        std::string_view instruction_set = "");

/// Of a rules file with choices, whose policy is like those that will be practised. Throws Refusal.
strategy::PractiseBlock prepare_practice(const model::Scenario& scenario,
                                         std::string_view instruction_set = "");

}  // namespace killdice::vector
