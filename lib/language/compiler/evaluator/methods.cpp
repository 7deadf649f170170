// The longer methods of lists, dicts and records.
#include "language/compiler/evaluator/changes.hpp"
#include "language/compiler/evaluator/comparisons.hpp"
#include "language/compiler/evaluator/dicts.hpp"
#include "language/compiler/evaluator/evaluator.hpp"
#include "language/compiler/evaluator/numbers.hpp"

namespace killdice::language::compiler {

AbstractValue Evaluator::copy_of(AbstractValue object) {
  return m_.by_kind(object, [&](Kind kind, AbstractValue part) {
    if (kind != Kind::record) {
      const AbstractValue contents =
          heap_.pick(part, [&](Atom atom) { return heap_.read(atom, 0); });
      if (kind == Kind::list) return make_collection(m_, kind, contents);
      const AbstractValue copy = make_dict_like(m_, part);
      change_contents(m_, copy, [&](const Contents& /*empty*/) { return contents; });
      return copy;
    }
    // One new record for each list of fields that the original may have.
    std::map<int, std::vector<Atom>> by_layout;
    for (const Atom atom : heap_.atoms(part)) by_layout[heap_[atom].layout].push_back(atom);
    std::map<int, AbstractValue> copies;
    for (const auto& [layout, atoms] : by_layout) {
      std::vector<AbstractValue> fields(heap_[atoms.front()].cells);
      for (std::size_t field = 0; field < fields.size(); ++field) {
        fields[field] = heap_.pick(heap_.choice(atoms, part.code, kNoId), [&](Atom atom) {
          return heap_.read(atom, static_cast<int>(field));
        });
      }
      copies[layout] = make_object(m_, Kind::record, layout, fields);
    }
    return heap_.pick(part, [&](Atom atom) { return copies[heap_[atom].layout]; });
  });
}

AbstractValue Evaluator::index_of(const Arguments& arguments, AbstractValue list) {
  const Contents& items = view(m_, list);
  const auto bound = [&](int parameter, Id otherwise) {
    if (!arguments.has(parameter)) return otherwise;
    return bound_for(m_, arguments.place(parameter), items.length);
  };
  const Id start = bound(2, Graph::kFalse);
  const std::vector<Id> matches = first_match(m_, items, arguments.at(1), start, bound(3, kNoId));
  m_.fault_if(graph_.negate(matches.back()), "this is not in the list");
  const std::vector<Id> places = places_of(graph_, items);
  Id place = Graph::kFalse;
  for (std::size_t i = 0; i < places.size(); ++i)
    place = graph_.select(matches[i], places[i], place);
  return AbstractValue::whole(place);
}

AbstractValue Evaluator::count_within(AbstractValue list, AbstractValue bound, bool is_least) {
  const Id limit = number_of(m_, bound);
  return AbstractValue::whole(count_if(m_, list, [&](AbstractValue item) {
    const Id number = number_of(m_, item, "at_least and at_most count numbers; try .count(...)");
    return is_least ? graph_.at_most(limit, number) : graph_.at_most(number, limit);
  }));
}

}  // namespace killdice::language::compiler
