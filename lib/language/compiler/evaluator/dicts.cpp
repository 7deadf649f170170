#include "language/compiler/evaluator/dicts.hpp"

#include <algorithm>
#include <set>

#include "language/compiler/evaluator/comparisons.hpp"
#include "language/compiler/evaluator/lists.hpp"
#include "language/values/from_sheets.hpp"

namespace killdice::language::compiler {
namespace {

/// A dict whose whole keys are further apart than this is searched, and not made a table.
constexpr double kWidestKeyTable = 4096;

void check_key(Machine& m, AbstractValue key, int depth = 0) {
  key = m.require(key, ~Kinds(Kind::list, Kind::dict, Kind::keys, Kind::items),
                  "a list or a dict cannot be a key; write a tuple, as in (1, 2)");
  if (!m.heap.may_be(key, Kind::tuple) || depth > kMostNesting) return;
  m.spend();
  m.when(m.heap.is_of(key, Kind::tuple), [&] {
    for (const Slot& slot : view(m, m.heap.narrow(key, Kind::tuple)).slots) {
      m.when(slot.present, [&] { check_key(m, slot.value, depth + 1); });
    }
  });
}

std::vector<Id> matches_of(Machine& m, const Contents& entries, AbstractValue key) {
  check_key(m, key);
  std::vector<Id> matches;
  matches.reserve(entries.slots.size());
  for (const Slot& slot : entries.slots) {
    m.spend();
    matches.push_back(m.flag_if(slot.present, [&] { return equals(m, slot.key, key); }));
  }
  return matches;
}

/// Where every key is fixed and the one asked for is a whole number or a word, the dict is a table.
std::optional<Entry> look_up(Machine& m, const Contents& entries, AbstractValue key) {
  const bool by_word = m.heap.is_only(key, Kind::word);
  if (!by_word && !key.is_integer()) return std::nullopt;
  std::vector<std::pair<int, AbstractValue>> cases;
  for (const Slot& slot : entries.slots) {
    if (slot.present != Graph::kTrue || slot.key.is_choice()) return std::nullopt;
    if (by_word) {
      if (slot.key.atom == key.atom) return Entry{Graph::kTrue, slot.value};
      if (m.heap.is(key, slot.key.atom) == Graph::kFalse) continue;
      cases.emplace_back(m.heap.code(slot.key.atom), slot.value);
    } else if (slot.key.number != kNoId) {
      if (!slot.key.is_integer() || !m.graph.is_constant(slot.key.number)) return std::nullopt;
      if (slot.key.number == key.number) return Entry{Graph::kTrue, slot.value};
      if (!m.graph.range(key.number).holds(m.graph.range(slot.key.number))) continue;
      cases.emplace_back(static_cast<int>(m.graph.value(slot.key.number)), slot.value);
    }
  }
  if (cases.empty()) return Entry{Graph::kFalse, {}};

  std::set<int> keys;
  for (const auto& [known, value] : cases) keys.insert(known);
  if (by_word) {
    const auto is_known = [&](Atom atom) { return keys.count(m.heap.code(atom)) > 0; };
    return Entry{m.heap.test(key, is_known), m.heap.pick(key.code, cases)};
  }
  if (1.0 * *keys.rbegin() - *keys.begin() > kWidestKeyTable) return std::nullopt;
  ir::Table known = {.first_row = *keys.begin() - 1};
  for (int at = known.first_row; at <= *keys.rbegin() + 1; ++at) {
    known.entries.push_back(static_cast<double>(keys.count(at)));
  }
  return Entry{m.graph.table(std::move(known), key.number), m.heap.pick(key.number, cases)};
}

/// How many different keys the slots can have, if they are words or whole numbers.
double most_keys(Machine& m, const std::vector<Slot>& slots) {
  std::set<Atom> others;
  std::optional<Interval> numbers;
  for (const Slot& slot : slots) {
    if (m.heap.may_be(slot.key, {Kind::tuple, Kind::range})) return kMostItems;
    for (const Atom atom : m.heap.atoms(slot.key)) {
      if (m.heap.kind(atom) != Kind::number) others.insert(atom);
    }
    if (slot.key.number == kNoId) continue;
    if (m.graph[slot.key.number].decimal) return kMostItems;
    const Interval range = m.graph.range(slot.key.number);
    numbers = hull(numbers.value_or(range), range);
  }
  const double most = static_cast<double>(others.size()) + (numbers ? numbers->size() : 0);
  return std::min<double>(most, kMostItems);
}

Entry find_entry(Machine& m, const Contents& entries, AbstractValue key) {
  if (const auto entry = look_up(m, entries, key)) return *entry;
  const std::vector<Id> matches = matches_of(m, entries, key);
  Entry entry = {Graph::kFalse, {}};
  for (std::size_t i = 0; i < matches.size(); ++i) {
    if (matches[i] == Graph::kFalse) continue;
    entry = {m.graph.either(entry.found, matches[i]),
             m.heap.merge(matches[i], entries.slots[i].value, entry.value)};
  }
  return entry;
}

Id flag_of_keywords(Heap& heap, AbstractValue value) {
  return heap.test(value, [&](Atom atom) {
    return heap.kind(atom) == Kind::dict && heap[atom].layout == kHasKeywords;
  });
}

}  // namespace

const Contents& entries_of(Machine& m, AbstractValue dict) {
  return m.heap.open(m.heap.pick(dict, [&](Atom atom) {
    const AbstractValue inside = m.heap.read(atom, 0);
    if (m.heap.kind(atom) == Kind::dict) return inside;
    return m.heap.pick(inside, [&](Atom viewed) { return m.heap.read(viewed, 0); });
  }));
}

AbstractValue key_for(Machine& m, AbstractValue dict, AbstractValue key) {
  Heap& heap = m.heap;
  if (heap.sheets == nullptr || !heap.may_be(key, Kind::word)) return key;
  const Id has_keywords = flag_of_keywords(heap, heap.pick(dict, [&](Atom atom) {
    return heap.kind(atom) == Kind::dict ? AbstractValue{atom} : heap.read(atom, 0);
  }));
  if (has_keywords == Graph::kFalse) return key;
  const AbstractValue spelt = heap.pick(key, [&](Atom atom) {
    if (heap.kind(atom) != Kind::word)
      return AbstractValue{atom, kNoId, heap.kind(atom) == Kind::number ? key.number : kNoId};
    const KeywordIndex::Found found = heap.sheets->keywords.find(heap.text(atom));
    if (found.slip != nullptr)
      m.fault_if(m.graph.both(has_keywords, heap.is(key, atom)), *found.slip);
    return AbstractValue{heap.word(*found.key)};
  });
  return heap.merge(has_keywords, spelt, key);
}

AbstractValue make_dict_like(Machine& m, AbstractValue value) {
  const auto empty = [&](int layout) {
    return make_object(m, Kind::dict, layout, {m.heap.store(std::vector<Slot>())});
  };
  return m.choose(
      flag_of_keywords(m.heap, value), [&] { return empty(kHasKeywords); },
      [&] { return empty(kNoId); });
}

Entry entry_in(Machine& m, AbstractValue dict, AbstractValue key) {
  key = key_for(m, dict, key);
  return find_entry(m, entries_of(m, dict), key);
}

AbstractValue with_entry(Machine& m, const Contents& entries, AbstractValue key,
                         AbstractValue value) {
  const std::vector<Id> matches = matches_of(m, entries, key);
  std::vector<Slot> slots = entries.slots;
  for (std::size_t i = 0; i < matches.size(); ++i) {
    slots[i].value = m.heap.merge(matches[i], value, slots[i].value);
  }
  const Id is_new = m.facts.settle(m.graph.negate(find_entry(m, entries, key).found));
  if (is_new == Graph::kFalse) return m.heap.store(std::move(slots), entries.length, entries.dense);
  slots.push_back({is_new, value, key});
  const Id most = m.constant(most_keys(m, slots));
  return m.heap.store(std::move(slots), m.graph.minimum(m.graph.add(entries.length, is_new), most));
}

}  // namespace killdice::language::compiler
