#pragma once

#include <memory>

#include "rules/kind.hpp"
#include "rules/sampler.hpp"
#include "vector/targets.hpp"

// One kernel for each kind, compiled once for each target.
namespace killdice::vector {

using SamplerPointer = std::unique_ptr<rules::Sampler>;

SamplerPointer make_sampler(Target target, const rules::Assault& assault,
                            const rules::Tests& tests);
SamplerPointer make_sampler(Target target, const rules::Town& town, const rules::Tests& tests);
SamplerPointer make_sampler(Target target, const rules::Barrage& barrage,
                            const rules::Tests& tests);

}  // namespace killdice::vector
