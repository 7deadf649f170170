#include "language/values/dicts.hpp"

#include <algorithm>
#include <cmath>

#include "language/advice.hpp"
#include "language/values/comparing.hpp"
#include "language/values/from_sheets.hpp"
#include "language/values/lists.hpp"
#include "language/values/showing.hpp"

namespace killdice::language {
namespace {

constexpr int kMostSearched = 8;
constexpr int kSmallestTable = 64;
constexpr std::size_t kHashedLetters = 32;

/// Fibonacci hashing.
std::uint64_t mixed(std::uint64_t hash, std::uint64_t more) {
  hash = (hash ^ more) * 0x9E3779B97F4A7C15;
  return hash ^ (hash >> 32);
}

/// Keys that are equal have the same hash, as 1, 1.0 and True do. It faults for what cannot be a
/// key.
std::uint64_t hash_of(Heap& heap, Value key, int depth = 0) {
  if (key.is_decimal()) {
    const double number = key.decimal();
    if (number != std::floor(number) || std::abs(number) > kLargestWhole)
      return mixed(0, key.identity());
    key = Value::of_whole(static_cast<int>(number));
  }
  std::uint64_t hash = 0;
  switch (key.type()) {
    case Type::whole:
    case Type::flag:
      return mixed(0, key.whole());
    case Type::none:
      return 0;
    case Type::record:
      return mixed(0, key.record().serial);
    case Type::die:
      return mixed(key.die().count, key.die().faces());
    case Type::word:
      for (const char letter : std::string_view(key.word()).substr(0, kHashedLetters)) {
        hash = mixed(hash, static_cast<unsigned char>(letter));
      }
      return hash;
    case Type::tuple:
      if (depth == kMostNesting) heap.fault("this key is nested more than {} deep", kMostNesting);
      heap.spend(key.list().size);
      for (const Value item : key.list().items())
        hash = mixed(hash + 1, hash_of(heap, item, depth + 1));
      return hash;
    default:
      heap.fault("{} cannot be a dict's key or a die's face; write a tuple, in round brackets",
                 describe(key));
  }
}

Value as_keyword(Heap& heap, Value key) {
  if (!key.is(Type::word)) return key;
  const KeywordIndex::Found found = heap.sheets->keywords.find(key.word());
  if (found.slip != nullptr) heap.fault(*found.slip);
  return Value::of(Type::word, found.key);
}

/// The entry of the table that has the key, or the empty one where it would go.
int& table_entry(Heap& heap, const Dict& dict, Value key) {
  for (std::uint64_t hash = hash_of(heap, key);; ++hash) {
    int& entry = dict.table[hash & (dict.table_size - 1)];
    if (entry == 0 || equal(heap, key, dict.keys.data[entry - 1])) return entry;
    heap.spend(1);
  }
}

void rebuild_table(Heap& heap, Dict& dict) {
  dict.table_size = std::max(kSmallestTable, 2 * dict.table_size);
  dict.table = heap.room_for<int>(dict.table_size);
  std::fill_n(dict.table, dict.table_size, 0);
  for (int i = 0; i < dict.keys.size; ++i) table_entry(heap, dict, dict.keys.data[i]) = i + 1;
}

}  // namespace

Dict& new_dict(Heap& heap) {
  const List empty{nullptr, 0, 0, heap.in_top_level};
  return *heap.make<Dict>(empty, empty, nullptr, 0);
}

Dict& copy_of(Heap& heap, const Dict& dict) {
  int* table = dict.table_size > 0 ? heap.room_for<int>(dict.table_size) : nullptr;
  std::copy_n(dict.table, dict.table_size, table);
  return *heap.make<Dict>(new_list(heap, dict.keys.items()), new_list(heap, dict.values.items()),
                          table, dict.table_size, dict.has_keywords);
}

Value* find_entry(Heap& heap, const Dict& dict, Value key) {
  if (dict.has_keywords) key = as_keyword(heap, key);
  if (dict.table != nullptr) {
    const int entry = table_entry(heap, dict, key);
    return entry == 0 ? nullptr : &dict.values.data[entry - 1];
  }
  if (!key.is_integer() && !key.is(Type::word)) hash_of(heap, key);
  for (int i = 0; i < dict.keys.size; ++i) {
    if (equal(heap, key, dict.keys.data[i])) return &dict.values.data[i];
  }
  return nullptr;
}

Value entry_of(Heap& heap, const Dict& dict, Value key) {
  if (const Value* value = find_entry(heap, dict, key)) return *value;
  if (key.is(Type::die)) heap.fault(advice::kDieAsNumber);
  heap.fault("this dict has no entry for {}, only for {}; add one, or use .get(key, otherwise)",
             brief(key), brief(Value::of(Type::keys, &dict)));
}

void set_entry(Heap& heap, Dict& dict, Value key, Value value) {
  if (Value* present = find_entry(heap, dict, key)) {
    *present = value;
    return;
  }
  if (dict.has_keywords) key = as_keyword(heap, key);
  push(heap, dict.keys, key);
  push(heap, dict.values, value);
  if (dict.keys.size <= kMostSearched) return;
  if (2 * dict.keys.size > dict.table_size) return rebuild_table(heap, dict);
  table_entry(heap, dict, key) = dict.keys.size;
}

}  // namespace killdice::language
