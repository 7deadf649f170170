#pragma once

#include <memory>

#include "games/kinds.hpp"
#include "model/sampler.hpp"
#include "vector/targets.hpp"

// One kernel for each kind, compiled once for each target.
namespace killdice::vector {

using SamplerPointer = std::unique_ptr<model::Sampler>;

SamplerPointer make_sampler(Target target, const games::Assault& assault,
                            const model::Tests& tests);
SamplerPointer make_sampler(Target target, const games::Town& town, const model::Tests& tests);
SamplerPointer make_sampler(Target target, const games::Barrage& barrage,
                            const model::Tests& tests);

}  // namespace killdice::vector
