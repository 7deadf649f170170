#include "vector/batch/library/dicts.hpp"

#include <algorithm>
#include <map>

#include "language/values/from_sheets.hpp"
#include "vector/batch/library/cases.hpp"

namespace killdice::vector::batch {
namespace {

/// Past this many pairs of a dict and a key, only those that a lane has are looked for.
constexpr std::size_t kMostPairs = 2048;
constexpr int kChoresToFind = 4;
constexpr int kChoresOfCompoundKey = 80;

/// A number that equal keys share, as 1, 1.0 and True do.
std::uint64_t number_of_key(Machine& m, const Wide& key) {
  if (key.is_number()) return Value::of_decimal(key.number().low() + 0.0).identity();
  std::vector<std::uint64_t> parts;
  if (key.is(Type::tuple)) {
    m.columns.chores += kChoresOfCompoundKey;
    for (const Slot& slot : items_in(m, key).slots) parts.push_back(number_of_key(m, slot.item));
  } else if (key.is(Type::die) && key.fixed().die().count > 0) {
    const language::Die& die = key.fixed().die();
    parts = {Value::unset().identity(), 1ULL * die.count, 1ULL * die.sides, 1ULL * die.lowest};
  } else {
    return key.identity();
  }
  // These are the identities of whole numbers, which no other key uses.
  return m.compound_keys.try_emplace(std::move(parts), m.compound_keys.size()).first->second;
}

/// The key as the dict would have it: see language::KeywordIndex.
Wide key_for(Machine& m, const Wide& dict, const Wide& key) {
  if (m.heap.sheets == nullptr || !key.types().meets(Type::word)) return key;
  Wide spelt;
  const Column has_keywords =
      tabulate(m, dict, [](const Wide& one) { return one.thing().has_keywords; });
  m.when(has_keywords, [&] {
    spelt = by_option(m, key, [&](const Wide& one) {
      if (!one.is(Type::word)) return one;
      const language::KeywordIndex::Found found = m.heap.sheets->keywords.find(one.fixed().word());
      if (found.slip != nullptr) m.fail(*found.slip);
      return Wide::of(Value::of(Type::word, found.key));
    });
  });
  return merged(m, has_keywords, spelt, key);
}

/// The entry of each pair of a dict and a key, as the address of its flag.
struct Entries : Cells {
  /// Whether a pair has no entry in any lane.
  bool has_missing = false;
};

Entries entries_for(Machine& m, const Wide& dict, const Wide& key, bool adds) {
  const Cases keys = cases_of(m, key);
  const Cells dicts = cells_of(dict, [](Thing& thing) { return Address{&thing}; });
  const auto ways = static_cast<int>(keys.all.size());
  const Column row = m.columns.multiply(m.columns.subtract(dicts.index, dicts.first), ways);
  Entries entries;
  entries.index = m.columns.add(row, keys.index);
  entries.first = keys.first;
  entries.addresses.resize(dicts.addresses.size() * ways);
  const auto find = [&](int pair) {
    m.columns.chores += kChoresToFind;
    Thing& thing = *dicts.addresses[pair / ways].thing;
    const std::uint64_t number = number_of_key(m, keys.all[pair % ways]);
    auto found = thing.entries->find(number);
    if (found == thing.entries->end() && adds) {
      found = thing.entries->emplace(number, thing.cells.size()).first;
      m.store.add_cells(thing, 3);
      thing.cells[found->second].value = Wide::flag(0);
      // It keeps a record that is a key from being given back, and its address used again.
      thing.cells[found->second + 2].value = keys.all[pair % ways];
    }
    entries.has_missing |= found == thing.entries->end();
    if (found != thing.entries->end()) entries.addresses[pair] = {&thing, found->second};
  };
  if (adds || entries.addresses.size() > kMostPairs) {
    for (const int index : m.columns.numbers_in(entries.index, m.active()))
      find(index - keys.first);
  } else {
    for (int pair = 0; pair < std::ssize(entries.addresses); ++pair) find(pair);
  }
  return entries;
}

Column presence_in(Machine& m, const Entries& entries) {
  const Few<Wide> absent(entries.has_missing ? entries.addresses.size() : 0, Wide::flag(0));
  return m.gather(entries.index, entries.first, entries.addresses, absent).first.number();
}

Cells values_of(Cells entries) {
  for (Address& address : entries.addresses) ++address.cell;
  return entries;
}

/// Cases that differ may be one key, as 1 and 1.0 are, and a cell must not be stored to twice.
void merge_repeats(Machine& m, Cells& cells) {
  std::map<std::pair<Thing*, int>, double> places;
  Few<double> firsts;
  for (Address& address : cells.addresses) {
    const auto own = static_cast<double>(cells.first + std::ssize(firsts));
    firsts.push_back(address.thing == nullptr
                         ? own
                         : places.try_emplace({address.thing, address.cell}, own).first->second);
    if (firsts.back() != own) address = {};
  }
  cells.index = m.columns.look_up(cells.index, cells.first, firsts);
}

}  // namespace

Wide make_dict(Machine& m) {
  Wide dict = m.make(Type::dict, 1);
  dict.thing().entries = std::make_unique<std::unordered_map<std::uint64_t, int>>();
  dict.thing().cells[0].value = make_list(m, Type::list, {});
  return dict;
}

void index_entries(Machine& m, Thing& dict) {
  dict.entries = std::make_unique<std::unordered_map<std::uint64_t, int>>();
  for (int cell = 1; cell < std::ssize(dict.cells); cell += 3)
    dict.entries->emplace(number_of_key(m, dict.cells[cell + 2].value), cell);
}

Wide copy_of_dict(Machine& m, const Wide& dict) {
  return by_option(m, dict, [&](const Wide& one) {
    Thing& from = one.thing();
    Wide copy = m.make(Type::dict, from.cells.size());
    Thing& to = copy.thing();
    to.entries = std::make_unique<std::unordered_map<std::uint64_t, int>>(*from.entries);
    to.has_keywords = from.has_keywords;
    to.cells[0].value = make_list(m, Type::list, items_in(m, keys_of(m, one)));
    for (int cell = 1; cell < std::ssize(from.cells); ++cell)
      to.cells[cell].value = m.read(from, cell);
    return copy;
  });
}

Column has_key(Machine& m, const Wide& dict, const Wide& key) {
  return presence_in(m, entries_for(m, dict, key_for(m, dict, key), false));
}

Slot find_entry(Machine& m, const Wide& dict, const Wide& key) {
  const Entries entries = entries_for(m, dict, key_for(m, dict, key), false);
  Column present = presence_in(m, entries);
  return {std::move(present), load(m, values_of(entries))};
}

void set_entry(Machine& m, const Wide& dict, const Wide& given, const Wide& value) {
  const Wide key = key_for(m, dict, given);
  Entries entries = entries_for(m, dict, key, true);
  if (!key.types().are_all(kAtoms) && !key.is_number()) merge_repeats(m, entries);
  m.when(m.columns.negate(presence_in(m, entries)), [&] {
    append(m, keys_of(m, dict), key);
    store(m, entries, Wide::flag(1));
  });
  store(m, values_of(entries), value);
}

Wide make_view(Machine& m, Type type, const Wide& dict) {
  Wide view = m.make(type, 1);
  view.thing().cells[0].value = dict;
  return view;
}

Wide viewed(Machine& m, Type type, const Wide& dict, const Wide& key) {
  if (type != Type::values && type != Type::items) return key;
  Wide value = load(m, values_of(entries_for(m, dict, key, false)));
  return type == Type::values ? value : make_tuple(m, {key, value});
}

}  // namespace killdice::vector::batch
