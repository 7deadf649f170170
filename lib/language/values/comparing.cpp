#include "language/values/comparing.hpp"

#include <algorithm>
#include <cmath>

#include "language/advice.hpp"
#include "language/values/dicts.hpp"
#include "language/values/from_sheets.hpp"
#include "language/values/showing.hpp"

namespace killdice::language {
namespace {

constexpr std::int64_t kLettersInStep = 16;

void go_deeper(Heap& heap, int depth) {
  if (depth < kMostNesting) return;
  heap.fault(
      "these lists are nested more than {} deep, or hold themselves, so they cannot be compared",
      kMostNesting);
}

bool same_items(Heap& heap, std::span<const Value> a, std::span<const Value> b, int depth) {
  if (a.size() != b.size()) return false;
  heap.spend(static_cast<std::int64_t>(a.size()));
  return std::equal(a.begin(), a.end(), b.begin(),
                    [&](Value x, Value y) { return equal(heap, x, y, depth + 1); });
}

bool same_entries(Heap& heap, const Dict& a, const Dict& b, int depth) {
  if (a.keys.size != b.keys.size) return false;
  heap.spend(a.keys.size);
  for (int i = 0; i < a.keys.size; ++i) {
    const Value* other = find_entry(heap, b, a.keys.data[i]);
    if (other == nullptr || !equal(heap, a.values.data[i], *other, depth + 1)) return false;
  }
  return true;
}

bool same_range(const Range& a, const Range& b) {
  return a.size() == b.size() &&
         (a.size() == 0 || (a.start == b.start && (a.size() == 1 || a.step == b.step)));
}

bool is_among_items(Heap& heap, const List& list, Value item) {
  heap.spend(list.size);
  for (const Value one : list.items()) {
    if (equal(heap, one, item)) return true;
  }
  return false;
}

bool is_in_range(const Range& range, Value item) {
  if (!item.is_number()) return false;
  const double place = (item.number() - range.start) / range.step;
  return place >= 0 && place < static_cast<double>(range.size()) &&
         range.at(std::llround(place)) == item.number();
}

/// `==` and `!=` refuse what is surely a slip, where Python would just say that the two differ.
void check_comparable(Heap& heap, Value a, Value b) {
  if (a.is(Type::none) || b.is(Type::none)) return;
  // A card's field may be a word in one row, and a die of numbers in another.
  const auto are_plainly_unlike = [](Value die, Value word) {
    return die.is(Type::die) && word.is(Type::word) && die.die().face(0).is_number();
  };
  if (are_plainly_unlike(a, b) || are_plainly_unlike(b, a)) return;
  if (a.is(Type::die) || b.is(Type::die)) heap.fault(advice::kDieCompared);
  if ((a.is(Type::list) && b.is_number()) || (a.is_number() && b.is(Type::list)))
    heap.fault(advice::kListAgainstNumber);
  if (a.is_view() || b.is_view())
    heap.fault("a dict's keys, values or items cannot be compared; put list(...) around them");
}

bool is_same_thing(Heap& heap, Value a, Value b) {
  const auto has_identity = [](Value value) {
    return value.is(Type::none) || value.is(Type::flag) || value.is(Type::list) ||
           value.is(Type::dict) || value.is(Type::record);
  };
  if (has_identity(a) || has_identity(b)) return a.identity() == b.identity();
  heap.fault("'is' is for None, records and lists, and this is {}; compare with == or !=",
             describe(a));
}

}  // namespace

bool is_true(Heap& heap, Value value) {
  switch (value.type()) {
    case Type::whole:
    case Type::flag:
      return value.whole() != 0;
    case Type::decimal:
      return value.decimal() != 0;
    case Type::none:
      return false;
    case Type::word:
      return !value.word().empty();
    case Type::list:
    case Type::tuple:
      return value.list().size > 0;
    case Type::dict:
    case Type::keys:
    case Type::values:
    case Type::items:
      return value.dict().keys.size > 0;
    case Type::range:
      return value.range().size() > 0;
    case Type::die:
      heap.fault(advice::kDieTested);
    default:
      return true;
  }
}

bool same_contents(Heap& heap, Value a, Value b, int depth) {
  if (a.is_number() && b.is_number()) return a.number() == b.number();
  if (a.type() != b.type()) return false;
  go_deeper(heap, depth);
  switch (a.type()) {
    case Type::list:
    case Type::tuple:
    case Type::result:
      return same_items(heap, a.list().items(), b.list().items(), depth);
    case Type::dict:
      return same_entries(heap, a.dict(), b.dict(), depth);
    case Type::range:
      return same_range(a.range(), b.range());
    case Type::die:
      return a.die().count > 0 && a.die().count == b.die().count &&
             a.die().sides == b.die().sides && a.die().lowest == b.die().lowest;
    default:
      return false;
  }
}

int order(Heap& heap, Value a, Value b, int depth) {
  if (a.is_number() && b.is_number())
    return a.number() < b.number() ? -1 : a.number() > b.number() ? 1 : 0;
  if (a.is(Type::word) && b.is(Type::word)) {
    heap.spend(static_cast<std::int64_t>(a.word().size()) / kLettersInStep);
    return a.word().compare(b.word());
  }
  if (a.is_sequence() && a.type() == b.type()) {
    go_deeper(heap, depth);
    const List& x = a.list();
    const List& y = b.list();
    for (int i = 0; i < std::min(x.size, y.size); ++i) {
      heap.spend(1);
      if (!equal(heap, x.data[i], y.data[i], depth + 1))
        return order(heap, x.data[i], y.data[i], depth + 1);
    }
    return x.size - y.size;
  }
  check_comparable(heap, a, b);
  const char* fix = "";
  if (a.is(Type::record) || b.is(Type::record))
    fix = "; compare a field, or give a key such as key=lambda unit: unit.men";
  if (a.is(Type::none) || b.is(Type::none))
    fix = "; None is what a function gives when it ends without a return";
  heap.fault("{} is neither more nor less than {}{}", describe(a), describe(b), fix);
}

void check_findable(Heap& heap, const List& list, Value item) {
  if (!item.is(Type::list) && !item.is(Type::range)) return;
  const std::span<const Value> items = list.items();
  const auto is_number = [](Value one) { return one.is_number(); };
  if (!items.empty() && std::all_of(items.begin(), items.end(), is_number))
    heap.fault(advice::kListAmongNumbers);
}

bool contains(Heap& heap, Value container, Value item) {
  switch (container.type()) {
    case Type::list:
    case Type::tuple:
      check_findable(heap, container.list(), item);
      return is_among_items(heap, container.list(), item);
    case Type::values:
      return is_among_items(heap, container.dict().values, item);
    case Type::dict:
    case Type::keys:
      return find_entry(heap, container.dict(), item) != nullptr;
    case Type::range:
      return is_in_range(container.range(), item);
    case Type::items: {
      if (!item.is(Type::tuple) || item.list().size != 2) return false;
      const Value* value = find_entry(heap, container.dict(), item.list().data[0]);
      return value != nullptr && equal(heap, *value, item.list().data[1]);
    }
    case Type::die:
      heap.fault(advice::kDieAsList);
    default:
      break;
  }
  if (container.is(Type::word) && item.is(Type::word)) {
    if (is_a_cell(heap.sheets, container.word())) heap.fault(advice::kInsideOneWord);
    heap.spend(static_cast<std::int64_t>(container.word().size()) *
               static_cast<std::int64_t>(item.word().size()) / kLettersInStep);
    return container.word().find(item.word()) != std::string::npos;
  }
  heap.fault("'in' looks in a list or a dict, and this is {}; {}", describe(container),
             heap.sheets != nullptr && container.is(Type::none)
                 ? "if it is an empty cell, name its column in the sheet's lists=[...]"
                 : "write a list in square brackets");
}

bool compare(Heap& heap, CompareOp op, Value left, Value right) {
  switch (op) {
    case CompareOp::equal:
    case CompareOp::not_equal:
      check_comparable(heap, left, right);
      return equal(heap, left, right) == (op == CompareOp::equal);
    case CompareOp::less:
      return order(heap, left, right) < 0;
    case CompareOp::at_most:
      return order(heap, left, right) <= 0;
    case CompareOp::greater:
      return order(heap, left, right) > 0;
    case CompareOp::at_least:
      return order(heap, left, right) >= 0;
    case CompareOp::in:
      return contains(heap, right, left);
    case CompareOp::not_in:
      return !contains(heap, right, left);
    case CompareOp::is:
      return is_same_thing(heap, left, right);
    case CompareOp::is_not:
      return !is_same_thing(heap, left, right);
  }
  return false;
}

}  // namespace killdice::language
