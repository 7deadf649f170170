// Records in an order that the dice decide.
//
// After `ranked = sorted(squads, key=…)`, each read of `ranked[0].men` would choose among all the
// squads, and each write would touch them all. So the fields are moved, once, into *stand-ins*
// that are in the sorted order. Then `ranked[0]` is simply the first stand-in, and it is
// `squads[0]` that has to be looked for. The fields move back before the heap is merged with any
// state that is older than the move.
#include <algorithm>

#include "language/compiler/evaluator/heap.hpp"

namespace killdice::language::compiler {

void Heap::rearrange(const std::vector<Atom>& records, const std::vector<Id>& ranks,
                     const std::vector<AbstractValue>& sorted) {
  const int layout = objects_[records.front()].layout;
  const int fields = objects_[records.front()].cells;
  Rearrangement moved = {mark(), records};
  for (const AbstractValue value : sorted) {
    moved.stand_ins.push_back(make_object(Kind::record, layout, fields));
    code(moved.stand_ins.back());  // so that their codes follow one another
    moved.codes.push_back(value.code);
  }
  for (std::size_t i = 0; i < sorted.size(); ++i) {
    for (int field = 0; field < fields; ++field) {
      moved.first_fields.push_back(
          pick(sorted[i], [&](Atom record) { return read(record, field); }));
      write(objects_[moved.stand_ins[i]].first_cell + field, moved.first_fields.back());
    }
  }
  for (std::size_t i = 0; i < records.size(); ++i) {
    const Id home = graph_.plus(ranks[i], code(moved.stand_ins.front()));
    objects_[records[i]].home = choice(moved.stand_ins, home, kNoId);
  }
  rearrangements_.push_back(std::move(moved));
}

AbstractValue Heap::locate(AbstractValue record, int depth) {
  constexpr int kDeepestChoice = 16;
  const auto home = [&](Atom atom) { return objects_[atom].home.value_or(AbstractValue{atom}); };
  if (!record.is_choice()) return home(record.atom);
  const auto all = atoms(record);
  if (std::none_of(all.begin(), all.end(), [&](Atom atom) { return objects_[atom].home; }))
    return record;
  for (const Rearrangement& moved : rearrangements_) {
    const auto found = std::find(moved.codes.begin(), moved.codes.end(), record.code);
    if (found != moved.codes.end()) return {moved.stand_ins[found - moved.codes.begin()]};
  }
  // One of the sorted places, chosen by the dice.
  const ir::Node node = graph_[record.code];
  const auto is_place = [&](Id id) {
    return std::any_of(rearrangements_.begin(), rearrangements_.end(), [&](const auto& moved) {
      return std::count(moved.codes.begin(), moved.codes.end(), id) > 0;
    });
  };
  if (node.op == Op::select && depth < kDeepestChoice &&
      (is_place(node.operands[1]) || is_place(node.operands[2]))) {
    const AbstractValue yes = locate({record.atom, node.operands[1]}, depth + 1);
    return merge(node.operands[0], yes, locate({record.atom, node.operands[2]}, depth + 1));
  }
  return pick(record, home);
}

void Heap::move_back_since(std::size_t mark) {
  for (const Rearrangement& moved : rearrangements_) {
    if (moved.mark < mark) continue;
    const int fields = objects_[moved.records.front()].cells;
    for (int field = 0; field < fields; ++field) {
      bool has_changed = false;
      for (std::size_t i = 0; i < moved.stand_ins.size(); ++i) {
        has_changed = has_changed ||
                      read(moved.stand_ins[i], field) != moved.first_fields[i * fields + field];
      }
      if (!has_changed) continue;
      for (const Atom record : moved.records)
        write(objects_[record].first_cell + field, read(record, field));
    }
  }
}

void Heap::forget_rearrangements_since(std::size_t mark) {
  for (; !rearrangements_.empty() && rearrangements_.back().mark >= mark;
       rearrangements_.pop_back()) {
    for (const Atom record : rearrangements_.back().records) objects_[record].home.reset();
  }
}

}  // namespace killdice::language::compiler
