// Objects that are made in one round of a loop and are still held in the next.
//
//     while len(units) > 0:
//         units = [u for u in units if chance(50)]
//
// Each try at this body (see carried.cpp) makes a new list, so `units` would be one of ever more
// lists, and there would be no fixed point. So the loop *adopts* it. The variable gets one list of
// the loop's own, and at the end of a round the contents of whatever *young* list it holds, one
// made since the loop began, are copied into that. From then on `units` is either the list from
// before the loop or the loop's own, whose slots are carried like any other numbers.
//
// Every *holder* (a variable, a field or a slot) has such an object for each kind that it may hold,
// and young objects inside young objects are adopted in their turn.
//
// A copy is a different object. If the body went on with `spare = units`, the two holders would get
// a copy each, and a change to one would not show in the other. Such copies are marked as
// duplicated, and the compiler declines a file that changes one or asks which object it is.
#include <algorithm>

#include "language/compiler/evaluator/carried.hpp"
#include "language/compiler/evaluator/lists.hpp"

namespace killdice::language::compiler {
namespace {

/// New objects inside one another, deeper than this, are taken for a chain that never ends.
constexpr int kDeepestAdoption = 8;

}  // namespace

void CarriedState::adopt_cell(Cell cell, AbstractValue value, int depth) {
  if (value.atom != kContents) {
    ends_[cell] = adopt({cell, kNoId}, value, depth);
    return;
  }
  // A list that has gained slots may have lost as many items, as a queue does.
  const Contents* list = &m_.heap.open(value);
  const auto known = shapes_.find(cell);
  if (known != shapes_.end() && known->second.is_contents &&
      list->slots.size() > known->second.slots.size() &&
      m_.graph.range(list->length).high < static_cast<double>(list->slots.size())) {
    list = &compacted(m_.heap, *list);
  }
  Contents contents = *list;
  int part = 0;
  for (Slot& slot : contents.slots) {
    slot.value = adopt({cell, part++}, slot.value, depth);
    slot.key = adopt({cell, part++}, slot.key, depth);
  }
  ends_[cell] = m_.heap.store(std::move(contents));
}

AbstractValue CarriedState::adopt(Holder holder, AbstractValue value, int depth) {
  Heap& heap = m_.heap;
  const auto all = heap.atoms(value);
  if (std::none_of(all.begin(), all.end(), [&](Atom atom) { return is_young(atom); })) return value;
  const std::tuple name(value.atom, value.code, value.number);
  if (const auto found = adopted_.find(name); found != adopted_.end()) return found->second;
  m_.spend();
  if (depth > kDeepestAdoption) {
    m_.decline(
        "each round of this loop makes a record or a list that holds the one before; keep a count "
        "or a total in their place");
  }

  std::map<Atom, Atom> copy_of;
  std::map<Atom, std::vector<Atom>> originals;
  for (const Atom atom : all) {
    if (!is_young(atom)) continue;
    const Object& object = heap[atom];
    const auto [own, is_new] = own_.try_emplace({holder, object.kind, object.layout});
    if (is_new) own->second = heap.make_object(object.kind, object.layout, object.cells);
    copy_of[atom] = own->second;
    originals[own->second].push_back(atom);
    copies_[atom].insert(own->second);
  }
  const AbstractValue adopted = adopted_[name] = heap.pick(value, [&](Atom atom) {
    if (is_young(atom)) return AbstractValue{copy_of[atom]};
    return AbstractValue{atom, kNoId, heap.kind(atom) == Kind::number ? value.number : kNoId};
  });
  for (const auto& [copy, atoms] : originals) {
    const AbstractValue original = heap.choice(atoms, value.code, kNoId);
    for (int field = 0; field < heap[copy].cells; ++field) {
      adopt_cell(heap[copy].first_cell + field,
                 heap.pick(original, [&](Atom atom) { return heap.read(atom, field); }), depth + 1);
    }
  }
  return adopted;
}

}  // namespace killdice::language::compiler
