// Slices. One keeps the slots of its list, and clears the flags of those that fall outside it.
#include <algorithm>
#include <cmath>

#include "language/compiler/evaluator/lists.hpp"
#include "language/compiler/evaluator/numbers.hpp"

namespace killdice::language::compiler {
namespace {

/// A bound that may be None, as `of_index` makes it.
Id bound_or(Machine& m, AbstractValue bound, Id otherwise, Callback<Id(Id)> of_index) {
  const auto given = [&] {
    const AbstractValue index = m.heap.narrow(bound, ~Kinds(Kind::none));
    return AbstractValue::whole(of_index(integer_of(m, index, "a slice needs whole numbers")));
  };
  return m
      .choose(
          m.heap.is(bound, kNone), [&] { return AbstractValue::whole(otherwise); }, given)
      .number;
}

/// The places that a slice takes, counted from the end that it starts at: from `first`, and before
/// `end`.
struct Span {
  Id first;
  Id end;
};

Span span_of(Machine& m, Place start, Place stop, bool backwards, Id length) {
  const auto place_or = [&](Place bound, Id otherwise) {
    return bound_or(m, bound.given, otherwise, [&](Id index) {
      return bound_for(m, {AbstractValue::whole(index), bound.has_minus}, length, backwards);
    });
  };
  const Id first = place_or(start, Graph::kFalse);
  return {first, place_or(stop, length)};
}

AbstractValue slice_of_range(Machine& m, AbstractValue range, Place start, Place stop,
                             double step) {
  Graph& graph = m.graph;
  const Progression all = progression_of(m, range);
  const Span span = span_of(m, start, stop, step < 0, all.length);
  const Id first = step < 0 ? graph.subtract(graph.plus(all.length, -1), span.first) : span.first;
  return make_range(
      m, {all.at(graph, first), graph.multiply(all.step, m.constant(step)),
          progression_to(graph, span.first, span.end, m.constant(std::abs(step))).length});
}

AbstractValue slice_of_list(Machine& m, const Contents& whole, Place start, Place stop,
                            double step) {
  Graph& graph = m.graph;
  const Contents& list = step < 0 ? m.heap.peek(reversed(m.heap, whole)) : whole;
  const Id length = m.facts.settle(list.length);
  Span span = span_of(m, start, stop, step < 0, length);
  const Id stride = m.constant(std::abs(step));
  const Id taken = progression_to(graph, span.first, span.end, stride).length;

  // No place of a slot that is present reaches the length, so a bound need not be held to it.
  const auto is_plain = [&](AbstractValue bound) {
    return step > 0 && bound.is_integer() && m.facts.range(bound.number).low >= 0;
  };
  if (is_plain(start.given)) span.first = start.given.number;
  if (is_plain(stop.given)) span.end = stop.given.number;
  const std::vector<Id> places = places_of(graph, list);
  std::vector<Slot> slots;
  slots.reserve(places.size());
  for (std::size_t i = 0; i < places.size(); ++i) {
    Id inside = graph.at_most(span.first, places[i]);
    if (stop.given.atom != kNone) inside = graph.both(inside, graph.less(places[i], span.end));
    if (stride != Graph::kTrue) {
      const Id phase = graph.make(Op::modulo, false, graph.subtract(places[i], span.first), stride);
      inside = graph.both(inside, graph.equal(phase, Graph::kFalse));
    }
    slots.push_back({graph.both(list.slots[i].present, inside), list.slots[i].value});
  }
  const AbstractValue part =
      m.heap.store(std::move(slots), taken, list.dense && graph.is_constant(span.first));
  // A loop over it is written out for every slot, so it is worth shedding many that are spare.
  const Contents& kept = m.heap.peek(part);
  const bool is_sparse =
      2 * graph.range(kept.length).high <= static_cast<double>(kept.slots.size());
  return is_sparse ? m.heap.store(compacted(m.heap, kept)) : part;
}

}  // namespace

Id bound_for(Machine& m, Place bound, Id length, bool backwards) {
  Graph& graph = m.graph;
  Id index = integer_of(m, bound.given);
  if (!bound.has_minus && m.facts.range(index).low < 0) {
    // One that is too low to wrap round stops at the start, as it was meant to.
    const Id wraps = graph.less(m.constant(backwards ? -1 : 0), graph.add(index, length));
    refuse_wrapping(m, graph.both(graph.less(index, Graph::kFalse), wraps));
  }
  // From the other end, index i is index -1 - i.
  if (backwards) index = graph.subtract(m.constant(-1), index);
  return graph.select(graph.less(index, Graph::kFalse),
                      graph.maximum(graph.add(index, length), Graph::kFalse),
                      graph.clamp(index, Graph::kFalse, length));
}

AbstractValue slice(Machine& m, AbstractValue object, Place start, Place stop, AbstractValue step) {
  return m.by_kind(object, [&](Kind kind, AbstractValue part) {
    if (kind != Kind::range && !kSequences.has(kind))
      m.fail("only a list or a tuple can be sliced");
    const Id stride = m.facts.settle(bound_or(m, step, Graph::kTrue, [](Id id) { return id; }));
    m.fault_if(m.graph.equal(stride, Graph::kFalse), "a slice cannot have a step of 0");
    if (!m.graph.is_constant(stride)) {
      m.decline("the step of this slice depends on the dice; write an `if` with a slice for each");
    }
    const double by = m.graph.value(stride);
    if (kind == Kind::range) return slice_of_range(m, part, start, stop, by);
    const bool is_all = start.given.atom == kNone && stop.given.atom == kNone && by == 1;
    return make_collection(
        m, kind, is_all ? items_of(m, part) : slice_of_list(m, view(m, part), start, stop, by));
  });
}

}  // namespace killdice::language::compiler
