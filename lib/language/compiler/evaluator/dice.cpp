#include "language/compiler/evaluator/dice.hpp"

#include <algorithm>
#include <map>
#include <numeric>

#include "language/compiler/evaluator/comparisons.hpp"
#include "language/compiler/evaluator/dicts.hpp"
#include "language/compiler/evaluator/lists.hpp"
#include "language/compiler/evaluator/numbers.hpp"

namespace killdice::language::compiler {
namespace {

constexpr double kHundredPerCent = 100;
/// Dice that the dice choose among are one draw, if their tables together are no larger than this.
constexpr std::size_t kLargestFamily = 1 << 20;

int add_family(Graph& graph, ir::Family family) {
  auto& families = graph.details().families;
  families.push_back(std::make_shared<const ir::Family>(std::move(family)));
  return static_cast<int>(families.size()) - 1;
}

/// A face that does not depend on the dice, as a value that outlasts any loop.
AbstractValue lasting_face(Machine& m, AbstractValue face, int depth = 0) {
  face = m.settle(face);
  if (face.is_choice() || depth > kMostNesting) decline_changing_die(m);
  if (face.number != kNoId) fixed_number(m, face.number);
  if (m.heap[face.atom].lasting) return face;
  if (m.heap.kind(face.atom) != Kind::tuple) decline_changing_die(m);
  std::vector<Slot> slots = view(m, face).slots;
  for (Slot& slot : slots) {
    fixed_number(m, slot.present);
    slot = {m.facts.settle(slot.present), lasting_face(m, slot.value, depth + 1)};
  }
  Object& tuple = m.heap[m.heap.make_object(Kind::tuple, kNoId, 1)];
  tuple.lasting = true;
  m.heap.fix(tuple.first_cell, m.heap.store(std::move(slots)));
  return {tuple.atom};
}

/// One draw for dice of whole numbers, whichever the dice have chosen.
std::optional<AbstractValue> roll_as_family(Machine& m, AbstractValue die) {
  Heap& heap = m.heap;
  const auto number = [&](Atom atom, int face) {
    return m.graph.value(face_shown(heap, heap[atom].layout, m.constant(face)).number);
  };
  std::map<double, int> outcomes;
  for (const Atom atom : heap.atoms(die)) {
    if (heap[atom].layout == kNoId) return std::nullopt;
    const Faces& faces = heap.faces(heap[atom].layout);
    const auto is_whole = [](AbstractValue face) { return face.atom == kWhole; };
    if (!std::all_of(faces.shown.begin(), faces.shown.end(), is_whole)) return std::nullopt;
    for (int face = 0; face < faces.count(); ++face) outcomes.try_emplace(number(atom, face));
    if (outcomes.size() > kMostFaces || outcomes.size() * heap.atoms(die).size() > kLargestFamily) {
      return std::nullopt;
    }
  }
  ir::Table shown;
  for (auto& [value, place] : outcomes) {
    place = static_cast<int>(shown.entries.size());
    shown.entries.push_back(value);
  }
  ir::Family family;
  const AbstractValue which = heap.pick(die, [&](Atom atom) {
    const Faces& faces = heap.faces(heap[atom].layout);
    dice::Distribution& chances = family.emplace_back(outcomes.size());
    for (int face = 0; face < faces.count(); ++face) {
      chances[outcomes[number(atom, face)]] = faces.chances[face];
    }
    return m.whole(static_cast<double>(family.size()) - 1);
  });
  const Id drawn = m.draw(Op::weighted, which.number, add_family(m.graph, std::move(family)));
  return AbstractValue::whole(m.graph.table(std::move(shown), drawn));
}

}  // namespace

void decline_changing_die(Machine& m) {
  m.decline("this die depends on the dice; make each die beforehand, and choose among them");
}

double fixed_number(Machine& m, Id node) {
  node = m.facts.settle(node);
  if (!m.graph.is_constant(node)) decline_changing_die(m);
  return m.graph.value(node);
}

AbstractValue weighed_die(Machine& m, const Weighed& weighed) {
  Faces faces;
  for (const auto& [face, weight] : weighed) {
    if (weight == 0) continue;
    faces.shown.push_back(face);
    faces.chances.push_back(weight);
  }
  if (faces.shown.empty()) m.fail("a die needs a face that can come up");
  const double total = std::accumulate(faces.chances.begin(), faces.chances.end(), 0.0);
  for (double& weight : faces.chances) weight /= total;
  return {m.heap.make_die(std::move(faces))};
}

AbstractValue plain_die(Machine& m, const Die& die) {
  return m.heap.import(Value::of(Type::die, &die));
}

AbstractValue die_of_sides(Machine& m, AbstractValue sides) {
  Graph& graph = m.graph;
  const Id count = integer_of(m, sides, "a die needs a whole number of sides");
  const Id most = m.constant(kMostFaces);
  m.fault_if(graph.either(graph.less(count, Graph::kTrue), graph.less(most, count)),
             "a die must have from 1 to 10,000 sides");
  if (graph.is_constant(count)) return plain_die(m, {1, static_cast<int>(graph.value(count))});
  return make_object(m, Kind::die, kNoId,
                     {AbstractValue::whole(graph.clamp(count, Graph::kTrue, most))});
}

AbstractValue die_of_faces(Machine& m, AbstractValue faces, AbstractValue items) {
  const bool has_weights = m.heap.may_be(faces, Kind::dict);
  if (has_weights && !m.heap.is_only(faces, Kind::dict)) decline_changing_die(m);
  Weighed weighed;
  std::map<double, double> numbers;
  std::optional<Kind> kind;
  for (const Slot& slot : has_weights ? entries_of(m, faces).slots : m.heap.open(items).slots) {
    if (fixed_number(m, slot.present) == 0) continue;
    const AbstractValue given =
        m.require(has_weights ? slot.key : slot.value, {Kind::number, Kind::word, Kind::tuple},
                  "a die's faces are all whole numbers, all words or all tuples");
    const AbstractValue face = lasting_face(m, given);
    const double weight = has_weights ? fixed_number(m, number_of(m, slot.value)) : 1;
    if (weight < 0) m.fail("a face's weight must be 0 or more");
    if (face.atom == kDecimal || kind.value_or(m.heap.kind(face.atom)) != m.heap.kind(face.atom)) {
      m.fail("a die's faces are all whole numbers, all words or all tuples");
    }
    kind = m.heap.kind(face.atom);
    if (face.number != kNoId) {
      numbers[m.graph.value(face.number)] += weight;
      continue;
    }
    const auto same = std::find_if(weighed.begin(), weighed.end(), [&](const auto& earlier) {
      m.spend();
      return equals(m, earlier.first, face) == Graph::kTrue;
    });
    (same == weighed.end() ? weighed.emplace_back(face, 0) : *same).second += weight;
  }
  std::reverse(weighed.begin(), weighed.end());
  for (const auto& [number, weight] : numbers) weighed.emplace_back(m.whole(number), weight);
  if (weighed.size() > kMostFaces) m.fail("a die may have 10,000 faces at most");
  return weighed_die(m, weighed);
}

AbstractValue bell_die(Machine& m, AbstractValue spread, AbstractValue limit) {
  const double deviation = fixed_number(m, number_of(m, spread));
  const double most = fixed_number(m, integer_of(m, limit));
  if (deviation < 0 || most < 0) m.fail("a bell's spread and limit must be 0 or more");
  if (2 * most + 1 > kMostFaces) m.fail("a die may have 10,000 faces at most");
  const auto reach = static_cast<int>(most);
  const dice::Distribution sizes = dice::rounded_normal_size(deviation, reach);
  Weighed weighed;
  for (int face = -reach; face <= reach; ++face) {
    weighed.emplace_back(m.whole(face), sizes[std::abs(face)] / (face == 0 ? 1 : 2));
  }
  return weighed_die(m, weighed);
}

Id draw_face(Heap& heap, int die, int region, Id guard) {
  Graph& graph = heap.graph();
  Faces& faces = heap.faces(die);
  if (faces.count() == 1) return Graph::kFalse;
  if (std::equal(faces.chances.begin() + 1, faces.chances.end(), faces.chances.begin())) {
    return graph.draw(Op::uniform, region, guard, graph.constant(faces.count()), 0);
  }
  if (faces.family == kNoId) faces.family = add_family(graph, {faces.chances});
  return graph.draw(Op::weighted, region, guard, Graph::kFalse, faces.family);
}

AbstractValue face_shown(Heap& heap, int die, Id face) {
  Graph& graph = heap.graph();
  const Faces& faces = heap.faces(die);
  if (faces.shown.empty()) return AbstractValue::whole(graph.plus(face, faces.lowest));
  if (graph.is_constant(face)) return faces.shown[static_cast<int>(graph.value(face))];
  std::vector<std::pair<int, AbstractValue>> cases;
  cases.reserve(faces.shown.size());
  for (const AbstractValue shown : faces.shown)
    cases.emplace_back(static_cast<int>(cases.size()), shown);
  return heap.pick(face, cases);
}

AbstractValue roll(Machine& m, AbstractValue die) {
  constexpr const char* kNoDie = "only a die can be rolled, such as d6";
  if (m.heap.may_be(die, Kind::number)) {
    m.fault_if(m.heap.is(die, kFlag), kNoDie);
    return m.by_kind(die, [&](Kind kind, AbstractValue part) {
      return kind == Kind::number ? part : roll(m, part);
    });
  }
  die = m.require(die, Kind::die, kNoDie);
  if (die.is_choice()) {
    if (const auto face = roll_as_family(m, die)) return *face;
  }
  return m.by_atom(die, [&](Atom atom) {
    const int fixed = m.heap[atom].layout;
    if (fixed == kNoId) {
      return AbstractValue::whole(
          m.graph.plus(m.draw(Op::uniform, m.heap.read(atom, 0).number), 1));
    }
    return face_shown(m.heap, fixed, draw_face(m.heap, fixed, m.graph.region(), m.guard()));
  });
}

AbstractValue chance(Machine& m, AbstractValue percent) {
  const Id node = number_of(m, percent, "a chance is a number of per cent");
  const Interval range = m.facts.range(node);
  if (range.high <= 0) return AbstractValue::flag(Graph::kFalse);
  if (range.low >= kHundredPerCent) return AbstractValue::flag(Graph::kTrue);
  return AbstractValue::flag(m.draw(Op::chance, node));
}

}  // namespace killdice::language::compiler
