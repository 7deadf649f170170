#include "vector/batch/library/comparing.hpp"

#include <algorithm>

#include "language/advice.hpp"
#include "language/limits.hpp"
#include "language/values/comparing.hpp"
#include "language/values/from_sheets.hpp"
#include "vector/batch/library/cases.hpp"
#include "vector/batch/library/dicts.hpp"
#include "vector/batch/library/lists.hpp"
#include "vector/batch/library/ranges.hpp"
#include "vector/batch/library/throws.hpp"

namespace killdice::vector::batch {
namespace {

namespace advice = language::advice;

constexpr Types kWithIdentity = {Type::none, Type::flag, Type::list, Type::dict, Type::record};
constexpr int kMostTabulated = 32;

template <class Test>
Column flags_by_types(Machine& m, const Wide& a, const Wide& b, const Test& test) {
  return flags_by_type(m, a, [&](const Wide& x) {
    return flags_by_type(m, b, [&](const Wide& y) { return test(x, y); });
  });
}

void go_deeper(Machine& m, int depth) {
  if (depth >= language::kMostNesting)
    m.fail("these lists are nested too deep, or hold themselves, so they cannot be compared");
  m.look_inside(depth);
}

/// Calls `differ` with the first items that are not equal, in the lanes that have such, and gives
/// the flags of those that have none before the shorter ends.
Column scan_pairs(Machine& m, const Wide& a, const Wide& b, const Column& pairs, int depth,
                  Callback<void(const Wide&, const Wide&)> differ) {
  go_deeper(m, depth);
  Column alike = 1;
  for (int place = 0; place < pairs.high() && !alike.is(0); ++place) {
    const Column in_doubt = m.columns.both(alike, m.columns.less(place, pairs));
    m.when(in_doubt, [&] {
      const Wide x = item_at(m, a, place);
      const Wide y = item_at(m, b, place);
      const Column differs = m.columns.unless(in_doubt, are_equal(m, x, y, depth + 1));
      m.when(differs, [&] { differ(x, y); });
      alike = m.columns.unless(alike, differs);
    });
  }
  return alike;
}

Column same_items(Machine& m, const Wide& a, const Wide& b, int depth) {
  const Column length = length_of(m, a);
  const Column as_long = m.columns.equal(length, length_of(m, b));
  const Column pairs = m.columns.select(as_long, length, 0);
  return m.columns.both(as_long,
                        scan_pairs(m, a, b, pairs, depth, [](const Wide&, const Wide&) {}));
}

Column same_entries(Machine& m, const Wide& a, const Wide& b, int depth) {
  go_deeper(m, depth);
  const Wide keys = keys_of(m, a);
  const Column length = length_of(m, keys);
  Column alike = m.columns.equal(length, length_of(m, keys_of(m, b)));
  for (const Slot& key : items_in(m, keys).slots) {
    const Column in_doubt = m.columns.both(alike, key.present);
    m.when(in_doubt, [&] {
      const Slot other = find_entry(m, b, key.item);
      Column matches = 0;
      m.when(other.present, [&] {
        matches = are_equal(m, find_entry(m, a, key.item).item, other.item, depth + 1);
      });
      alike = m.columns.select(in_doubt, m.columns.both(other.present, matches), alike);
    });
  }
  return alike;
}

/// Of two things of one type, in the lanes where they are not the same thing.
Column same_contents(Machine& m, Type type, const Wide& a, const Wide& b, int depth) {
  if (type == Type::dict) return same_entries(m, a, b, depth);
  if (type == Type::range) return same_ranges(m, a, b);
  if (type == Type::die) return same_dice(m, a, b);
  return kViews.meets(type) ? 0 : same_items(m, a, b, depth);
}

/// For each pair of words that the lanes have.
template <class Test>
Column test_words(Machine& m, const Wide& a, const Wide& b, const Test& test) {
  if (!a.is_choice())
    return tabulate(m, b, [&](const Wide& y) { return test(a.fixed().word(), y.fixed().word()); });
  return by_option(m, b,
                   [&](const Wide& y) {
                     return Wide::flag(tabulate(m, a, [&](const Wide& x) {
                       return test(x.fixed().word(), y.fixed().word());
                     }));
                   })
      .number();
}

/// Whether each of the slots is there in all lanes, with one number, word or record.
bool are_fixed(const Items& items) {
  return std::all_of(items.slots.begin(), items.slots.end(), [](const Slot& slot) {
    return slot.present.is(1) && !slot.item.has_rows() &&
           slot.item.types().are_all(kAtoms | kNumbers);
  });
}

Column is_among(Machine& m, const Wide& sequence, const Wide& item) {
  const Items items = items_in(m, sequence);
  const auto is_there = [&](const Wide& one) {
    return std::any_of(items.slots.begin(), items.slots.end(),
                       [&](const Slot& slot) { return are_equal(m, slot.item, one).is(1); });
  };
  if (item.is_choice() && item.types().are_all(kAtoms) && are_fixed(items))
    return tabulate(m, item, is_there);
  const Column& number = item.number();
  if (item.is_integer() && items.slots.size() > 2 && number.range().size() <= kMostTabulated &&
      are_fixed(items)) {
    const auto first = static_cast<int>(number.low());
    Few<double> entries;
    for (int one = first; one <= number.high(); ++one)
      entries.push_back(is_there(Wide::whole(one)));
    return m.columns.look_up(number, first, entries);
  }
  return has_item(m, items, item);
}

Column has_entry(Machine& m, const Wide& dict, const Wide& pair) {
  if (!pair.types().are_all(Type::tuple)) return 0;
  const Column is_pair = m.columns.equal(length_of(m, pair), 2);
  Column found = 0;
  m.when(is_pair, [&] {
    const Slot entry = find_entry(m, dict, item_at(m, pair, 0));
    m.when(entry.present, [&] { found = are_equal(m, entry.item, item_at(m, pair, 1)); });
    found = m.columns.both(m.columns.both(is_pair, entry.present), found);
  });
  return found;
}

Column contains(Machine& m, const Wide& container, const Wide& item) {
  return flags_by_type(m, container, [&](const Wide& typed) -> Column {
    switch (any_option(typed).type()) {
      case Type::list:
      case Type::tuple:
        check_findable(m, typed, item);
        return is_among(m, typed, item);
      case Type::values:
        return has_item(m, items_in(m, typed), item);
      case Type::dict:
        return has_key(m, typed, item);
      case Type::keys:
        return has_key(m, dict_of_view(m, typed), item);
      case Type::range:
        return flags_by_type(m, item, [&](const Wide& one) {
          return is_numeric(one) ? is_in_range(m, typed, one.number()) : 0;
        });
      case Type::items:
        return flags_by_type(
            m, item, [&](const Wide& one) { return has_entry(m, dict_of_view(m, typed), one); });
      case Type::word:
        m.fault_if(
            tabulate(m, typed,
                     [&](const Wide& one) { return is_a_cell(m.heap.sheets, one.fixed().word()); }),
            advice::kInsideOneWord);
        return test_words(m, typed, require(m, item, Type::word, "'in' looks in a list or a dict"),
                          [](const std::string& text, const std::string& part) {
                            return text.find(part) != std::string::npos;
                          });
      default:
        m.fail("'in' looks in a list or a dict; write a list in square brackets");
    }
  });
}

/// `==` and `!=` refuse what is surely a slip.
void check_comparable(Machine& m, const Wide& a, const Wide& b) {
  if (!(a.types() | b.types()).meets(kViews | Type::die | Type::list)) return;
  const auto refuse = [&](Types one, Types other, const char* message) {
    if (a.types().meets(one) && b.types().meets(other))
      m.fault_if(m.columns.both(has_type(m, a, one), has_type(m, b, other)), message);
    if (a.types().meets(other) && b.types().meets(one))
      m.fault_if(m.columns.both(has_type(m, a, other), has_type(m, b, one)), message);
  };
  refuse(Type::die, ~(Types(Type::none) | Type::word), advice::kDieCompared);
  for (const auto& [die, word] : {std::pair(&a, &b), std::pair(&b, &a)}) {
    if (!die->types().meets(Type::die) || !word->types().meets(Type::word)) continue;
    const Column has_words = tabulate(m, *die, [](const Wide& one) {
      return one.is(Type::die) && !one.is_thing() && !one.fixed().die().face(0).is_number();
    });
    m.fault_if(m.columns.both(has_words, has_type(m, *word, Type::word)), advice::kDieCompared);
  }
  refuse(Type::list, kNumbers, advice::kListAgainstNumber);
  refuse(kViews, ~Types(Type::none),
         "a dict's keys, values or items cannot be compared; put list(...) around them");
}

Column are_one_thing(Machine& m, const Wide& a, const Wide& b) {
  if (!a.types().are_all(kWithIdentity) && !b.types().are_all(kWithIdentity)) {
    m.fault_if(m.columns.both(has_type(m, a, ~kWithIdentity), has_type(m, b, ~kWithIdentity)),
               "'is' is for None, records and lists; compare with == or !=");
  }
  Column same = have_one_identity(m, a, b);
  if (!a.types().meets(Type::flag) || !b.types().meets(Type::flag)) return same;
  const Column flags_differ =
      m.columns.both(has_type(m, a, Type::flag), m.columns.differ(a.number(), b.number()));
  return m.columns.unless(same, flags_differ);
}

}  // namespace

Column truth_of_other(Machine& m, const Wide& value) {
  if (is_numeric(value)) return m.columns.differ(value.number(), 0);
  if (value.types().are_all(kAtoms | Type::result)) {
    return tabulate(m, value, [](const Wide& option) {
      return option.is(Type::word) ? !option.fixed().word().empty() : !option.is(Type::none);
    });
  }
  return flags_by_type(m, value, [&](const Wide& typed) {
    if (typed.types() == Type::die) m.fail(advice::kDieTested);
    if (!typed.types().meets(kWalkable)) return truth_of(m, typed);
    if (typed.types().are_all(kSequences)) return has_items(m, typed);
    return m.columns.less(0, size_of(m, typed));
  });
}

Column are_equal(Machine& m, const Wide& a, const Wide& b, int depth) {
  if (is_numeric(a) && is_numeric(b)) return m.columns.equal(a.number(), b.number());
  if (a.types().are_all(kAtoms) || b.types().are_all(kAtoms)) return have_one_identity(m, a, b);
  return flags_by_types(m, a, b, [&](const Wide& x, const Wide& y) -> Column {
    if (is_numeric(x) && is_numeric(y)) return m.columns.equal(x.number(), y.number());
    if (x.types() != y.types()) return 0;
    Column alike = have_one_identity(m, x, y);
    if (x.types().are_all(kAtoms)) return alike;
    m.when(m.columns.negate(alike), [&] {
      alike = m.columns.either(alike, same_contents(m, any_option(x).type(), x, y, depth));
    });
    return alike;
  });
}

Column comes_before(Machine& m, const Wide& a, const Wide& b, int depth) {
  if (is_numeric(a) && is_numeric(b)) return m.columns.less(a.number(), b.number());
  return flags_by_types(m, a, b, [&](const Wide& x, const Wide& y) -> Column {
    if (is_numeric(x) && is_numeric(y)) return m.columns.less(x.number(), y.number());
    if (x.types() != y.types() || !x.types().are_all(kSequences | Type::word))
      m.fail("one of these is neither more nor less than the other");
    if (x.types() == Type::word) return test_words(m, x, y, std::less());
    const Column own = length_of(m, x);
    const Column other = length_of(m, y);
    Column before = m.columns.less(own, other);
    scan_pairs(m, x, y, m.columns.minimum(own, other), depth, [&](const Wide& p, const Wide& q) {
      const Column is_less = comes_before(m, p, q, depth + 1);
      m.columns.overwrite(m.active().flags, is_less, before);
    });
    return before;
  });
}

void check_findable(Machine& m, const Wide& sequence, const Wide& item) {
  constexpr Types kMany = {Type::list, Type::range};
  if (!item.types().meets(kMany)) return;
  const Column has_any = m.columns.less(0, size_of(m, sequence));
  Column is_slip = m.columns.both(has_type(m, item, kMany), has_any);
  for (const Slot& slot : items_in(m, sequence).slots) {
    is_slip =
        m.columns.unless(is_slip, m.columns.both(slot.present, has_type(m, slot.item, ~kNumbers)));
  }
  m.fault_if(is_slip, advice::kListAmongNumbers);
}

Column compare(Machine& m, CompareOp op, const Wide& left, const Wide& right) {
  Columns& columns = m.columns;
  const bool are_numeric = is_numeric(left) && is_numeric(right);
  switch (op) {
    case CompareOp::equal:
    case CompareOp::not_equal:
      if (are_numeric) {
        return columns.operate(op == CompareOp::equal ? Operation::equal : Operation::not_equal,
                               left.number(), right.number());
      }
      check_comparable(m, left, right);
      return op == CompareOp::equal ? are_equal(m, left, right)
                                    : columns.negate(are_equal(m, left, right));
    case CompareOp::less:
      return are_numeric ? columns.less(left.number(), right.number())
                         : comes_before(m, left, right);
    case CompareOp::at_most:
      return are_numeric ? columns.at_most(left.number(), right.number())
                         : columns.negate(comes_before(m, right, left));
    case CompareOp::greater:
      return compare(m, CompareOp::less, right, left);
    case CompareOp::at_least:
      return compare(m, CompareOp::at_most, right, left);
    case CompareOp::in:
      return contains(m, right, left);
    case CompareOp::not_in:
      return columns.negate(contains(m, right, left));
    case CompareOp::is:
      return are_one_thing(m, left, right);
    case CompareOp::is_not:
      return columns.negate(are_one_thing(m, left, right));
  }
  return 0;
}

}  // namespace killdice::vector::batch
