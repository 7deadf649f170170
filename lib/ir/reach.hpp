#pragma once

#include <span>
#include <vector>

#include "ir/form.hpp"
#include "model/reach.hpp"

namespace killdice::ir {

/// That of each result. `inputs` has that of each input, if the form has any.
std::vector<model::Reach> reach_of(const Ssa& ssa, std::span<const model::Reach> inputs = {});

}  // namespace killdice::ir
