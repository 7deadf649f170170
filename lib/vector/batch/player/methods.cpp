// The methods of lists, dicts and records.
#include "vector/batch/library/dicts.hpp"
#include "vector/batch/machine/records.hpp"
#include "vector/batch/player/player.hpp"

namespace killdice::vector::batch {

Wide Player::list_to_change(const Wide& value) {
  Wide list = require(m_, value, Type::list, "this belongs to a list");
  check_not_frozen(m_, list);
  return list;
}

void Player::extend_list(const Wide& list, Source& more, const Expr& consumer) {
  if (!is_lazy(*more.expr)) return extend(m_, list, collect(more));
  const Wide state = m_.make(Type::record, 1);
  state.thing().cells[0].value = list;
  const Machine::Saved entered = m_.save();
  walk(more, {site_of(more.expr->number), 1, true}, [&](const Wide& item) {
    append(m_.blame(consumer.at), Wide(m_.read(state.thing(), 0)), item);
  });
  m_.restore(entered);
}

void Player::change_list(Arguments& arguments) {
  using language::Builtin;
  const Wide list = list_to_change(arguments.values[0]);
  const Builtin builtin = arguments.call.builtin;
  if (builtin == Builtin::append) return append(m_, list, arguments.values[1]);
  if (builtin == Builtin::remove) return remove(m_, list, arguments.values[1]);
  if (builtin == Builtin::insert) {
    return insert(m_, list, bound_in(m_, length_of(m_, list), arguments.place(1), 0),
                  arguments.values[2]);
  }
  if (builtin == Builtin::extend) {
    Source more = arguments.items ? std::move(*arguments.items)
                                  : source_of(arguments.expr, arguments.values[1]);
    return extend_list(list, more, arguments.expr);
  }
  by_option(m_, list, [&](const Wide& one) {
    Source own = source_of(arguments.expr, one, builtin == Builtin::reverse);
    rewrite(m_, one,
            builtin == Builtin::sort ? sorted(own, arguments)
                                     : make_list(m_, Type::list, collect(own)));
    return Wide();
  });
}

Wide Player::pop(const Arguments& arguments) {
  const Wide list = list_to_change(arguments.values[0]);
  const Column length = length_of(m_, list);
  m_.fault_if(m_.columns.at_most(length, 0),
              "there is nothing to pop from an empty list; test that it has items first");
  const std::optional<Column> place =
      arguments.has(1) ? std::optional(place_in(m_, length, arguments.place(1))) : std::nullopt;
  return take_out(m_, list, place, arguments.is_used);
}

Wide Player::index_of(const Arguments& arguments) {
  const Wide list =
      require(m_, arguments.values[0], kSequences | Type::range, "this belongs to a list");
  const Items all = items_in(m_, list);
  const Column length = length_of(m_, all);
  const Column start = arguments.has(2) ? bound_in(m_, length, arguments.place(2), 0) : 0;
  const Items searched =
      arguments.has(2) || arguments.has(3)
          ? between(m_, all, start,
                    arguments.has(3) ? bound_in(m_, length, arguments.place(3), 0) : length)
          : all;
  const Column found = slot_of(m_, searched, arguments.values[1]);
  if (searched.length) return Wide::whole(m_.columns.add(start, found));
  Few<Entry> before = {{start, 1}};
  for (int slot = 0; slot < found.high(); ++slot)
    before.push_back({m_.columns.less(slot, found), searched.slots[slot].present});
  return Wide::whole(m_.columns.total(before));
}

Wide Player::copy_of(const Wide& value) {
  const Wide thing = require(m_, value, {Type::list, Type::dict, Type::record},
                             ".copy() belongs to a list, a dict or a record");
  return by_type(m_, thing, [&](const Wide& typed) {
    if (typed.types() == Type::list) return make_list(m_, Type::list, items_in(m_, typed));
    return typed.types() == Type::dict ? copy_of_dict(m_, typed) : copy_of_record(m_, typed);
  });
}

Wide Player::entry_or_default(const Arguments& arguments) {
  const Wide dict = require(m_, arguments.values[0], Type::dict, ".get() belongs to a dict");
  const Slot entry = find_entry(m_, dict, arguments.values[1]);
  return merged(m_, entry.present, entry.item,
                arguments.has(2) ? arguments.values[2] : Wide::none());
}

}  // namespace killdice::vector::batch
