#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

namespace killdice::model {

/// A hash table for keys that are well mixed already. Its entries stay in the order in which they
/// were added, so that sums over them are the same with any standard library.
template <class Held>
class KeyMap {
 public:
  using Entry = std::pair<std::uint64_t, Held>;

  std::size_t size() const { return entries_.size(); }
  bool empty() const { return entries_.empty(); }
  std::vector<Entry>& entries() { return entries_; }
  const std::vector<Entry>& entries() const { return entries_; }

  /// Null if there is none.
  const Held* find(std::uint64_t key) const {
    const std::uint32_t slot = slots_[slot_of(key)];
    return slot == 0 ? nullptr : &entries_[slot - 1].second;
  }

  /// The key's place among the entries. If it is new, that is the size before the call.
  std::uint32_t place_of(std::uint64_t key) {
    const std::uint32_t slot = slots_[slot_of(key)];
    return slot != 0 ? slot - 1 : add(key);
  }
  Held& operator[](std::uint64_t key) {
    const std::uint32_t place = place_of(key);
    return entries_[place].second;
  }

 private:
  std::size_t slot_of(std::uint64_t key) const {
    const std::size_t last = slots_.size() - 1;
    auto slot = static_cast<std::size_t>(key & last);
    while (slots_[slot] != 0 && entries_[slots_[slot] - 1].first != key) slot = (slot + 1) & last;
    return slot;
  }

  std::uint32_t add(std::uint64_t key) {
    if (3 * entries_.size() >= slots_.size()) {
      slots_.assign(4 * slots_.size(), 0);
      for (std::uint32_t place = 0; place < entries_.size(); ++place)
        slots_[slot_of(entries_[place].first)] = place + 1;
    }
    const auto place = static_cast<std::uint32_t>(entries_.size());
    slots_[slot_of(key)] = place + 1;
    entries_.emplace_back(key, Held{});
    return place;
  }

  std::vector<Entry> entries_;
  /// A place in `entries_` plus one, or 0. Collisions go to the next slot.
  std::vector<std::uint32_t> slots_ = std::vector<std::uint32_t>(16);
};

}  // namespace killdice::model
