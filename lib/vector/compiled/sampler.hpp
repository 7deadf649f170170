#pragma once

#include <memory>

#include "games/rules_file.hpp"
#include "model/sampler.hpp"
#include "vector/targets.hpp"

namespace killdice::vector {

class CompiledCell;

std::unique_ptr<model::Sampler> make_sampler(Target target,
                                             std::shared_ptr<const CompiledCell> cell);

/// Compiles the cell, or throws Refusal. Playing it throws Fault if a trial comes to one.
std::unique_ptr<model::Sampler> make_sampler(Target target, const games::RulesFile& rules,
                                             const model::Expressions& expressions);

}  // namespace killdice::vector
