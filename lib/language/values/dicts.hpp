#pragma once

#include "language/values/heap.hpp"

// Dicts, by linear search while they are small and then by open addressing.
namespace killdice::language {

Dict& new_dict(Heap& heap);
Dict& copy_of(Heap& heap, const Dict& dict);

/// The key's value, or null.
Value* find_entry(Heap& heap, const Dict& dict, Value key);
/// Faults if the key is not there.
Value entry_of(Heap& heap, const Dict& dict, Value key);
void set_entry(Heap& heap, Dict& dict, Value key, Value value);

}  // namespace killdice::language
