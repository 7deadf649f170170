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

Id CarriedState::head(Strand& strand, Id first) {
  if (!strand.varies) return strand.head = first;
  const Id least = m_.constant(strand.range.low);
  if (strand.range.is_point()) return strand.head = least;
  carried_.push_back(&strand);
  return strand.head = m_.graph.carry(first == kNoId ? least : first, strand.range, strand.decimal,
                                      m_.graph.size());
}

Term CarriedState::head(TermShape& shape, Term first) {
  if (shape.atoms.empty()) return first;
  const bool has_code = shape.atoms.size() > 1 && first.atom != kUnborn;
  const Id code = head(shape.code, has_code ? m_.heap.code_of(first) : kNoId);
  return m_.heap.choice(shape.atoms, code, head(shape.number, first.number));
}

Term CarriedState::head(CellShape& shape, Term first) {
  if (!shape.is_contents) return head(shape.term, first);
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
    const Term first = m_.heap.read(cell);
    const Term term = head(shape, first);
    // An older cell that is unborn, such as a function's result, is only a way out of the loop.
    if (first.atom != kUnborn || cell >= first_young_cell_) m_.heap.write(cell, term);
  }
}

void CarriedState::fit(Strand& strand, Id first, Id end, bool may_run_away) {
  Graph& graph = m_.graph;
  strand.next = end;
  if (end == kNoId || (!strand.varies && end == first)) return;
  if (!strand.varies) {
    strand = {true, graph[end].decimal, graph.range(end)};
    if (first != kNoId) {
      strand.decimal = strand.decimal || graph[first].decimal;
      strand.range = hull(strand.range, graph.range(first));
    }
    stable_ = false;
    return;
  }
  if (graph[end].decimal && !std::exchange(strand.decimal, true)) stable_ = false;
  if (strand.range.holds(graph.range(end))) return;
  if (!may_run_away || graph.is_constant(strand.head)) {
    strand.range = hull(strand.range, graph.range(end));
    stable_ = false;
  } else if (!strand.range.holds(range_in_rounds(graph, strand.head, end, most_rounds_, 0))) {
    overflowing_.push_back(&strand);
    stable_ = false;
  }
}

void CarriedState::fit(TermShape& shape, Term first, Term end) {
  shape.end = end;
  std::vector<Atom> all = shape.atoms;
  for (const Term term : {first, end}) {
    if (term.atom == kUnborn) continue;
    const auto more = m_.heap.atoms(term);
    all.insert(all.end(), more.begin(), more.end());
  }
  std::sort(all.begin(), all.end());
  all.erase(std::unique(all.begin(), all.end()), all.end());
  if (all != shape.atoms) stable_ = false;
  shape.atoms = std::move(all);
  if (shape.atoms.size() > 1) {
    const auto code = [&](Term term) {
      return term.atom == kUnborn ? kNoId : m_.heap.code_of(term);
    };
    const Id first_code = code(first);
    fit(shape.code, first_code, code(end), false);
  }
  fit(shape.number, first.number, end.number, true);
}

void CarriedState::fit(CellShape& shape, Term first, Term end) {
  shape.was_reached = end.atom != kUnborn;
  shape.is_contents = shape.is_contents || first.atom == kContents || end.atom == kContents;
  if (!shape.is_contents) return fit(shape.term, first, end);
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
  for (const auto& [cell, term] : heap.changes_since(heap_mark)) {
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
  for (const auto& [cell, term] : ends_) shapes_.try_emplace(cell);
  for (auto& [cell, shape] : shapes_) {
    m_.spend();
    const auto end = ends_.find(cell);
    fit(shape, heap.read(cell), end == ends_.end() ? Term() : end->second);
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
  for (Strand* strand : overflowing_) {
    const Interval next = graph.range(strand->next);
    const double limit = ir::beyond(strand->decimal);
    loosest.push_back({next.low < strand->range.low ? -limit : strand->range.low,
                       next.high > strand->range.high ? limit : strand->range.high});
  }
  std::vector<Interval> estimates = loosest;
  // The second time round, a total can use what the first found for the counter that it adds up.
  for (int time = 0; time < 2; ++time) {
    for (std::size_t i = 0; i < loosest.size(); ++i) {
      graph.set_range(overflowing_[i]->head, estimates[i]);
    }
    graph.renew_ranges();
    for (std::size_t i = 0; i < loosest.size(); ++i) {
      const Strand& strand = *overflowing_[i];
      if (strand.times_widened >= kMostEstimates) continue;
      const Interval found =
          range_in_rounds(graph, strand.head, strand.next, most_rounds_, kLargestTrusted);
      estimates[i] = within(hull(found, strand.range), estimates[i]);
    }
  }
  for (std::size_t i = 0; i < loosest.size(); ++i) {
    Strand& strand = *overflowing_[i];
    strand.range = estimates[i];
    ++strand.times_widened;
  }
}

void CarriedState::connect() {
  for (const Strand* strand : carried_) {
    if (strand->next != kNoId) m_.graph.set_next(strand->head, strand->next);
  }
}

Id CarriedState::last(const Strand& strand, Id repeat) {
  Graph& graph = m_.graph;
  if (strand.next == kNoId || graph.region_of(strand.next) <= graph.region()) return strand.next;
  return graph.is_constant(strand.head) ? strand.head : graph.after(strand.head, repeat);
}

Term CarriedState::last(const TermShape& shape, Id repeat) {
  if (shape.end.atom == kUnborn) return {};
  const Id code = shape.end.is_choice() ? last(shape.code, repeat) : kNoId;
  return {shape.end.atom, code, last(shape.number, repeat)};
}

void CarriedState::finish(Id repeat) {
  for (const auto& [cell, shape] : shapes_) {
    if (!shape.was_reached) continue;
    if (!shape.is_contents) {
      m_.heap.write(cell, last(shape.term, repeat));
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
