#pragma once

#include <memory>

#include "games/kinds.hpp"
#include "model/sampler.hpp"
#include "vector/targets.hpp"

// One kernel for each kind, compiled once for each target.
namespace killdice::vector {

class ExpressionPlans;

using SamplerPointer = std::unique_ptr<model::Sampler>;
using SharedExpressions = std::shared_ptr<const ExpressionPlans>;

SamplerPointer make_sampler(Target target, const games::Assault& assault,
                            SharedExpressions expressions);
SamplerPointer make_sampler(Target target, const games::Town& town, SharedExpressions expressions);
SamplerPointer make_sampler(Target target, const games::Barrage& barrage,
                            SharedExpressions expressions);

}  // namespace killdice::vector
