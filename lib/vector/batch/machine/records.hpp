#pragma once

#include "vector/batch/machine/choices.hpp"

// Records. Each has a cell for each of its shape's fields.
//
// A field of a record that the dice chose is gathered once, and the Choice remembers it. What is
// written to it waits as a Pending store, however often it is changed, and is scattered once: when
// the field is next used by way of one record for all lanes, or at the end of the level or the
// round in which the choice was made. Meanwhile each read by way of a choice takes in the stores
// that are pending for its records. No two are pending for one field of one record in one lane.
namespace killdice::vector::batch {

/// `field` is the interpreter's number for its name.
Wide read_field(Machine& m, const Wide& object, int field);
void write_field(Machine& m, const Wide& object, int field, const Wide& value);
Wide copy_of_record(Machine& m, const Wide& record);

/// Makes the stores that are pending for choices of this level, from this serial on; and for one
/// other.
void make_pending_stores(Machine& m, std::uint64_t first_choice = 0, std::uint64_t item = 0);
/// Of the item of a loop whose round is over: makes its stores, and frees what it has remembered.
void be_done_with(Machine& m, Choice& item);

}  // namespace killdice::vector::batch
