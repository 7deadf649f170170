#pragma once

#include <fmt/core.h>

#include <cstdint>
#include <new>
#include <type_traits>
#include <utility>

#include "language/limits.hpp"
#include "language/syntax/source.hpp"
#include "language/values/arena.hpp"
#include "language/values/value.hpp"

namespace killdice::language {

struct FromSheets;

/// What every operation on values needs: room for new ones, a budget of steps, and the place to
/// blame. Operations throw Mistake, through `fault`.
class Heap {
 public:
  Arena arena;
  std::int64_t steps_left = kMostSteps;
  /// Whoever starts an operation that may fault sets this first.
  const Position* at = nullptr;
  /// What is made now lasts into the trials, and only that may be changed.
  bool in_top_level = false;
  std::uint32_t records_made = 0;
  /// Null if the rules have no sheet.
  const FromSheets* sheets = nullptr;

  [[noreturn]] void fault(std::string_view message) const;
  template <class First, class... Rest>
  [[noreturn, gnu::cold, gnu::noinline]] void fault(fmt::format_string<First, Rest...> format,
                                                    First&& first, Rest&&... rest) const {
    fault(fmt::format(format, std::forward<First>(first), std::forward<Rest>(rest)...));
  }

  void spend(std::int64_t steps) { spend(steps, *at); }
  void spend(std::int64_t steps, const Position& where) {
    if ((steps_left -= steps) < 0) [[unlikely]]
      out_of_steps(where);
  }

  /// Room for so many things, which are not yet made.
  template <class Thing>
  Thing* room_for(std::size_t count, std::size_t more_bytes = 0) {
    static_assert(std::is_trivially_destructible_v<Thing>);
    void* memory = arena.allocate(count * sizeof(Thing) + more_bytes);
    if (memory == nullptr) [[unlikely]]
      out_of_memory();
    return static_cast<Thing*>(memory);
  }
  template <class Thing, class... Parts>
  Thing* make(Parts&&... parts) {
    return new (room_for<Thing>(1)) Thing{std::forward<Parts>(parts)...};
  }

  /// `what` is "list", "dict" or "record".
  void check_not_frozen(bool lasting, const char* what) const {
    if (lasting != in_top_level) [[unlikely]]
      frozen(what);
  }

 private:
  [[noreturn]] void out_of_steps(const Position& where);
  [[noreturn]] void out_of_memory() const;
  [[noreturn]] void frozen(const char* what) const;
};

/// Its fields are not yet set.
inline Record& new_record(Heap& heap, const Shape& shape) {
  Record* record = heap.room_for<Record>(1, shape.numbers.size() * sizeof(Value));
  return *new (record) Record{&shape, heap.records_made++, heap.in_top_level};
}

}  // namespace killdice::language
