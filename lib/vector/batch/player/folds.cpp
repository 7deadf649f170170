// The built-in functions that boil items down to one value.
#include "language/advice.hpp"
#include "vector/batch/library/comparing.hpp"
#include "vector/batch/library/numbers.hpp"
#include "vector/batch/library/ordering.hpp"
#include "vector/batch/player/player.hpp"

namespace killdice::vector::batch {
namespace {

constexpr std::size_t kMostAddedAtOnce = 256;

/// Unset unless all are whole numbers, and no part of their total can be too large.
Wide whole_total(Machine& m, const Wide& start, const Items& items) {
  Few<Entry> entries = {{start.number(), 1}};
  double size = std::max(-start.number().low(), start.number().high());
  for (const Slot& slot : items.slots) {
    if (!slot.item.is_integer()) return {};
    entries.push_back({slot.item.number(), slot.present});
    size += std::max(-slot.item.number().low(), slot.item.number().high());
  }
  if (!start.is(Type::whole) || size > ir::kLargestWhole) return {};
  return Wide::whole(m.columns.total(entries));
}

}  // namespace

Wide Player::sum(Arguments& arguments) {
  Wide total = arguments.has(1) ? arguments.values[1] : Wide::whole(0);
  const Position& at = arguments.expr.at;
  if (const std::optional<Items> items = peek_all(*arguments.items, kMostAddedAtOnce)) {
    if (Wide whole = whole_total(m_, total, *items); !whole.is_unset()) return whole;
    for (const Slot& slot : items->slots) {
      Wide more;
      m_.when(slot.present,
              [&] { more = calculate(m_.blame(at), BinaryOp::add, total, slot.item); });
      merge_into(m_, slot.present, more, total);
    }
    return total;
  }
  const Wide state = m_.make(Type::record, 1);
  Thing& cells = state.thing();
  cells.cells[0].value = std::move(total);
  walk_all(*arguments.items, arguments.expr, [&](const Wide& item) {
    m_.write(cells, 0, calculate(m_.blame(at), BinaryOp::add, Wide(m_.read(cells, 0)), item));
  });
  return m_.read(cells, 0);
}

/// The flags of the lanes in which an item passes, before which the walk ends.
Column Player::passes_any(Source& source, const Expr& consumer,
                          Callback<Column(const Wide&)> test) {
  std::optional<Items> items = peek(source, kMostTestedAtOnce);
  const auto is_plain = [](const Slot& slot) {
    return slot.item.types().are_all(kNumbers | kAtoms);
  };
  if (items && std::all_of(items->slots.begin(), items->slots.end(), is_plain)) {
    Column found = 0;
    for (const Slot& slot : items->slots)
      found = m_.columns.either(found, m_.columns.both(slot.present, test(slot.item)));
    return found;
  }
  const Wide state = m_.make(Type::record, 1);
  walk_all(source, consumer, [&](const Wide& item) {
    m_.when(test(item), [&] {
      m_.raise_flags(state.thing(), 0);
      m_.leave_all_lanes();
    });
  });
  return m_.flags_in(state.thing(), 0);
}

Wide Player::any_or_all(Arguments& arguments, bool decisive) {
  const Column found = passes_any(*arguments.items, arguments.expr, [&](const Wide& item) {
    const Column truth = truth_of(m_.blame(arguments.expr.at), item);
    return decisive ? truth : m_.columns.negate(truth);
  });
  return Wide::flag(decisive ? found : m_.columns.negate(found));
}

Column Player::comes_up(const Expr& expr, const Expr& items, const Wide& wanted) {
  const Wide state = m_.make(Type::record, 1);
  state.thing().cells[0].value = wanted;
  Source source = source_of(items);
  return passes_any(source, expr, [&](const Wide& item) {
    return are_equal(m_.blame(expr.at), Wide(m_.read(state.thing(), 0)), item);
  });
}

Wide Player::next(Arguments& arguments) {
  constexpr const char* kNothing =
      "next found nothing; give it a second value for that case, such as None";
  if (const std::optional<Items> items = peek(*arguments.items, kMostTestedAtOnce)) {
    if (!arguments.has(1))
      m_.blame(arguments.expr.at).fault_if(m_.columns.negate(has_items(m_, *items)), kNothing);
    return first_of(m_, *items, arguments.values[1]);
  }
  const Wide state = m_.make(Type::record, 1);
  state.thing().cells[0].value = arguments.values[1];
  int found = 0;
  walk_all(*arguments.items, arguments.expr, [&](const Wide& item) {
    m_.write(state.thing(), 0, item);
    found += m_.active().count;
    m_.leave_all_lanes();
  });
  if (found < m_.active().count && !arguments.has(1)) m_.blame(arguments.expr.at).fail(kNothing);
  return m_.read(state.thing(), 0);
}

Wide Player::extreme(Arguments& arguments, bool greatest) {
  const Keyed keyed = collect_keyed(*arguments.items, arguments);
  m_.blame(arguments.expr.at);
  const Column is_empty = m_.columns.negate(has_items(m_, keyed.items));
  if (!arguments.has(2)) {
    m_.fault_if(
        is_empty,
        "an empty list has no least or greatest item; test for that first, or add default=0");
  }
  if (keyed.keys.empty()) return arguments.values[2];
  return merged(m_, is_empty, arguments.values[2],
                thinned(m_, batch::extreme(m_, keyed.items, keyed.keys, greatest), m_.active()));
}

Wide Player::sorted(Source& source, const Arguments& arguments) {
  const Column descending =
      arguments.has(2) ? truth_of(m_.blame(arguments.expr.at), arguments.values[2]) : 0;
  const Keyed keyed = collect_keyed(source, arguments);
  m_.blame(arguments.expr.at);
  Wide down;
  Wide up;
  m_.branch(
      descending, [&] { down = batch::sorted(m_, keyed.items, keyed.keys, true); },
      [&] { up = batch::sorted(m_, keyed.items, keyed.keys, false); });
  return merged(m_, descending, down, std::move(up));
}

Wide Player::count(const Wide& given, language::Builtin how, const Wide& need) {
  const CompareOp op = test_of(how);
  const Wide counted = require(m_, given, kSequences | kViews | Type::range,
                               "only a list can be counted, such as a pool");
  if (op == CompareOp::equal) check_findable(m_, counted, need);
  Few<Entry> entries;
  for (const Slot& slot : items_in(m_, counted).slots) {
    Column meets = 0;
    const auto test = [&] {
      const Wide item = op == CompareOp::equal ? slot.item : numeric(m_, slot.item);
      meets = op == CompareOp::equal ? are_equal(m_, item, need)
                                     : compare(m_, op, item, numeric(m_, need));
    };
    is_numeric(slot.item) && is_numeric(need) ? test() : m_.when(slot.present, test);
    entries.push_back({std::move(meets), slot.present});
  }
  return Wide::whole(m_.columns.total(entries));
}

}  // namespace killdice::vector::batch
