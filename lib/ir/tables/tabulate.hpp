#pragma once

#include "ir/form.hpp"

namespace killdice::ir {

/// The same form, with tables in place of whatever is quicker to look up than to work out: most
/// divisions and decimals, and chains of operations on one or two small numbers. Its ranges are
/// tighter too, and its draws have no guards. A table by two indexes has 256 entries at most.
Ssa tabulate(const Ssa& ssa);

}  // namespace killdice::ir
