#include "language/compiler/evaluator/changes.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "language/compiler/evaluator/dicts.hpp"
#include "language/compiler/evaluator/lists.hpp"
#include "language/compiler/evaluator/numbers.hpp"

namespace killdice::language::compiler {
namespace {

void check_changeable(Machine& m, AbstractValue object) {
  m.fault_if(m.heap.test(object, [&](Atom atom) { return m.heap[atom].lasting; }),
             "what the top level has made cannot be changed; change a .copy() of it");
  for (const Atom atom : m.heap.atoms(object)) {
    if (m.heap[atom].duplicated) decline_duplicate(m);
  }
}

/// kNoId if the atom is no record, or has no such field.
int field_place(Heap& heap, Atom atom, const std::string& name) {
  if (heap.kind(atom) != Kind::record) return kNoId;
  const std::vector<std::string>& names = heap.field_names(atom);
  const auto found = std::find(names.begin(), names.end(), name);
  return found == names.end() ? kNoId : static_cast<int>(found - names.begin());
}

/// The value narrowed to records, with a fault for any that lack the field.
AbstractValue with_field(Machine& m, AbstractValue value, const std::string& name) {
  if (!m.heap.is_only(value, Kind::record)) {
    value =
        m.require(value, Kind::record,
                  fmt::format("this is {}, so it has no field '{}'",
                              m.heap.may_be(value, Kind::none) ? "None" : "not a record", name));
  }
  const Id lacks =
      m.heap.test(value, [&](Atom atom) { return field_place(m.heap, atom, name) == kNoId; });
  if (lacks != Graph::kFalse) m.fault_if(lacks, fmt::format("this record has no field '{}'", name));
  return value;
}

/// The list without the slot that has its flag.
AbstractValue without(Heap& heap, const Contents& list, const std::vector<Id>& leaves,
                      bool stays_dense) {
  Graph& graph = heap.graph();
  std::vector<Slot> slots = list.slots;
  for (std::size_t i = 0; i < slots.size(); ++i) {
    slots[i].present = graph.both(slots[i].present, graph.negate(leaves[i]));
  }
  return heap.store(std::move(slots), graph.plus(list.length, -1), list.dense && stays_dense);
}

/// For each slot, whether it would be at this place if it were present.
std::vector<Id> slots_at(Graph& graph, const Contents& list, Id place) {
  std::vector<Id> flags = places_of(graph, list);
  for (Id& flag : flags) flag = graph.equal(flag, place);
  return flags;
}

}  // namespace

AbstractValue read_field(Machine& m, AbstractValue record, const std::string& name) {
  return m.settle(m.heap.pick(m.heap.locate(with_field(m, record, name)), [&](Atom atom) {
    const int place = field_place(m.heap, atom, name);
    return place == kNoId ? AbstractValue() : m.heap.read(atom, place);
  }));
}

void write_field(Machine& m, AbstractValue record, const std::string& name, AbstractValue value) {
  record = with_field(m, record, name);
  check_changeable(m, record);
  Heap& heap = m.heap;
  record = heap.locate(record);
  for (const Atom atom : heap.atoms(record)) {
    const int place = field_place(heap, atom, name);
    if (place == kNoId || heap[atom].lasting) continue;
    const Cell cell = heap[atom].first_cell + place;
    heap.write(cell, heap.merge(heap.is(record, atom), value, heap.read(cell)));
  }
}

void change_contents(Machine& m, AbstractValue object,
                     Callback<AbstractValue(const Contents&)> change) {
  check_changeable(m, object);
  m.by_atom(object, [&](Atom atom) {
    if (m.heap[atom].lasting) return AbstractValue{kNone};
    const AbstractValue changed = change(m.heap.open(m.heap.read(atom, 0)));
    if (m.heap.peek(changed).slots.size() > kMostItems) decline_as_too_large(m.at);
    m.heap.write(m.heap[atom].first_cell, changed);
    return AbstractValue{kNone};
  });
}

void write_item(Machine& m, AbstractValue object, Place index, AbstractValue value) {
  m.by_kind(object, [&](Kind kind, AbstractValue part) {
    if (kind != Kind::list && kind != Kind::dict) m.fail("only a list or a dict can be changed");
    const AbstractValue key = kind == Kind::dict ? key_for(m, part, index.given) : index.given;
    change_contents(m, part, [&](const Contents& list) {
      if (kind == Kind::dict) return with_entry(m, list, key, value);
      const std::vector<Id> hit = slots_at(m.graph, list, place_for(m, index, list.length));
      Contents changed = list;
      for (std::size_t i = 0; i < hit.size(); ++i) {
        changed.slots[i].value = m.heap.merge(hit[i], value, list.slots[i].value);
      }
      return m.heap.store(std::move(changed));
    });
    return AbstractValue{kNone};
  });
}

void extend(Machine& m, AbstractValue list, const Contents& more) {
  change_contents(m, list, [&](const Contents& old) { return joined(m.heap, old, more); });
}

void insert(Machine& m, AbstractValue list, Place index, AbstractValue item) {
  Graph& graph = m.graph;
  change_contents(m, list, [&](const Contents& old) {
    const Id place = bound_for(m, index, old.length);
    const Id length = graph.plus(old.length, 1);
    if (place == Graph::kFalse) {
      std::vector<Slot> slots = old.slots;
      slots.insert(slots.begin(), {Graph::kTrue, item});
      return m.heap.store(std::move(slots), length, old.dense);
    }
    const std::vector<Slot>& before = compacted(m.heap, old).slots;
    std::vector<Slot> slots;
    for (std::size_t i = 0; i <= before.size(); ++i) {
      const Id at = m.constant(static_cast<double>(i));
      AbstractValue value = item;
      if (i < before.size()) value = m.heap.merge(graph.less(at, place), before[i].value, value);
      if (i > 0) value = m.heap.merge(graph.less(place, at), before[i - 1].value, value);
      slots.push_back({graph.less(at, length), value});
    }
    return m.heap.store(std::move(slots), length, true);
  });
}

AbstractValue pop(Machine& m, AbstractValue list, Place index) {
  const AbstractValue item = subscript(m, list, index);
  change_contents(m, list, [&](const Contents& old) {
    const Id place = place_for(m, index, old.length);
    if (!old.dense || !m.graph.is_constant(place)) {
      return without(m.heap, old, slots_at(m.graph, old, place),
                     index.given.number == m.constant(-1));
    }
    std::vector<Slot> slots = old.slots;
    const auto at = static_cast<std::size_t>(m.graph.value(place));
    if (at < slots.size()) slots.erase(slots.begin() + static_cast<std::ptrdiff_t>(at));
    return m.heap.store(std::move(slots), m.graph.plus(old.length, -1), true);
  });
  return item;
}

void remove(Machine& m, AbstractValue list, AbstractValue item) {
  change_contents(m, list, [&](const Contents& old) {
    const std::vector<Id> matches = first_match(m, old, item, Graph::kFalse, kNoId);
    m.fault_if(m.graph.negate(matches.back()), "this is not in the list");
    return without(m.heap, old, matches, false);
  });
}

}  // namespace killdice::language::compiler
