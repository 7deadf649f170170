#pragma once

#include "vector/batch/machine/choices.hpp"

// Records. Each has a cell for each of its shape's fields.
namespace killdice::vector::batch {

/// `field` is the interpreter's number for its name.
Wide read_field(Machine& m, const Wide& object, int field);
void write_field(Machine& m, const Wide& object, int field, const Wide& value);
Wide copy_of_record(Machine& m, const Wide& record);

}  // namespace killdice::vector::batch
