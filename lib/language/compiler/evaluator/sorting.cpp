// Sorting with no branches: plain numbers by Batcher's odd-even merge network, and anything else by
// counting, for each item, those that go before it.
#include "language/compiler/evaluator/sorting.hpp"

#include <algorithm>

#include "ir/sorting_network.hpp"
#include "language/compiler/evaluator/comparisons.hpp"
#include "language/compiler/evaluator/lists.hpp"
#include "language/compiler/evaluator/pools.hpp"

namespace killdice::language::compiler {
namespace {

/// Fewer sorted records than this are not worth moving.
constexpr std::size_t kFewestMoved = 4;

/// Whether the keys are all fixed and all of one plain kind, so that any two can be compared.
bool are_fixed(Machine& m, const std::vector<Slot>& slots) {
  const Kind kind = m.heap.kind(m.heap.atoms(slots.front().key).front());
  const auto is_fixed = [&](AbstractValue value) {
    return !value.is_choice() && (value.number == kNoId || m.graph.is_constant(value.number));
  };
  return std::all_of(slots.begin(), slots.end(), [&](const Slot& slot) {
    if (!is_fixed(slot.key) || m.heap.kind(slot.key.atom) != kind) return false;
    if (!kSequences.has(kind)) return kind == Kind::number || kind == Kind::word;
    const std::vector<Slot>& parts = view(m, slot.key).slots;
    return slot.present == Graph::kTrue && std::all_of(parts.begin(), parts.end(), [&](auto& part) {
             return part.present == Graph::kTrue && is_fixed(part.value) &&
                    m.heap.is_only(part.value, Kind::number);
           });
  });
}

AbstractValue by_network(Machine& m, const Contents& list, bool descending) {
  Graph& graph = m.graph;
  Interval all = graph.range(list.slots.front().value.number);
  for (const Slot& slot : list.slots) all = hull(all, graph.range(slot.value.number));
  const Id last = m.constant(descending ? all.low : all.high);
  std::vector<Id> numbers;
  numbers.reserve(list.slots.size());
  for (const Slot& slot : list.slots) {
    numbers.push_back(graph.select(slot.present, slot.value.number, last));
  }
  sort_descending(m.heap, numbers);
  if (!descending) std::reverse(numbers.begin(), numbers.end());
  std::vector<Slot> slots;
  for (const Id number : numbers) {
    const Id place = m.constant(static_cast<double>(slots.size()));
    slots.push_back({graph.less(place, list.length), {list.slots[0].value.atom, kNoId, number}});
  }
  return m.heap.store(std::move(slots), list.length, true);
}

/// The list's items, if they are all different records of one kind whose fields are free to move.
std::vector<Atom> movable_records(Heap& heap, const Contents& list) {
  std::vector<Atom> records;
  for (const Slot& slot : list.slots) {
    if (slot.value.is_choice() || heap.kind(slot.value.atom) != Kind::record) return {};
    const Object& record = heap[slot.value.atom];
    const bool is_repeated = std::count(records.begin(), records.end(), record.atom) > 0;
    if (record.lasting || record.home || record.cells == 0 || is_repeated ||
        record.layout != heap[list.slots.front().value.atom].layout) {
      return {};
    }
    records.push_back(record.atom);
  }
  return records;
}

/// Slots that are empty are ranked last, so the ranks all differ.
AbstractValue by_ranks(Machine& m, const Contents& list,
                       Callback<Id(const Slot&, const Slot&)> overtakes) {
  Graph& graph = m.graph;
  const std::vector<Slot>& items = list.slots;
  std::vector<Id> ranks;
  for (std::size_t late = 0; late < items.size(); ++late) {
    ranks.push_back(m.constant(static_cast<double>(late)));
    for (std::size_t early = 0; early < late; ++early) {
      m.spend();
      Id swaps = Graph::kFalse;
      m.when(graph.both(items[early].present, items[late].present),
             [&] { swaps = overtakes(items[late], items[early]); });
      swaps =
          graph.both(items[late].present, graph.either(graph.negate(items[early].present), swaps));
      ranks[early] = graph.add(ranks[early], swaps);
      ranks[late] = graph.subtract(ranks[late], swaps);
    }
  }
  std::vector<AbstractValue> sorted(items.size());
  std::vector<Slot> slots;
  for (AbstractValue& value : sorted) {
    const Id place = m.constant(static_cast<double>(slots.size()));
    for (std::size_t i = 0; i < items.size(); ++i) {
      m.spend();
      const Id is_there = graph.equal(ranks[i], place);
      if (is_there != Graph::kFalse) value = m.heap.merge(is_there, items[i].value, value);
    }
    if (value.atom == kUnborn) throw PathEnds();
    slots.push_back({graph.less(place, list.length), value});
  }
  const std::vector<Atom> records = movable_records(m.heap, list);
  const auto is_in_doubt = [&](AbstractValue value) {
    return value.is_choice() && !graph.is_constant(value.code);
  };
  if (records.size() >= kFewestMoved && std::all_of(sorted.begin(), sorted.end(), is_in_doubt)) {
    m.heap.rearrange(records, ranks, sorted);
  }
  return m.heap.store(std::move(slots), list.length, true);
}

}  // namespace

void sort_descending(Heap& heap, std::vector<Id>& numbers) {
  Graph& graph = heap.graph();
  const auto put_in_order = [&](Id& first, Id& second) {
    const Id higher = graph.maximum(first, second);
    second = graph.minimum(std::exchange(first, higher), second);
  };
  const std::size_t size = numbers.size();
  if (heap.sorts_by_insertion && size <= kMostLaidOut) {
    for (std::size_t next = 1; next < size; ++next) {
      for (std::size_t place = 0; place < next; ++place)
        put_in_order(numbers[place], numbers[next]);
    }
    return;
  }
  ir::for_each_comparator(
      size, [&](std::size_t a, std::size_t b) { put_in_order(numbers[a], numbers[b]); });
}

AbstractValue sorted_by_keys(Machine& m, const Contents& list, bool descending) {
  constexpr std::size_t kLongestNetwork = 4096;
  const auto overtakes = [&](const Slot& late, const Slot& early) {
    return descending ? precedes(m, early.key, late.key) : precedes(m, late.key, early.key);
  };
  if (list.slots.size() < 2 || are_fixed(m, list.slots)) {
    std::vector<Slot> slots = list.slots;
    std::stable_sort(slots.begin(), slots.end(),
                     [&](const Slot& a, const Slot& b) { return overtakes(a, b) == Graph::kTrue; });
    for (Slot& slot : slots) slot.key = {};
    return m.heap.store(std::move(slots), list.length);
  }
  if (list.slots.size() > kLongestNetwork) decline_as_too_large(m.at);
  const bool is_plain = std::all_of(list.slots.begin(), list.slots.end(), [&](const Slot& slot) {
    return slot.key == slot.value && slot.key.atom == list.slots[0].key.atom &&
           !slot.key.is_choice() && slot.key.number != kNoId;
  });
  return is_plain ? by_network(m, list, descending) : by_ranks(m, list, overtakes);
}

}  // namespace killdice::language::compiler
