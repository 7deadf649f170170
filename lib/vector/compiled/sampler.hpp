#pragma once

#include <memory>

#include "model/sampler.hpp"
#include "vector/targets.hpp"

namespace killdice::vector {

class CompiledCell;

/// Playing it throws Fault if a trial comes to one.
std::unique_ptr<model::Sampler> make_sampler(Target target,
                                             std::shared_ptr<const CompiledCell> cell);

}  // namespace killdice::vector
