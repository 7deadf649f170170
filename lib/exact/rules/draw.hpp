#pragma once

#include "dice/distributions.hpp"
#include "ir/form.hpp"

namespace killdice::exact::rules {

/// The chance of each value, from 0, of a draw that is no choice.
dice::Distribution chances_of_draw(const ir::Ssa& ssa, const ir::Node& draw, double operand);

}  // namespace killdice::exact::rules
