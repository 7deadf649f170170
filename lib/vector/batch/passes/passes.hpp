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
// instruction set, and all sets give the same in every lane, the idle ones too.
namespace killdice::vector::batch {

using ir::Interval;

/// A lane holds a signed whole number of 1, 2 or 4 bytes, or a double.
enum class Width : std::uint8_t { byte, word, dword, decimal };
inline constexpr std::size_t kWidths = 4;
constexpr std::size_t bytes_in(Width width) { return std::size_t{1} << static_cast<int>(width); }

/// A row's length is a multiple of this, and it has room for as many bytes more.
inline constexpr int kUnit = 128;
inline constexpr int kLargestByte = 127;
constexpr int length_for(int lanes) { return (lanes + kUnit - 1) / kUnit * kUnit; }

/// 0 or 1.
using Flag = std::int8_t;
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
  const Flag* present = nullptr;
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
  and_,      ///< of the bits of whole numbers; so are the next two
  or_,
  and_not,
  less,
  at_most,
  equal,
  not_equal,
};
inline constexpr std::size_t kOperations = static_cast<std::size_t>(Operation::not_equal) + 1;

/// Of doubles. `nearest` takes a tie to the even number.
enum class Function : std::uint8_t { square_root, floor, ceiling, truncate, nearest };

/// How the flagged lanes of a row of bytes move to the front of a shorter one, and back. They move
/// in groups, each by one shuffle.
struct Packing {
  static constexpr int kGroup = 16;
  /// Of the long row.
  int length = 0;
  /// For each group, where its lanes start in the short row.
  Lane* starts = nullptr;
  std::uint8_t* packing = nullptr;
  std::uint8_t* unpacking = nullptr;
};

/// The passes that draw, each into a row of this many lanes.
class Draws {
 public:
  virtual ~Draws() = default;

  /// Faces from `first`, in bytes or words.
  virtual void roll(void* out, Width width, int first, int sides, int length) = 0;
  /// The same from 1, in words, with each lane's own sides.
  virtual void roll_sides(void* out, const void* sides, int length) = 0;
  virtual void attempt(Flag* out, Attempt chance, int length) = 0;
  virtual void attempt_of(Flag* out, const double* percent, int length) = 0;
  /// `which` and the outcomes are bytes if the family is shuffled, and else words.
  virtual void draw(void* out, const void* which, const FamilyTables& family, int length) = 0;
  /// The successes of up to `most` tries, in bytes or words.
  virtual void score(void* out, const void* tries, Width width, const BinomialTables& tables,
                     int most, int length) = 0;
};

/// The passes that have one form for each width. No row that is written may also be read, unless
/// it is the first argument's own.
struct PassesOfWidth {
  std::array<void (*)(void* out, Input a, Input b, int length), kOperations> operate;
  /// To the width of the index.
  std::array<void (*)(void* out, const void* in, int length), kWidths> convert;
  void (*select)(void* out, const Flag* flags, Input yes, Input no, int length);
  /// Sets the lanes whose byte in `codes` is `code`.
  void (*put)(void* row, const std::int8_t* codes, int code, Input value, int length);
  /// Over the flagged lanes, of which there is one at least; or over all, for null.
  Interval (*extent)(const void* row, const Flag* flags, int length);

  /// Each lane takes the term whose place is its byte in `codes`, less `first`.
  void (*pick)(void* out, const std::int8_t* codes, int first, std::span<const Term>, int length);
  void (*total)(void* out, std::span<const Term> terms, int length);
  /// The least or the greatest term, and the place of the first such. A lane with none has `worst`
  /// and 0.
  void (*extreme)(void* best, void* places, std::span<const Term> terms, bool greatest,
                  double worst, int length);
  /// The place of the term that has `skipped` present ones before it, or else of the last.
  void (*locate)(void* out, Input skipped, std::span<const Term> terms, int length);
};

struct Passes {
  std::array<PassesOfWidth, kWidths> by_width;
  const PassesOfWidth& operator[](Width width) const { return by_width[static_cast<int>(width)]; }

  void (*apply)(Function function, double* out, const double* in, int length);
  /// The square of `a - b`, plus that of `c - d`.
  void (*squared_distance)(double* out, const std::array<Input, 4>& abcd, int length);
  /// Flags the lanes of `among` in which `flags` is as wanted, and counts them.
  int (*narrow)(Flag* out, const Flag* among, const Flag* flags, bool wanted, int length);
  /// Entry `index - first`. The entries are padded to a whole shuffle.
  void (*look_up)(std::int8_t* out, const std::int8_t* index, int first, const std::int8_t* entries,
                  int size, int length);
  /// A bit for each of the eight numbers from `first` that a flagged lane has.
  unsigned (*bits_seen)(const std::int8_t* row, const Flag* flags, int first, int length);

  /// The flagged lanes, in order.
  void (*list_lanes)(Lane* out, const Flag* flags, int length);
  void (*plan_packing)(const Packing& packing, const Flag* flags);
  void (*pack)(std::int8_t* to_short, const std::int8_t* from_long, const Packing& packing);
  void (*unpack)(std::int8_t* to_long, const std::int8_t* from_short, const Packing& packing);

  std::unique_ptr<Draws> (*make_draws)(const dice::Address& address);
};

/// `target` is one of `runnable_targets()`.
const Passes& passes_for(std::int64_t target);

}  // namespace killdice::vector::batch
