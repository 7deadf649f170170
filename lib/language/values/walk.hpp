#pragma once

#include "language/values/heap.hpp"

namespace killdice::language {

/// Gives items that are made only as they are asked for. It lives in the arena.
class Cursor {
 public:
  /// Value::unset() at the end.
  virtual Value next() = 0;

 protected:
  ~Cursor() = default;
};

/// One pass over whatever can be looped over. Whoever takes the items spends the steps.
class Walk {
 public:
  Walk() = default;
  /// `at` is to blame if the list changes its length meanwhile.
  Walk(const List& list, const Position& at) : list_(&list), at_(&at), end_(list.size) {}
  explicit Walk(const Range& range) : place_(range.start), end_(range.stop), step_(range.step) {}
  explicit Walk(Cursor* cursor) : cursor_(cursor) {}

  /// Value::unset() at the end.
  [[gnu::always_inline]] Value next() {
    if (list_ != nullptr) {
      if (list_->size != end_) [[unlikely]]
        refuse_change(*at_);
      return place_ < end_ ? list_->data[place_++] : Value::unset();
    }
    if (cursor_ != nullptr) return cursor_->next();
    if (step_ > 0 ? place_ >= end_ : place_ <= end_) return Value::unset();
    place_ += step_;
    return Value::of_whole(static_cast<int>(place_ - step_));
  }

  /// How many items a list made from it should have room for at first.
  int likely_size() const { return list_ != nullptr ? list_->size : 0; }

  [[noreturn]] static void refuse_change(const Position& at);

 private:
  const List* list_ = nullptr;
  Cursor* cursor_ = nullptr;
  const Position* at_ = nullptr;
  std::int64_t place_ = 0;
  std::int64_t end_ = 0;
  int step_ = 1;
};

Walk walk_other(Heap& heap, Value items);
inline Walk walk_of(Heap& heap, Value items) {
  return items.is_sequence() ? Walk(items.list(), *heap.at) : walk_other(heap, items);
}
Walk walk_backwards(Heap& heap, Value items);
Walk walk_numbered(Heap& heap, Walk items, int start);
/// Tuples of one item from each. If `strict`, they must all end together.
Walk walk_together(Heap& heap, std::span<Walk> walks, bool strict);

/// A new list of all that is left.
List& collect(Heap& heap, Walk items);

}  // namespace killdice::language
