#pragma once

#include <cstdint>
#include <cstring>
#include <span>
#include <vector>

#include "ir/form.hpp"

// A state is a few numbers, packed by their ranges into the words of a *key*.
namespace killdice::exact::rules {

using Word = std::uint64_t;

[[noreturn]] void report_value_out_of_range();

/// Where one number lies in a key. One that can have a single value takes no bits.
struct BitField {
  int word = 0;
  int shift = 0;
  /// Before the shift.
  Word mask = 0;
  /// What a whole number is counted from.
  double low = 0;
  /// If so, it fills its word with the bits of a double.
  bool is_decimal = false;

  Word bits() const { return mask << shift; }

  double read(const Word* key) const {
    if (!is_decimal) {
      return low + static_cast<double>(static_cast<std::int64_t>(key[word] >> shift & mask));
    }
    double value = 0;
    std::memcpy(&value, key + word, sizeof value);
    return value;
  }

  /// Its bits must be clear.
  void write(Word* key, double value) const {
    if (is_decimal) {
      value += 0.0;  // -0 and 0 are one state
      std::memcpy(key + word, &value, sizeof value);
      return;
    }
    const auto code = static_cast<Word>(static_cast<std::int64_t>(value - low));
    if (code > mask) [[unlikely]]
      report_value_out_of_range();
    key[word] |= code << shift;
  }
};

/// Which bits of a key are in use. A field keeps its place for as long as it lives, so what a step
/// does not touch is carried over by a mask.
class Layout {
 public:
  BitField place(const ir::Node& node);
  BitField place(ir::Interval whole_numbers);
  void release(const BitField& field) { used_[field.word] &= ~field.bits(); }

  /// A mask for each word up to the last that is in use, and for one at least.
  std::vector<Word> used() const;
  int words() const { return static_cast<int>(used().size()); }

 private:
  BitField claim(BitField field);

  std::vector<Word> used_ = {0};
};

/// The keys of some list of numbers.
struct Shape {
  std::vector<BitField> fields{};
  int words = 1;
};

/// Takes a number from one kind of key to another.
struct Move {
  BitField from;
  BitField to;
};

inline void apply_moves(std::span<const Move> moves, const Word* from, Word* to) {
  for (const Move& move : moves) move.to.write(to, move.from.read(from));
}

}  // namespace killdice::exact::rules
