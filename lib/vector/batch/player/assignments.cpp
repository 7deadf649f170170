// `=`, `+=` and its like, and square brackets.
#include "vector/batch/library/dicts.hpp"
#include "vector/batch/library/numbers.hpp"
#include "vector/batch/library/ranges.hpp"
#include "vector/batch/machine/records.hpp"
#include "vector/batch/player/player.hpp"

namespace killdice::vector::batch {
namespace {

constexpr const char* kEmpty =
    "this asks for an item of an empty list; test that it has items first";

}  // namespace

void Player::set_variable(const Expr& target, Wide value) {
  const Note& note = notes_[target];
  Frame& frame = *frame_;
  const int slot = target.as<language::Name>()->slot;
  if (note.cell != Note::kNoCell) m_.raise_flags(frame.cells, note.cell);
  if (!note.keeps) {
    m_.put(frame.cells, slot, std::move(value));
  } else if (m_.active().count + frame.returned == frame.entered) {
    m_.replace(frame.cells, slot, std::move(value));
  } else {
    m_.write(frame.cells, slot, std::move(value));
  }
}

void Player::assign(const Expr& target, Wide value) {
  if (target.as<language::Name>() != nullptr) return set_variable(target, std::move(value));
  if (const auto* field = target.as<language::Field>()) {
    const Wide object = evaluate(*field->object);
    return write_field(m_.blame(target.at), object, notes_[target].field, value);
  }
  const auto* index = target.as<language::Index>();
  if (index == nullptr) return unpack(target, value);
  const Wide object = evaluate(*index->object);
  const Place place = place_of(index->index);
  m_.blame(target.at);
  set_item(object, place, value);
}

void Player::unpack(const Expr& target, const Wide& value) {
  const language::Exprs& targets = target.as<language::Sequence>()->items;
  m_.blame(target.at);
  const Wide list =
      value.types().are_all(kSequences) ? value : make_list(m_, Type::list, items_in(m_, value));
  m_.fault_if(m_.columns.differ(length_of(m_, list), static_cast<double>(targets.size())),
              "the names on the left need as many values");
  Few<Wide> items;
  for (int place = 0; place < std::ssize(targets); ++place)
    items.push_back(item_at(m_, list, place));
  for (std::size_t i = 0; i < targets.size(); ++i) assign(*targets[i], std::move(items[i]));
}

Wide Player::item_of(const Wide& object, const Place& index) {
  if (is_loose_end(object, index)) {
    m_.fault_if(m_.columns.negate(has_items(m_, object)), kEmpty);
    return item_at_end(m_, object, index.given.number().is(0));
  }
  if (object.types().are_all(kSequences))
    return item_at(m_, object, place_in(m_, length_of(m_, object), index));
  const Wide indexable = require(m_, object, kSequences | Type::dict | Type::range,
                                 "square brackets pick from a list or a dict");
  return by_type(m_, indexable, [&](const Wide& typed) {
    if (typed.types() == Type::range)
      return item_of_range(m_, typed, place_in(m_, length_of_range(m_, typed), index));
    if (typed.types() != Type::dict) return item_of(typed, index);
    Slot entry = find_entry(m_, typed, index.given);
    m_.fault_if(m_.columns.negate(entry.present),
                "this dict has no such entry; add one, or use .get(key, otherwise)");
    return std::move(entry.item);
  });
}

void Player::set_item(const Wide& object, const Place& index, const Wide& item) {
  const Wide changeable =
      require(m_, object, {Type::list, Type::dict}, "only an item of a list or a dict can be set");
  check_not_frozen(m_, changeable);
  by_type(m_, changeable, [&](const Wide& typed) {
    if (typed.types() == Type::dict) {
      set_entry(m_, typed, index.given, item);
    } else if (is_loose_end(typed, index)) {
      m_.fault_if(m_.columns.negate(has_items(m_, typed)), kEmpty);
      set_item_at_end(m_, typed, index.given.number().is(0), item);
    } else {
      store(m_, item_cells(m_, typed, place_in(m_, length_of(m_, typed), index)), item);
    }
    return Wide();
  });
}

Wide Player::updated(const Statement& statement, const language::Update& update,
                     const Wide& before) {
  const bool grows = update.op == BinaryOp::add || update.op == BinaryOp::multiply;
  if (!grows || !before.types().meets(Type::list)) {
    const Wide value = evaluate(*update.value);
    return calculate(m_.blame(statement.at), update.op, before, value);
  }
  return by_type(m_, before, [&](const Wide& typed) {
    if (typed.types() != Type::list) return updated(statement, update, typed);
    if (update.op == BinaryOp::add) {
      Source more = source_of(*update.value);
      m_.blame(statement.at);
      extend_list(list_to_change(typed), more, *update.value);
    } else {
      const Wide times = evaluate(*update.value);
      m_.blame(statement.at);
      const Wide list = list_to_change(typed);
      rewrite(m_, list, repeated(m_, typed, whole_of(m_, times)));
    }
    return typed;
  });
}

void Player::update(const Statement& statement, const language::Update& update) {
  const Expr& target = *update.target;
  if (const auto* field = target.as<language::Field>()) {
    const int number = notes_[target].field;
    const Wide object = evaluate(*field->object);
    const Wide made = updated(statement, update, read_field(m_.blame(target.at), object, number));
    write_field(m_.blame(target.at), object, number, made);
  } else if (const auto* index = target.as<language::Index>()) {
    const Wide object = evaluate(*index->object);
    const Place place = place_of(index->index);
    m_.blame(target.at);
    const Wide made = updated(statement, update, item_of(object, place));
    m_.blame(target.at);
    set_item(object, place, made);
  } else {
    Wide made = updated(statement, update, evaluate(target));
    set_variable(target, std::move(made));
  }
}

}  // namespace killdice::vector::batch
