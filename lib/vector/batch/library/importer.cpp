#include "vector/batch/library/importer.hpp"

#include "vector/batch/library/dicts.hpp"

namespace killdice::vector::batch {

Wide Importer::import(Value value) {
  Wide made = shell_of(value);
  // Dicts come last, as a key must be whole before it can be looked for.
  std::vector<Value> dicts;
  while (!unfilled_.empty()) {
    const Value next = unfilled_.back();
    unfilled_.pop_back();
    fill(next, known_.at(next.identity()));
    if (next.is(Type::dict)) dicts.push_back(next);
  }
  for (const Value dict : dicts) index_entries(m_, known_.at(dict.identity()).thing());
  return made;
}

Wide Importer::face(Value value) {
  if (value.is(Type::record)) {
    const auto found = m_.exported.find(&value.record());
    return found != m_.exported.end() ? found->second : import(value);
  }
  if (!value.is(Type::tuple) || value.list().lasting) return import(value);
  std::vector<Wide> items;
  for (const Value item : value.list().items()) items.push_back(face(item));
  return make_dense(m_, Type::tuple, items, static_cast<double>(items.size()));
}

Wide Importer::shell_of(Value value) {
  if (value.is_number() || value.is_unset() || value.is(Type::none) || value.is(Type::word) ||
      value.is(Type::die))
    return value.is_unset() ? Wide() : Wide::of(value);
  Wide& known = known_[value.identity()];
  if (known.is_unset()) {
    known = Wide(m_.store.make_thing(value.type(), true));
    unfilled_.push_back(value);
  }
  return known;
}

void Importer::fill_list(const language::List& items, Thing& list) {
  m_.store.add_cells(list, presence_cell(items.size));
  for (int slot = 0; slot < items.size; ++slot) {
    list.cells[presence_cell(slot)].value = Wide::flag(1);
    list.cells[item_cell(slot)].value = shell_of(items.data[slot]);
  }
}

void Importer::fill(Value from, const Wide& to) {
  Thing& thing = to.thing();
  const auto add = [&](Wide value) {
    m_.store.add_cells(thing, 1);
    thing.cells.back().value = std::move(value);
  };
  if (from.is(Type::record)) {
    thing.shape = from.record().shape;
    for (const Value field : from.record().fields()) add(shell_of(field));
  } else if (from.is(Type::range)) {
    for (const int part : {from.range().start, from.range().stop, from.range().step})
      add(Wide::whole(part));
  } else if (from.is_view()) {
    add(shell_of(Value::of(Type::dict, &from.dict())));
  } else if (from.is(Type::dict)) {
    const language::Dict& dict = from.dict();
    thing.has_keywords = dict.has_keywords;
    add(Wide(m_.store.make_thing(Type::list, true)));
    fill_list(dict.keys, thing.cells[0].value.thing());
    for (int entry = 0; entry < dict.keys.size; ++entry) {
      add(Wide::flag(1));
      add(shell_of(dict.values.data[entry]));
      add(shell_of(dict.keys.data[entry]));
    }
  } else {
    fill_list(from.list(), thing);
  }
}

}  // namespace killdice::vector::batch
