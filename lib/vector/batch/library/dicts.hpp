#pragma once

#include "vector/batch/library/lists.hpp"

// Dicts. The first cell has a list of each lane's keys, in the order in which they were added.
// Every key that any lane has added then has an entry of three cells: its flag, its value, and the
// key. A view's one cell has its dict.
namespace killdice::vector::batch {

Wide make_dict(Machine& m);
/// Makes the table of a dict whose cells have been filled by hand.
void index_entries(Machine& m, Thing& dict);
Wide copy_of_dict(Machine& m, const Wide& dict);
/// Each takes a dict, or a choice among dicts.
inline Wide keys_of(Machine& m, const Wide& dict) { return part_of(m, dict, 0); }
Column has_key(Machine& m, const Wide& dict, const Wide& key);
/// Its item is unset if no lane has the key.
Slot find_entry(Machine& m, const Wide& dict, const Wide& key);
void set_entry(Machine& m, const Wide& dict, const Wide& key, const Wide& value);

Wide make_view(Machine& m, Type type, const Wide& dict);
/// Of a dict, the dict itself.
inline Wide dict_of_view(Machine& m, const Wide& view) {
  return view.types() == Type::dict ? view : part_of(m, view, 0);
}
/// What a view of this type shows for a key that the dict has.
Wide viewed(Machine& m, Type type, const Wide& dict, const Wide& key);

}  // namespace killdice::vector::batch
