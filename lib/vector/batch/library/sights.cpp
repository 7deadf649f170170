#include "vector/batch/library/sights.hpp"

#include "language/advice.hpp"
#include "language/limits.hpp"
#include "vector/batch/library/lists.hpp"
#include "vector/batch/library/numbers.hpp"

namespace killdice::vector::batch {
namespace {

model::Key key_of_atom(const Wide& atom) {
  return atom.is(Type::word) ? model::key_of(atom.fixed().word()) : model::kNoneKey;
}

}  // namespace

Wide seeable(Machine& m, const Wide& value, const char* otherwise) {
  if (value.types().meets(Type::decimal))
    m.fault_if(has_type(m, value, Type::decimal), language::advice::kDecimalSeen);
  return require(m, value, kIntegers | kSequences | Type::word | Type::none, otherwise);
}

Sight::Sight(Machine& m, const Wide& given, const char* otherwise, int depth) : keys_(1) {
  const Wide value = seeable(m, given, otherwise);
  const Types types = value.types();
  if (types.are_all(kIntegers)) {
    const Column number = whole_of(m, value);
    keys_[0] = model::key_of(number.low());
    if (!number.is_uniform()) hold(m, Form::numbers, number);
  } else if (types.are_all(kSequences)) {
    read_lists(m, value, otherwise, depth);
  } else if (!value.is_choice()) {
    keys_[0] = key_of_atom(value);
  } else if (types.are_all({Type::word, Type::none})) {
    const Choice& choice = value.choice();
    first_ = choice.first();
    keys_.clear();
    for (int code = first_; code <= choice.last(); ++code)
      keys_.push_back(key_of_atom(choice.option(code)));
    hold(m, Form::codes, choice.code);
  } else {
    by_type(m, value, [&](const Wide& typed) {
      overwrite(m, Sight(m, typed, otherwise, depth));
      return Wide::none();
    });
  }
}

void Sight::hold(Machine& m, Form form, const Column& numbers) {
  form_ = form;
  row_ = m.columns.as_row(numbers, Width::dword);
  numbers_ = row_.row()->as<int>();
}

/// Of one that is uniform, or has a key for each lane already.
void Sight::spread_out(Machine& m) {
  keys_.resize(m.columns.lanes(), model::Key{keys_[0]});
  form_ = Form::by_lane;
  m.columns.charge_scalar(m.active().count);
}

void Sight::overwrite(Machine& m, const Sight& other) {
  spread_out(m);
  for (const Lane lane : m.columns.lanes_of(m.active())) keys_[lane] = other[lane];
}

void Sight::read_lists(Machine& m, const Wide& lists, const char* otherwise, int depth) {
  if (depth == language::kMostNesting) m.fail(otherwise);
  m.look_inside(depth);
  keys_[0] = model::kEmptyListKey;
  const int all = m.active().count;
  for (const Slot& slot : items_in(m, lists).slots) {
    m.when(slot.present, [&] {
      const Sight item(m, slot.item, otherwise, depth + 1);
      if (form_ == Form::uniform && item.form_ == Form::uniform && m.active().count == all) {
        keys_[0] = model::with_item(keys_[0], item.keys_[0]);
        return;
      }
      spread_out(m);
      for (const Lane lane : m.columns.lanes_of(m.active()))
        keys_[lane] = model::with_item(keys_[lane], item[lane]);
    });
  }
}

}  // namespace killdice::vector::batch
