// Dice that are made of others, and drawing from a list.
#include "language/values/derived_dice.hpp"

#include <algorithm>

#include "language/advice.hpp"
#include "language/compiler/evaluator/comparisons.hpp"
#include "language/compiler/evaluator/dice.hpp"
#include "language/compiler/evaluator/lists.hpp"
#include "language/compiler/evaluator/numbers.hpp"

namespace killdice::language::compiler {
namespace {

/// A number that the dice decide may have so many values, each with its own die.
constexpr double kMostDiceByNumber = 64;

AbstractValue for_each_number(Machine& m, Id number, Callback<AbstractValue(int)> use) {
  const Interval range = m.facts.range(number);
  if (range.size() > kMostDiceByNumber) decline_changing_die(m);
  const auto from = [&](const auto& rest, int value) -> AbstractValue {
    if (value >= range.high) return use(value);
    return m.choose(
        m.graph.equal(number, m.constant(value)), [&] { return use(value); },
        [&] { return rest(rest, value + 1); });
  };
  return from(from, static_cast<int>(range.low));
}

/// Gives `use` the faces of each die, or each whole number, that the value may be.
AbstractValue by_whole_faces(Machine& m, AbstractValue value, const char* otherwise,
                             Callback<AbstractValue(const WholeFaces&)> use) {
  return m.by_atom(value, [&](Atom atom) {
    if (atom == kWhole || atom == kFlag) {
      return for_each_number(m, as_whole(m.graph, value.number), [&](int number) {
        return use({{number, 1}});
      });
    }
    if (m.heap.kind(atom) != Kind::die) m.fail(otherwise);
    const int die = m.heap[atom].layout;
    if (die == kNoId) decline_changing_die(m);
    WholeFaces faces;
    for (int face = 0; face < m.heap.faces(die).count(); ++face) {
      const AbstractValue shown = face_shown(m.heap, die, m.constant(face));
      if (!shown.is_integer()) m.fail(otherwise);
      faces.emplace_back(static_cast<int>(m.graph.value(shown.number)),
                         m.heap.faces(die).chances[face]);
    }
    m.spend();
    return use(faces);
  });
}

AbstractValue die_of_wholes(Machine& m, const std::optional<WholeFaces>& made) {
  if (!made) m.fail(advice::kDieTooLarge);
  Weighed weighed;
  for (const auto& [face, chance] : *made) weighed.emplace_back(m.whole(face), chance);
  return weighed_die(m, weighed);
}

/// A place from 0, among so many.
Id draw_place(Machine& m, Id count) {
  const Id within = m.graph.clamp(count, Graph::kTrue, m.constant(kMostFaces));
  return within == Graph::kTrue ? Graph::kFalse : m.draw(Op::uniform, within);
}

void check_drawable(Machine& m, const Contents& items) {
  m.fault_if(m.graph.less(m.constant(kMostFaces), items.length), advice::kTooManyToPick);
}

}  // namespace

AbstractValue sum_of_dice(Machine& m, BinaryOp op, AbstractValue left, AbstractValue right) {
  return by_whole_faces(m, left, advice::kAddedToDie, [&](const WholeFaces& first) {
    return by_whole_faces(m, right, advice::kAddedToDie, [&](const WholeFaces& second) {
      return die_of_wholes(m, added_faces(first, second, op == BinaryOp::subtract));
    });
  });
}

AbstractValue rerolled_die(Machine& m, AbstractValue die, AbstractValue faces) {
  die = m.require(die, Kind::die, advice::kRerollNeedsDie);
  faces = m.require(faces, kSequences, advice::kRerollNeedsDie);
  return m.by_atom(faces, [&](Atom list) {
    return m.by_atom(die, [&](Atom atom) {
      const int own = m.heap[atom].layout;
      if (own == kNoId) decline_changing_die(m);
      Weighed weighed;
      std::vector<bool> again;
      for (int face = 0; face < m.heap.faces(own).count(); ++face) {
        weighed.emplace_back(face_shown(m.heap, own, m.constant(face)), 0);
        again.push_back(fixed_number(m, contains(m, {list}, weighed.back().first)) != 0);
      }
      const std::vector<double> chances = rerolled_chances(m.heap.faces(own).chances, again);
      for (std::size_t face = 0; face < chances.size(); ++face)
        weighed[face].second = chances[face];
      return weighed_die(m, weighed);
    });
  });
}

AbstractValue exploding_die(Machine& m, AbstractValue die, AbstractValue times) {
  const AbstractValue given = m.by_kind(times, [&](Kind kind, AbstractValue part) {
    return kind == Kind::none ? m.whole(kUsualExplosions) : part;
  });
  const Id most = integer_of(m, given);
  return by_whole_faces(m, die, advice::kExplodeNeedsDie, [&](const WholeFaces& faces) {
    if (faces.size() < 2) m.fail(advice::kExplodeNeedsDie);
    return for_each_number(m, most, [&](int count) {
      if (count < 0 || count > kMostExplosions) m.fail(advice::kExplodeTimes);
      return die_of_wholes(m, exploded_faces(faces, count));
    });
  });
}

AbstractValue pick_one(Machine& m, const Contents& items) {
  check_drawable(m, items);
  m.fault_if(m.graph.equal(items.length, Graph::kFalse), advice::kNothingToPick);
  if (items.slots.empty()) m.fail(advice::kNothingToPick);
  return m.settle(item_at(m.heap, items, draw_place(m, items.length)));
}

/// The Fisher-Yates method.
AbstractValue shuffled(Machine& m, const Contents& items) {
  check_drawable(m, items);
  Graph& graph = m.graph;
  std::vector<Slot> slots = compacted(m.heap, items).slots;
  for (int place = 0; place + 1 < std::ssize(slots); ++place) {
    const Id further = draw_place(m, graph.plus(items.length, -place));
    const AbstractValue displaced = slots[place].value;
    for (int other = place + 1; other < std::ssize(slots); ++other) {
      m.spend();
      const Id swaps = graph.equal(further, m.constant(other - place));
      slots[place].value = m.heap.merge(swaps, slots[other].value, slots[place].value);
      slots[other].value = m.heap.merge(swaps, displaced, slots[other].value);
    }
  }
  return m.heap.store(std::move(slots), items.length, true);
}

}  // namespace killdice::language::compiler
