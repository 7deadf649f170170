#pragma once

#include "vector/batch/machine/machine.hpp"

// Values that differ by lane in more than a number: making them, and taking them apart.
namespace killdice::vector::batch {

/// It is no choice if the code is the same in all lanes.
Wide choice_of(Machine& m, Column code, const Ref<Options>& options, Column number);

/// Whether every lane has a number, of whatever type.
inline bool is_numeric(const Wide& value) {
  return value.is_number() || (value.is_choice() && value.choice().last() < kFirstOption);
}

inline bool may_be_number(const Wide& value) {
  return value.is_number() || (value.is_choice() && value.choice().first() < kFirstOption);
}

/// Of a numeric value.
inline Column type_codes(const Wide& value) {
  if (value.is_choice()) return value.choice().code;
  return value.is(Type::flag) ? kFlagCode : value.is(Type::whole) ? kWholeCode : kDecimalCode;
}

/// The same in these lanes, with no other options if that leaves far fewer. Of a large army, the
/// lanes often choose among a handful.
Wide thinned(Machine& m, const Wide& value, const Mask& lanes);

struct Numeric {
  Column codes;
  Column number;
};
/// It lets go of the value, so that its rows may be changed in place.
Numeric take_apart(Wide&& value);

/// Gives `no` the value `yes` in the flagged lanes.
void merge_into(Machine& m, const Column& flags, const Wide& yes, Wide& no);
inline Wide merged(Machine& m, const Column& flags, const Wide& yes, Wide no) {
  merge_into(m, flags, yes, no);
  return no;
}

/// Picks among some values by index. What it picks for different indices shares one Options.
class Picker {
 public:
  /// Numbers may belong to outer levels.
  Picker(Machine& m, Span<const Wide*> values);
  Wide pick(Machine& m, const Column& index, int first = 0, const Mask* only = nullptr) const;
  /// Whether each value is an option of its own.
  bool are_distinct() const {
    const auto is_next = [code = kFirstOption](const Column& own) mutable {
      return own.is(code++);
    };
    return numbers_.empty() && std::all_of(codes_.begin(), codes_.end(), is_next);
  }

 private:
  Ref<Options> options_;
  Few<Column> codes_;
  /// Empty if there are none.
  Few<Column> numbers_;
};

/// A number for each lane, from what `number_for` gives for its option.
template <class NumberFor>
Column tabulate(Machine& m, const Wide& value, const NumberFor& number_for) {
  if (!value.is_choice()) return number_for(value);
  const Choice& choice = value.choice();
  Few<double> entries(choice.last() - choice.first() + 1, boost::container::default_init);
  for (int code = choice.first(); double& entry : entries)
    entry = number_for(choice.option(code++));
  return m.columns.look_up(choice.code, choice.first(), entries);
}

/// Whether the two are one object, or numbers of one type.
Column have_one_identity(Machine& m, const Wide& a, const Wide& b);

/// The flags of the lanes that have one of these types.
Column has_type(Machine& m, const Wide& value, Types types);

/// The value with no options but of these types. It is a fault if an active lane has another.
Wide narrowed_choice(Machine& m, const Wide& value, Types types, std::string_view otherwise);
inline Wide require(Machine& m, Wide value, Types types, std::string_view otherwise) {
  if (value.types().are_all(types)) return value;
  return narrowed_choice(m, value, types, otherwise);
}

/// Calls `use` for each option that an active lane has, with those lanes active, and merges what it
/// gives. `by_type` does so for each type, with all numbers as one.
Wide by_option(Machine& m, const Wide& value, Callback<Wide(const Wide&)> use);
Wide by_type(Machine& m, const Wide& value, Callback<Wide(const Wide&)> use);

/// The value, or one of a choice's options.
inline const Wide& any_option(const Wide& value) {
  return value.is_choice() ? value.choice().option(value.choice().first()) : value;
}

/// Of a thing, or a choice among things.
template <class Visit>
void for_each_thing(const Wide& things, const Visit& visit) {
  if (!things.is_choice()) return visit(things.thing());
  const Choice& choice = things.choice();
  for (int code = choice.first(); code <= choice.last(); ++code) visit(choice.option(code).thing());
}

/// For a thing or a choice among things: each one's cell, and the index that picks among them.
struct Cells {
  Column index;
  int first = 0;
  Few<Address> addresses{};
};
template <class AddressIn>
Cells cells_of(const Wide& things, const AddressIn& address_in) {
  if (!things.is_choice()) return {0, 0, {address_in(things.thing())}};
  const Choice& choice = things.choice();
  Cells cells = {choice.code, choice.first()};
  cells.addresses.resize(choice.last() - cells.first + 1);
  const Wide* option = &choice.option(cells.first);
  for (Address& address : cells.addresses) address = address_in(option++->thing());
  return cells;
}
inline Wide load(Machine& m, const Cells& cells) {
  return m.gather(cells.index, cells.first, cells.addresses).first;
}
inline void store(Machine& m, const Cells& cells, const Wide& value) {
  m.scatter(cells.index, cells.first, cells.addresses, value);
}
/// One cell of each lane's thing.
Wide part_of(Machine& m, const Wide& things, int cell);

/// Faults if an active lane's thing was made by the top level.
void check_not_frozen(Machine& m, const Wide& things);

}  // namespace killdice::vector::batch
