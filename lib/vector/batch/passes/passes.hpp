#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

#include "dice/address.hpp"
#include "ir/form.hpp"
#include "vector/compiled/draws.hpp"

// The loops along rows that the batch interpreter is made of. They alone are compiled for each
// instruction set, and all sets give the same in every lane, the idle ones too. Rows are too long
// for the first-level cache, so a pass costs what it reads and writes.
namespace killdice::vector::batch {

using ir::Interval;

/// A lane holds a signed whole number of 1, 2 or 4 bytes, or a double; or else a flag, as one bit.
enum class Width : std::uint8_t { byte, word, dword, decimal, bit };
inline constexpr std::size_t kWidths = 4;
/// Of any but a bit.
constexpr std::size_t bytes_in(Width width) { return std::size_t{1} << static_cast<int>(width); }

/// A row's length is a multiple of this, and it has room for as many bytes more.
inline constexpr int kUnit = 128;
inline constexpr int kLargestByte = 127;
constexpr int length_for(int lanes) { return (lanes + kUnit - 1) / kUnit * kUnit; }

/// The flags of some lanes, the first in the lowest bit.
using Bits = std::uint64_t;
inline constexpr int kLanesInBits = 64;
inline bool flag_in(const Bits* flags, std::size_t lane) {
  return (flags[lane / kLanesInBits] >> lane % kLanesInBits & 1) != 0;
}
/// A lane's place in its row.
using Lane = std::uint16_t;

/// A row; or, with no lanes, one number for all of them.
struct Input {
  const void* lanes = nullptr;
  double constant = 0;
};

/// One of the many rows of a fold. It counts only where it is present, and null is everywhere.
struct Term {
  Input value;
  const Bits* present = nullptr;
};

/// Those from `less` on give flags.
enum class Operation : std::uint8_t {
  add,
  subtract,
  multiply,
  divide,  ///< whole lanes round down; no divisor is 0
  minimum,
  maximum,
  distance,  ///< the size of the difference
  and_,      ///< of the bits of whole numbers
  less,
  at_most,
  equal,
  not_equal,
};
inline constexpr std::size_t kOperations = static_cast<std::size_t>(Operation::not_equal) + 1;

/// Of doubles. `nearest` takes a tie to the even number.
enum class Function : std::uint8_t { square_root, floor, ceiling, truncate, nearest };

/// How the flagged lanes of a row move to the front of a shorter one, and back. Bytes move in
/// groups, each by one shuffle, and flags a word at a time, in steps of 1, 2, 4 places and so on.
struct Packing {
  static constexpr int kGroup = 16;
  static constexpr int kSteps = 6;
  /// Of the long row.
  int length = 0;
  const Bits* flags = nullptr;
  /// For each group, where its lanes start in the short row; and its shuffles.
  Lane* starts = nullptr;
  std::uint8_t* packing = nullptr;
  std::uint8_t* unpacking = nullptr;
  /// For each step in turn, a row of the flags that move in it.
  Bits* movers = nullptr;
};

/// The passes that draw, each into a row of this many lanes.
class Draws {
 public:
  virtual ~Draws() = default;

  /// Faces from `first`, in bytes or words.
  virtual void roll(void* out, Width width, int first, int sides, int length) = 0;
  /// The same from 1, in words, with each lane's own sides.
  virtual void roll_sides(void* out, const void* sides, int length) = 0;
  virtual void attempt(Bits* out, Attempt chance, int length) = 0;
  virtual void attempt_of(Bits* out, const double* percent, int length) = 0;
  /// `which` and the outcomes are bytes if the family is shuffled, and else words.
  virtual void draw(void* out, const void* which, const FamilyTables& family, int length) = 0;
  /// The successes of up to `most` tries, in bytes or words.
  virtual void score(void* out, const void* tries, Width width, const BinomialTables& tables,
                     int most, int length) = 0;
};

/// The passes that have one form for each width but a bit.
struct PassesOfWidth {
  std::array<void (*)(void* out, Input a, Input b, int length), kOperations> operate;
  /// To the width of the index.
  std::array<void (*)(void* out, const void* in, int length), kWidths> convert;
  /// `out` may be the row of `no`.
  void (*select)(void* out, const Bits* flags, Input yes, Input no, int length);
  /// Over the flagged lanes, of which there is one at least; or over all, for null.
  Interval (*extent)(const void* row, const Bits* flags, int length);

  /// Each lane takes the term whose place is its byte in `codes`, less `first`.
  void (*pick)(void* out, const std::int8_t* codes, int first, std::span<const Term>, int length);
  /// Each flagged lane sets the row that has that place, unless it is null.
  void (*put)(std::span<void* const> rows, const std::int8_t* codes, int first, const Bits* flags,
              Input value, int length);
  void (*total)(void* out, std::span<const Term> terms, int length);
  /// The least or the greatest term, and the place of the first such. A lane with none has `worst`
  /// and 0.
  void (*extreme)(void* best, void* places, std::span<const Term> terms, bool greatest,
                  double worst, int length);
  /// The place of the term that has `skipped` present ones before it, or else of the last.
  void (*locate)(void* out, Input skipped, std::span<const Term> terms, int length);
  /// How many of the rows flag each lane; and the place of the first that does, or else their
  /// number.
  void (*count)(void* out, std::span<const Bits* const> rows, int length);
  void (*first)(void* out, std::span<const Bits* const> rows, int length);
};

struct Passes {
  std::array<PassesOfWidth, kWidths> by_width;
  const PassesOfWidth& operator[](Width width) const { return by_width[static_cast<int>(width)]; }

  void (*apply)(Function function, double* out, const double* in, int length);
  /// The root of the square of `a - b` plus that of `c - d`.
  void (*distance)(double* out, const std::array<Input, 4>& abcd, int length);

  /// `select`, `pick` and `put` for flags, among which a constant is a row too. `out` may be any of
  /// the others.
  void (*select_flags)(Bits* out, const Bits* flags, const Bits* yes, const Bits* no, int length);
  void (*pick_flags)(Bits* out, const std::int8_t* codes, int first, std::span<const Bits* const>,
                     int length);
  void (*put_flags)(std::span<void* const> rows, const std::int8_t* codes, int first,
                    const Bits* flags, const Bits* value, int length);
  int (*count_flags)(const Bits* flags, int length);

  /// Entry `index - first`. The entries are padded to a whole shuffle.
  void (*look_up)(std::int8_t* out, const std::int8_t* index, int first, const std::int8_t* entries,
                  int size, int length);
  /// A bit for each of the eight numbers from `first` that a flagged lane has.
  unsigned (*bits_seen)(const std::int8_t* row, const Bits* flags, int first, int length);

  /// The flagged lanes, in order.
  void (*list_lanes)(Lane* out, const Bits* flags, int length);
  void (*plan_bytes)(const Packing& packing);
  void (*pack_bytes)(std::int8_t* to_short, const std::int8_t* from_long, const Packing& packing);
  void (*unpack_bytes)(std::int8_t* to_long, const std::int8_t* from_short, const Packing& packing);
  void (*plan_flags)(const Packing& packing);
  /// The short row is 0 after its last lane, as far as the end of the next word.
  void (*pack_flags)(Bits* to_short, const Bits* from_long, const Packing& packing);
  void (*unpack_flags)(Bits* to_long, const Bits* from_short, const Packing& packing);

  std::unique_ptr<Draws> (*make_draws)(const dice::Address& address);
};

/// `target` is one of `runnable_targets()`.
const Passes& passes_for(std::int64_t target);

}  // namespace killdice::vector::batch
