#include "language/values/walk.hpp"

#include "language/advice.hpp"
#include "language/syntax/mistake.hpp"
#include "language/values/arithmetic.hpp"
#include "language/values/lists.hpp"
#include "language/values/showing.hpp"

namespace killdice::language {
namespace {

/// A cursor made of a lambda.
template <class Next>
class CursorOf final : public Cursor {
 public:
  explicit CursorOf(Next next) : next_(next) {}
  Value next() override { return next_(); }

 private:
  Next next_;
};

template <class Next>
Walk walk_by(Heap& heap, Next next) {
  return Walk(heap.make<CursorOf<Next>>(next));
}

[[noreturn]] void refuse_walk(Heap& heap, Value items) {
  if (items.is(Type::die)) heap.fault(advice::kDieAsList);
  if (items.is(Type::word))
    heap.fault("a list is needed here, and this is {}; put it in square brackets", describe(items));
  heap.fault("a list is needed here, and this is {}{}", describe(items),
             items.is_number() ? "; range(n) counts to n, and square brackets make a list" : "");
}

/// The list that a walk goes along: for a dict's items, the keys.
const List& list_walked(Heap& heap, Value items) {
  if (items.is_sequence()) return items.list();
  if (!items.is(Type::dict) && !items.is_view()) refuse_walk(heap, items);
  return items.is(Type::values) ? items.dict().values : items.dict().keys;
}

Walk walk_places(Heap& heap, Value items, bool backwards) {
  const List* list = &list_walked(heap, items);
  return walk_by(heap, [&heap, items, list, backwards, at = heap.at, size = list->size,
                        taken = 0]() mutable {
    if (list->size != size) Walk::refuse_change(*at);
    if (taken == size) return Value::unset();
    const int place = backwards ? size - ++taken : taken++;
    return items.is(Type::items) ? pair_of(heap, list->data[place], items.dict().values.data[place])
                                 : list->data[place];
  });
}

}  // namespace

void Walk::refuse_change(const Position& at) {
  throw Mistake(at,
                "this changed its length while it was being looped over; loop over a copy, with "
                "list(...) around it, or build a new list");
}

Walk walk_other(Heap& heap, Value items) {
  if (items.is(Type::range)) return Walk(items.range());
  if (items.is(Type::items)) return walk_places(heap, items, false);
  return {list_walked(heap, items), *heap.at};
}

Walk walk_backwards(Heap& heap, Value items) {
  if (!items.is(Type::range)) return walk_places(heap, items, true);
  const Range& range = items.range();
  if (range.size() == 0) return {};
  return Walk(
      Range{range.at(range.size() - 1), range.start - (range.step > 0 ? 1 : -1), -range.step});
}

Walk walk_numbered(Heap& heap, Walk items, int start) {
  return walk_by(heap, [&heap, items, at = heap.at, number = static_cast<double>(start)]() mutable {
    const Value item = items.next();
    if (item.is_unset()) return item;
    heap.at = at;
    heap.spend(1);
    return pair_of(heap, to_whole(heap, number++), item);
  });
}

Walk walk_together(Heap& heap, std::span<Walk> walks, bool strict) {
  if (walks.empty()) return {};
  return walk_by(heap, [&heap, walks, strict, at = heap.at] {
    const int count = static_cast<int>(walks.size());
    heap.spend(count, *at);
    List& tuple = new_list(heap, count);
    for (Walk& walk : walks) {
      const Value item = walk.next();
      if (!item.is_unset()) push(heap, tuple, item);
      if (item.is_unset() && (!strict || tuple.size > 0)) break;
    }
    heap.at = at;
    if (strict && tuple.size % count != 0) heap.fault("these lists are not of the same length");
    return tuple.size == count ? Value::of(Type::tuple, &tuple) : Value::unset();
  });
}

List& collect(Heap& heap, Walk items) {
  const Position* at = heap.at;
  List& list = new_list(heap, items.likely_size());
  for (Value item = items.next(); !item.is_unset(); item = items.next()) {
    heap.at = at;
    push(heap, list, item);
  }
  heap.at = at;
  heap.spend(list.size);
  return list;
}

}  // namespace killdice::language
