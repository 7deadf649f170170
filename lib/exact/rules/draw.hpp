#pragma once

#include <memory>

#include "exact/rules/kernel.hpp"
#include "exact/rules/planning/slice.hpp"

namespace killdice::exact::rules {

/// The kernel of one draw. Its input is the node's two operands, and its output the node.
std::unique_ptr<Kernel> draw_kernel(const Slice& slice, Id draw, Budget& budget);

}  // namespace killdice::exact::rules
