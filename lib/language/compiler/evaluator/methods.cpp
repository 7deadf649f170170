#include <fmt/core.h>

#include "language/compiler/evaluator/changes.hpp"
#include "language/compiler/evaluator/comparisons.hpp"
#include "language/compiler/evaluator/dicts.hpp"
#include "language/compiler/evaluator/evaluator.hpp"
#include "language/compiler/evaluator/numbers.hpp"

namespace killdice::language::compiler {
namespace {

Kinds owners_of(Builtin method) {
  switch (method) {
    case Builtin::at_least:
    case Builtin::at_most:
      return kSequences;
    case Builtin::copy:
      return {Kind::list, Kind::dict, Kind::record};
    case Builtin::count:
    case Builtin::index:
      return {Kind::list, Kind::tuple, Kind::range};
    case Builtin::get:
    case Builtin::items:
    case Builtin::keys:
    case Builtin::values:
      return Kind::dict;
    default:
      return Kind::list;
  }
}

}  // namespace

Term Evaluator::copy_of(Term object) {
  return m_.by_kind(object, [&](Kind kind, Term part) {
    if (kind != Kind::record) {
      return make_collection(m_, kind,
                             heap_.pick(part, [&](Atom atom) { return heap_.read(atom, 0); }));
    }
    // One new record for each list of fields that the original may have.
    std::map<int, std::vector<Atom>> by_layout;
    for (const Atom atom : heap_.atoms(part)) by_layout[heap_[atom].layout].push_back(atom);
    std::map<int, Term> copies;
    for (const auto& [layout, atoms] : by_layout) {
      std::vector<Term> fields(heap_[atoms.front()].cells);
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

Term Evaluator::index_of(const Arguments& arguments, Term list) {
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
  return Term::whole(place);
}

Term Evaluator::call_method(const Arguments& arguments) {
  const Builtin method = arguments.call.builtin;
  Term owner = arguments.at(0);
  if (!heap_.is_only(owner, owners_of(method))) {
    owner = m_.require(owner, owners_of(method),
                       fmt::format("this has no .{}(...)", arguments.call.name));
  }
  const Term given = arguments.at(1);
  switch (method) {
    case Builtin::at_least:
    case Builtin::at_most: {
      const Id limit = number_of(m_, given);
      return Term::whole(count_if(m_, owner, [&](Term item) {
        const Id number =
            number_of(m_, item, "at_least and at_most count numbers; try .count(...)");
        return method == Builtin::at_least ? graph_.at_most(limit, number)
                                           : graph_.at_most(number, limit);
      }));
    }
    case Builtin::count:
      return Term::whole(count_of(m_, owner, given));
    case Builtin::copy:
      return copy_of(owner);
    case Builtin::index:
      return index_of(arguments, owner);
    case Builtin::get: {
      const Entry entry = find_entry(m_, entries_of(m_, owner), given);
      return m_.settle(heap_.merge(entry.found, entry.value, arguments.at(2)));
    }
    case Builtin::items:
      return make_object(m_, Kind::items, kNoId, {owner});
    case Builtin::keys:
      return make_object(m_, Kind::keys, kNoId, {owner});
    case Builtin::values:
      return make_object(m_, Kind::values, kNoId, {owner});
    case Builtin::pop:
      return pop(m_, owner, arguments.has(1) ? arguments.place(1) : Place{m_.whole(-1), true});
    case Builtin::append:
      extend(m_, owner, {{{Graph::kTrue, given}}, Graph::kTrue});
      break;
    case Builtin::extend:
      if (arguments.items) extend(m_, owner, heap_.open(gather(*arguments.items)));
      break;
    case Builtin::insert:
      insert(m_, owner, arguments.place(1), arguments.at(2));
      break;
    case Builtin::remove:
      remove(m_, owner, given);
      break;
    case Builtin::reverse:
      change_contents(m_, owner, [&](const Contents& list) { return reversed(heap_, list); });
      break;
    default:
      change_contents(m_, owner, [&](const Contents& list) {
        return sorted(list, arguments.key, arguments.at(2));
      });
  }
  return {kNone};
}

}  // namespace killdice::language::compiler
