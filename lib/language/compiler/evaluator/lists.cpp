#include "language/compiler/evaluator/lists.hpp"

#include <algorithm>
#include <string>

#include "language/advice.hpp"
#include "language/compiler/evaluator/comparisons.hpp"
#include "language/compiler/evaluator/dicts.hpp"
#include "language/compiler/evaluator/numbers.hpp"
#include "language/compiler/evaluator/pools.hpp"
#include "language/syntax/characters.hpp"

namespace killdice::language::compiler {
namespace {

constexpr const char* kNotWalkable = "this is not a list, a tuple, a dict or a range";

/// The most that a count may be here, as a number of slots.
int slots_for(Machine& m, Id count) {
  const double most = m.facts.range(count).high;
  if (most <= kMostItems) return static_cast<int>(std::max(most, 0.0));
  m.fault_if(m.graph.less(m.constant(kMostItems), count), "a list may have 100,000 items at most");
  decline_unbounded_list(m);
}

AbstractValue items_of_atom(Machine& m, Atom atom) {
  Heap& heap = m.heap;
  const Kind kind = heap.kind(atom);
  if (kSequences.has(kind)) return heap.read(atom, 0);
  std::vector<Slot> slots;
  if (kind == Kind::range) {
    const Progression numbers = progression_of(m, {atom});
    // A range may be longer than a list, and whatever walks it may stop early.
    if (m.facts.range(numbers.length).high > kMostItems) decline_unbounded_list(m);
    for (int place = 0, most = slots_for(m, numbers.length); place < most; ++place) {
      const Id at = m.constant(place);
      slots.push_back(
          {m.graph.less(at, numbers.length), AbstractValue::whole(numbers.at(m.graph, at))});
    }
    return heap.store(std::move(slots), numbers.length, true);
  }
  const Contents& entries = entries_of(m, {atom});
  for (const Slot& entry : entries.slots) {
    slots.push_back({entry.present, kind == Kind::values ? entry.value : entry.key});
    if (kind == Kind::items) {
      slots.back().value = make_sequence(m, Kind::tuple, {entry.key, entry.value});
    }
  }
  return heap.store(std::move(slots), entries.length, entries.dense);
}

}  // namespace

AbstractValue make_object(Machine& m, Kind kind, int layout,
                          const std::vector<AbstractValue>& fields) {
  const Atom object = m.heap.make_object(kind, layout, static_cast<int>(fields.size()));
  Cell cell = m.heap[object].first_cell;
  for (const AbstractValue field : fields) m.heap.write(cell++, field);
  return {object};
}

AbstractValue make_collection(Machine& m, Kind kind, AbstractValue contents) {
  if (m.heap.peek(contents).slots.size() > kMostItems) decline_as_too_large(m.at);
  const Atom object = m.heap.make_object(kind, kNoId, 1);
  m.heap.write(m.heap[object].first_cell, contents);
  return {object};
}

AbstractValue make_sequence(Machine& m, Kind kind, const std::vector<AbstractValue>& items) {
  std::vector<Slot> slots;
  slots.reserve(items.size());
  for (const AbstractValue item : items) slots.push_back({Graph::kTrue, item});
  return make_collection(m, kind, m.heap.store(std::move(slots)));
}

Id Progression::at(Graph& graph, Id place) const {
  return as_whole(graph, exactly(graph, Op::add, start, exactly(graph, Op::multiply, place, step)));
}

Progression progression_of(Machine& m, AbstractValue range) {
  const auto part = [&](int field) {
    return m.settle(m.heap.pick(range, [&](Atom atom) { return m.heap.read(atom, field); })).number;
  };
  return {part(0), part(1), part(2)};
}

Progression progression_to(Graph& graph, Id start, Id stop, Id step) {
  // The length is (stop - start) / step, rounded up.
  Id length = exactly(graph, Op::subtract, stop, start);
  if (step != Graph::kTrue) {
    const Id back = exactly(graph, Op::subtract, start, stop);
    length =
        exactly(graph, Op::subtract, Graph::kFalse, exactly(graph, Op::floor_divide, back, step));
  }
  return {start, step, graph.maximum(as_whole(graph, length), Graph::kFalse)};
}

AbstractValue make_range(Machine& m, Progression numbers) {
  return make_object(m, Kind::range, kNoId,
                     {AbstractValue::whole(numbers.start), AbstractValue::whole(numbers.step),
                      AbstractValue::whole(numbers.length)});
}

AbstractValue items_of(Machine& m, AbstractValue walkable) {
  return m.heap.pick(m.require(walkable, kWalkable, kNotWalkable),
                     [&](Atom atom) { return items_of_atom(m, atom); });
}

Id length_of(Machine& m, AbstractValue value) {
  constexpr Kinds kWithoutLength = {Kind::none, Kind::number, Kind::record, Kind::die,
                                    Kind::result};
  const auto length = [&](Atom atom) {
    const Kind kind = m.heap.kind(atom);
    if (kind == Kind::word) {
      int letters = 0;
      for (std::string_view left = m.heap.text(atom); !left.empty(); ++letters) {
        left.remove_prefix(first_character(left).bytes);
      }
      return m.constant(letters);
    }
    if (kind == Kind::range) return progression_of(m, {atom}).length;
    return kSequences.has(kind) ? m.heap.peek(m.heap.read(atom, 0)).length
                                : entries_of(m, {atom}).length;
  };
  const AbstractValue sized = m.require(value, ~kWithoutLength, "this has no length");
  return m.facts.settle(
      m.heap.pick(sized, [&](Atom atom) { return AbstractValue::whole(length(atom)); }).number);
}

std::vector<Id> places_of(Graph& graph, const Contents& list) {
  std::vector<Id> places;
  places.reserve(list.slots.size());
  Id place = Graph::kFalse;
  for (const Slot& slot : list.slots) {
    places.push_back(place);
    place = graph.add(place, list.dense ? Graph::kTrue : slot.present);
  }
  return places;
}

const Contents& compacted(Heap& heap, const Contents& list) {
  Graph& graph = heap.graph();
  const auto most = static_cast<std::size_t>(graph.range(list.length).high);
  if (list.dense && list.slots.size() <= most) return list;
  const std::vector<Id> places = places_of(graph, list);
  std::vector<Slot> slots(std::min(most, list.slots.size()));
  for (std::size_t to = 0; to < slots.size(); ++to) {
    const Id place = graph.constant(static_cast<double>(to));
    Slot& slot = slots[to];
    slot.present = graph.less(place, list.length);
    // The last slot with no more than `to` before it, unless an earlier one is present there.
    for (std::size_t from = list.dense ? to + 1 : list.slots.size(); from-- > to;) {
      if (graph.range(places[from]).low > graph.value(place)) continue;
      const Id moves = graph.both(list.slots[from].present, graph.equal(places[from], place));
      slot.value = heap.merge(moves, list.slots[from].value, slot.value);
      slot.key = heap.merge(moves, list.slots[from].key, slot.key);
    }
  }
  return heap.peek(heap.store(std::move(slots), list.length, true));
}

AbstractValue item_at(Heap& heap, const Contents& list, Id place) {
  Graph& graph = heap.graph();
  if (list.slots.empty()) return {};
  if (list.dense) {
    const Interval reach =
        within(graph.range(place), {0, static_cast<double>(list.slots.size()) - 1});
    std::vector<std::pair<int, AbstractValue>> cases;
    for (auto at = static_cast<int>(reach.low); at <= reach.high; ++at) {
      cases.emplace_back(at, list.slots[at].value);
    }
    return cases.size() == 1 ? cases.front().second : heap.pick(place, cases);
  }
  const std::vector<Id> places = places_of(graph, list);
  AbstractValue item;
  for (std::size_t i = list.slots.size(); i-- > 0;) {
    const Id is_there = graph.both(list.slots[i].present, graph.equal(places[i], place));
    if (is_there != Graph::kFalse) item = heap.merge(is_there, list.slots[i].value, item);
  }
  return item;
}

void refuse_wrapping(Machine& m, Id wraps) {
  if (wraps == Graph::kFalse) return;
  // Ranges decide how a pool is thrown. To narrow them by this check would change the counts that
  // a seed gives, and so it would need another stream.
  const std::size_t known = m.facts.mark();
  m.fault_if(wraps, std::string("this place is negative, ") + advice::kWrapsRound);
  m.facts.roll_back(known);
}

Id place_for(Machine& m, Place index, Id length) {
  Graph& graph = m.graph;
  const Id given = integer_of(m, index.given, "a place in a list must be a whole number");
  const Id is_from_end = m.facts.settle(graph.less(given, Graph::kFalse));
  if (!index.has_minus) refuse_wrapping(m, is_from_end);
  const Id place = graph.select(is_from_end, graph.add(given, length), given);
  m.fault_if(graph.either(graph.both(is_from_end, graph.less(place, Graph::kFalse)),
                          graph.at_most(length, given)),
             "the list has no such place; its places count from 0");
  return place;
}

AbstractValue subscript(Machine& m, AbstractValue object, Place index) {
  return m.by_kind(object, [&](Kind kind, AbstractValue part) {
    if (kind == Kind::dict) {
      const Entry entry = entry_in(m, part, index.given);
      m.fault_if(m.graph.negate(entry.found), "the dict has no such key");
      return m.settle(entry.value);
    }
    if (kind == Kind::range) {
      const Progression numbers = progression_of(m, part);
      return AbstractValue::whole(numbers.at(m.graph, place_for(m, index, numbers.length)));
    }
    if (!kSequences.has(kind))
      m.fail("only a list, a tuple or a dict has items to take with [...]");
    const Contents& list = view(m, part);
    const AbstractValue item =
        item_at(m.heap, list, place_for(m, index, m.facts.settle(list.length)));
    if (item.atom == kUnborn) m.fail("the list has no such place; its places count from 0");
    return m.settle(item);
  });
}

AbstractValue joined(Heap& heap, const Contents& first, const Contents& second) {
  std::vector<Slot> slots;
  slots.reserve(first.slots.size() + second.slots.size());
  slots.insert(slots.end(), first.slots.begin(), first.slots.end());
  slots.insert(slots.end(), second.slots.begin(), second.slots.end());
  const bool is_full = first.slots.empty() || first.slots.back().present == Graph::kTrue;
  return heap.store(std::move(slots), heap.graph().add(first.length, second.length),
                    first.dense && second.dense && is_full);
}

AbstractValue repeated(Machine& m, const Contents& list, Id times) {
  Graph& graph = m.graph;
  times = graph.maximum(times, Graph::kFalse);
  const Id length = graph.multiply(list.length, times);
  std::vector<Slot> slots;
  const bool is_empty = slots_for(m, length) == 0;
  for (int time = 0, most = is_empty ? 0 : slots_for(m, times); time < most; ++time) {
    const Id happens = graph.less(m.constant(time), times);
    for (const Slot& slot : list.slots) {
      m.spend();
      slots.push_back({graph.both(happens, slot.present), slot.value});
    }
  }
  const bool is_full = list.slots.empty() || list.slots.back().present == Graph::kTrue;
  return m.heap.store(std::move(slots), length, list.dense && is_full);
}

AbstractValue reversed(Heap& heap, const Contents& list) {
  return heap.store({list.slots.rbegin(), list.slots.rend()}, list.length);
}

Id count_if(Machine& m, AbstractValue walkable, Callback<Id(AbstractValue)> passes) {
  const auto count_in = [&](AbstractValue contents) {
    if (const int pool = m.heap.peek(contents).pool; pool != kNoId) {
      if (const auto counted = count_faces(m, m.heap.pool(pool), passes)) return *counted;
    }
    Id count = Graph::kFalse;
    for (const Slot& slot : m.heap.open(contents).slots) {
      m.spend();
      count = m.graph.add(count, m.flag_if(slot.present, [&] { return passes(slot.value); }));
    }
    return count;
  };
  if (!may_be_pool(m.heap, walkable)) return count_in(items_of(m, walkable));
  const auto count_atom = [&](Atom atom) {
    return AbstractValue::whole(count_in(items_of(m, {atom})));
  };
  return m.by_atom(walkable, count_atom).number;
}

std::vector<Id> first_match(Machine& m, const Contents& list, AbstractValue item, Id start,
                            Id stop) {
  Graph& graph = m.graph;
  const std::vector<Id> places = places_of(graph, list);
  std::vector<Id> matches;
  Id found = Graph::kFalse;
  for (std::size_t i = 0; i < places.size(); ++i) {
    m.spend();
    Id is_asked = graph.both(list.slots[i].present, graph.at_most(start, places[i]));
    if (stop != kNoId) is_asked = graph.both(is_asked, graph.less(places[i], stop));
    const Id same = m.flag_if(is_asked, [&] { return equals(m, list.slots[i].value, item); });
    matches.push_back(graph.both(same, graph.negate(found)));
    found = graph.either(found, same);
  }
  matches.push_back(found);
  return matches;
}

void decline_unbounded_list(Machine& m) {
  m.decline(
      "this list can grow without limit; keep a count or a total in its place, or give it a "
      "greatest length");
}

void decline_duplicate(Machine& m) {
  m.decline(
      "this was made in a `while`, has two names in a later round, and is then changed or "
      "compared; make it once before the loop and change it in place");
}

}  // namespace killdice::language::compiler
