#pragma once

#include <cstddef>
#include <cstdint>

#include "exact/rules/states/budget.hpp"
#include "exact/rules/states/fields.hpp"

namespace killdice::exact::rules {

/// The place of a key in a KeySet. The budget keeps it far below 2^32.
using Index = std::uint32_t;

/// Keys of one length, numbered in the order in which they first came. It is a hash table with
/// linear probing, since the length is known only when the rules are compiled.
class KeySet {
 public:
  KeySet(int words, Budget& budget) : words_(words), keys_(budget), slots_(budget) {}

  int words() const { return words_; }
  Index size() const { return size_; }
  /// It lasts until the next key is added.
  const Word* operator[](Index index) const { return keys_.data() + std::size_t{index} * words_; }

  Word hash(const Word* key) const {
    constexpr Word kGoldenRatio = 0x9E3779B97F4A7C15;
    constexpr int kHalf = 32;
    Word mixed = 0;
    for (int i = 0; i < words_; ++i) {
      mixed = (mixed ^ key[i]) * kGoldenRatio;
      mixed ^= mixed >> kHalf;
    }
    return mixed * kGoldenRatio;
  }

  void prefetch(Word hash) const {
    if (!slots_.empty()) __builtin_prefetch(&slots_[hash >> shift_]);
  }

  /// Adds the key if it is new.
  Index insert(const Word* key) { return insert(key, hash(key)); }
  Index insert(const Word* key, Word hash) {
    if (size_ == room_) grow();
    const std::size_t last = slots_.size() - 1;
    auto slot = static_cast<std::size_t>(hash >> shift_);
    for (; slots_[slot] != kEmpty; slot = (slot + 1) & last) {
      if (is_at(slots_[slot], key)) return slots_[slot];
    }
    for (int i = 0; i < words_; ++i) keys_.push_back(key[i]);
    return slots_[slot] = size_++;
  }

  /// What one `insert` costs, which is more once the set has outgrown the processor's caches.
  Work work_to_insert() const;

 private:
  static constexpr Index kEmpty = ~Index{0};

  bool is_at(Index index, const Word* key) const {
    const Word* held = (*this)[index];
    for (int i = 0; i < words_; ++i) {
      if (held[i] != key[i]) return false;
    }
    return true;
  }
  void grow();

  int words_;
  Index size_ = 0;
  /// How many keys it may have before it grows.
  Index room_ = 0;
  /// Takes a hash to a slot.
  int shift_ = 0;
  Store<Word> keys_;
  Store<Index> slots_;
};

/// A sum by Kahan's method. A plain one of 10^8 equal chances may be wrong in its ninth digit.
struct Sum {
  double total = 0;
  double excess = 0;

  void add(double term) {
    const double corrected = term - excess;
    const double next = total + corrected;
    excess = (next - total) - corrected;
    total = next;
  }
};

/// A distribution, or a part of one, in which equal states are merged.
class States {
 public:
  States(int words, Budget& budget) : keys_(words, budget), chances_(budget) {}

  const KeySet& keys() const { return keys_; }
  Index size() const { return keys_.size(); }
  const Word* key(Index state) const { return keys_[state]; }
  double chance(Index state) const { return chances_[state].total; }

  Index add(const Word* key, double chance) { return add(key, keys_.hash(key), chance); }
  Index add(const Word* key, Word hash, double chance) {
    const Index state = keys_.insert(key, hash);
    if (state == chances_.size()) {
      chances_.push_back({chance});
    } else {
      chances_[state].add(chance);
    }
    return state;
  }

 private:
  KeySet keys_;
  Store<Sum> chances_;
};

}  // namespace killdice::exact::rules
