// Finds what a loop carries from round to round, and within what ranges. This is abstract
// interpretation: the body is evaluated again and again until its state reaches a fixed point, with
// widening so that it soon does. Each carried number becomes a `carried` node, which is SSA's phi.
//
//     hits = 0
//     while chance(90):
//         hits += roll(d6)
//
// Try 1 supposes that nothing changes, so `hits` starts the round as the constant 0. It ends as a
// node with the range [1, 6]. So it varies, and its range is taken to be [0, 6].
//
// Try 2 starts it as a `carried` node in [0, 6], and ends in [1, 12], which does not fit. To go on
// by sixes would take a try for each round. So `widen` asks how far one round can move it, and
// multiplies by the most rounds that there can be: 100,000 for a `while`, giving about [0, 600000].
//
// Try 3 starts from that, and no round that a trial can reach ends outside it. That is the fixed
// point, and this try's nodes are kept. The earlier tries' nodes are dead code.
//
// The same goes for all else that a round may change: which words or objects a variable may be, and
// the length and slots of a list. A *shape* records those for one cell of the heap. `head` gives a
// shape's state at the start of a round, `fit` makes it allow for the state at the end, and `last`
// gives the state after the loop. loops.cpp makes the tries.
#include "language/compiler/evaluator/carried.hpp"

#include <algorithm>

#include "ir/induction.hpp"
#include "language/compiler/evaluator/lists.hpp"

namespace killdice::language::compiler {
namespace {

/// A range that is still too small after this many estimates is given up on that side.
constexpr int kMostEstimates = 3;

Slot slot_or_none(const Contents* list, std::size_t place) {
  if (list == nullptr) return {kNoId, {}};
  return place < list->slots.size() ? list->slots[place] : Slot{Graph::kFalse, {}};
}

}  // namespace

CarriedState::CarriedState(Machine& machine, double most_rounds, Callback<bool(Cell)> is_dead)
    : m_(machine),
      most_rounds_(most_rounds),
      is_dead_(is_dead),
      first_young_cell_(machine.heap.cell_count()),
      first_young_(machine.heap.atom_count()) {}

Id CarriedState::head(CarriedValue& value, Id first) {
  if (!value.varies) return value.head = first;
  const Id least = m_.constant(value.range.low);
  if (value.range.is_point()) return value.head = least;
  carried_.push_back(&value);
  return value.head = m_.graph.carry(first == kNoId ? least : first, value.range, value.decimal,
                                     m_.graph.size());
}

AbstractValue CarriedState::head(ValueShape& shape, AbstractValue first) {
  if (shape.atoms.empty()) return first;
  const bool has_code = shape.atoms.size() > 1 && first.atom != kUnborn;
  const Id code = head(shape.code, has_code ? m_.heap.code_of(first) : kNoId);
  return m_.heap.choice(shape.atoms, code, head(shape.number, first.number));
}

AbstractValue CarriedState::head(CellShape& shape, AbstractValue first) {
  if (!shape.is_contents) return head(shape.value, first);
  const Contents* list = first.atom == kUnborn ? nullptr : &m_.heap.open(first);
  Contents contents = {.length = head(shape.length, list ? list->length : kNoId),
                       .dense = shape.dense};
  for (SlotShape& slot : shape.slots) {
    const Slot was = slot_or_none(list, contents.slots.size());
    contents.slots.push_back(
        {head(slot.present, was.present), head(slot.value, was.value), head(slot.key, was.key)});
  }
  return m_.heap.store(std::move(contents));
}

void CarriedState::begin_round() {
  carried_.clear();
  for (auto& [cell, shape] : shapes_) {
    const AbstractValue first = m_.heap.read(cell);
    const AbstractValue value = head(shape, first);
    // An older cell that is unborn, such as a function's result, is only a way out of the loop.
    if (first.atom != kUnborn || cell >= first_young_cell_) m_.heap.write(cell, value);
  }
}

void CarriedState::fit(CarriedValue& value, Id first, Id end, bool may_run_away) {
  m_.check_effort();
  Graph& graph = m_.graph;
  value.next = end;
  if (end == kNoId || (!value.varies && end == first)) return;
  if (!value.varies) {
    value = {true, graph[end].decimal, graph.range(end)};
    if (first != kNoId) {
      value.decimal = value.decimal || graph[first].decimal;
      value.range = hull(value.range, graph.range(first));
    }
    stable_ = false;
    return;
  }
  if (graph[end].decimal && !std::exchange(value.decimal, true)) stable_ = false;
  if (value.range.holds(graph.range(end))) return;
  if (!may_run_away || graph.is_constant(value.head)) {
    value.range = hull(value.range, graph.range(end));
    stable_ = false;
  } else if (!value.range.holds(
                 range_in_rounds(graph, value.head, end, most_rounds_, 0, m_.nodes_seen))) {
    overflowing_.push_back(&value);
    stable_ = false;
  }
}

void CarriedState::fit(ValueShape& shape, AbstractValue first, AbstractValue end) {
  shape.end = end;
  std::vector<Atom> all = shape.atoms;
  for (const AbstractValue value : {first, end}) {
    if (value.atom == kUnborn) continue;
    const auto more = m_.heap.atoms(value);
    all.insert(all.end(), more.begin(), more.end());
  }
  std::sort(all.begin(), all.end());
  all.erase(std::unique(all.begin(), all.end()), all.end());
  if (all != shape.atoms) stable_ = false;
  shape.atoms = std::move(all);
  if (shape.atoms.size() > 1) {
    const auto code = [&](AbstractValue value) {
      return value.atom == kUnborn ? kNoId : m_.heap.code_of(value);
    };
    const Id first_code = code(first);
    fit(shape.code, first_code, code(end), false);
  }
  fit(shape.number, first.number, end.number, true);
}

void CarriedState::fit(CellShape& shape, AbstractValue first, AbstractValue end) {
  shape.was_reached = end.atom != kUnborn;
  shape.is_contents = shape.is_contents || first.atom == kContents || end.atom == kContents;
  if (!shape.is_contents) return fit(shape.value, first, end);
  const Contents* before = first.atom == kUnborn ? nullptr : &m_.heap.open(first);
  const Contents* now = end.atom == kUnborn ? nullptr : &m_.heap.open(end);
  const bool dense = shape.dense && (!before || before->dense) && (!now || now->dense);
  const std::size_t size = std::max(
      {shape.slots.size(), before ? before->slots.size() : 0, now ? now->slots.size() : 0});
  if (dense != shape.dense || size != shape.slots.size()) stable_ = false;
  grew_ = grew_ || size > shape.slots.size();
  shape.dense = dense;
  shape.slots.resize(size);
  fit(shape.length, before ? before->length : kNoId, now ? now->length : kNoId, false);
  for (std::size_t place = 0; place < size; ++place) {
    const Slot was = slot_or_none(before, place);
    const Slot is = slot_or_none(now, place);
    fit(shape.slots[place].present, was.present, is.present, false);
    fit(shape.slots[place].value, was.value, is.value);
    fit(shape.slots[place].key, was.key, is.key);
  }
}

bool CarriedState::end_round(std::size_t heap_mark) {
  Heap& heap = m_.heap;
  stable_ = true;
  grew_ = false;
  overflowing_.clear();
  ends_.clear();
  adopted_.clear();
  copies_.clear();
  for (const auto& [cell, value] : heap.changes_since(heap_mark)) {
    if (cell < first_young_cell_ && !is_dead_(cell)) shapes_.try_emplace(cell);
  }
  for (const auto& [cell, shape] : shapes_) {
    if (cell < first_young_cell_) adopt_cell(cell, heap.read(cell), 0);
  }
  for (const auto& [original, copies] : copies_) {
    if (copies.size() == 1 && !heap[original].duplicated) continue;
    for (const Atom copy : copies) {
      if (!std::exchange(heap[copy].duplicated, true)) stable_ = false;
    }
  }

  heap.roll_back(heap_mark);
  for (const auto& [cell, value] : ends_) shapes_.try_emplace(cell);
  for (auto& [cell, shape] : shapes_) {
    m_.spend();
    const auto end = ends_.find(cell);
    fit(shape, heap.read(cell), end == ends_.end() ? AbstractValue() : end->second);
  }
  if (!overflowing_.empty()) widen();
  return stable_;
}

/// Finds larger ranges on the nodes of the try that has failed, which are of no other use: each is
/// let go on the side where it overflowed, and what still holds it there is its estimate.
void CarriedState::widen() {
  Graph& graph = m_.graph;
  constexpr double kLargestTrusted = kLargestWhole / 8.0;
  std::vector<Interval> loosest;
  for (CarriedValue* value : overflowing_) {
    const Interval next = graph.range(value->next);
    const double limit = ir::beyond(value->decimal);
    loosest.push_back({next.low < value->range.low ? -limit : value->range.low,
                       next.high > value->range.high ? limit : value->range.high});
  }
  std::vector<Interval> estimates = loosest;
  // The second time round, a total can use what the first found for the counter that it adds up.
  for (int time = 0; time < 2; ++time) {
    for (std::size_t i = 0; i < loosest.size(); ++i) {
      graph.set_range(overflowing_[i]->head, estimates[i]);
    }
    graph.renew_ranges();
    for (std::size_t i = 0; i < loosest.size(); ++i) {
      const CarriedValue& value = *overflowing_[i];
      if (value.times_widened >= kMostEstimates) continue;
      const Interval found = range_in_rounds(graph, value.head, value.next, most_rounds_,
                                             kLargestTrusted, m_.nodes_seen);
      m_.check_effort();
      estimates[i] = within(hull(found, value.range), estimates[i]);
    }
  }
  for (std::size_t i = 0; i < loosest.size(); ++i) {
    CarriedValue& value = *overflowing_[i];
    value.range = estimates[i];
    ++value.times_widened;
  }
}

void CarriedState::connect() {
  for (const CarriedValue* value : carried_) {
    if (value->next != kNoId) m_.graph.set_next(value->head, value->next);
  }
}

Id CarriedState::last(const CarriedValue& value, Id repeat) {
  Graph& graph = m_.graph;
  if (value.next == kNoId || graph.region_of(value.next) <= graph.region()) return value.next;
  return graph.is_constant(value.head) ? value.head : graph.after(value.head, repeat);
}

AbstractValue CarriedState::last(const ValueShape& shape, Id repeat) {
  if (shape.end.atom == kUnborn) return {};
  const Id code = shape.end.is_choice() ? last(shape.code, repeat) : kNoId;
  return {shape.end.atom, code, last(shape.number, repeat)};
}

void CarriedState::finish(Id repeat) {
  for (const auto& [cell, shape] : shapes_) {
    if (!shape.was_reached) continue;
    if (!shape.is_contents) {
      m_.heap.write(cell, last(shape.value, repeat));
      continue;
    }
    std::vector<Slot> slots;
    for (const SlotShape& slot : shape.slots) {
      if (slot.value.end.atom == kUnborn) continue;
      slots.push_back(
          {last(slot.present, repeat), last(slot.value, repeat), last(slot.key, repeat)});
    }
    m_.heap.write(cell, m_.heap.store(std::move(slots), last(shape.length, repeat), shape.dense));
  }
}

}  // namespace killdice::language::compiler
