#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "dice/byte_table.hpp"

// The forms in which the kernels read the rules. All are built once for a scenario, by plain code.
namespace killdice::vector {

/// The entries that one byte shuffle can look up.
inline constexpr int kShuffleEntries = 16;

/// The entries that a chain of them can: a shuffle takes an index with its top bit set as "none".
inline constexpr int kMostEntries = 128;
/// The largest count in a 16-bit lane. The value above it is kept as in a byte.
inline constexpr int kMostInWord = 65'534;
/// The largest count in a byte lane. The value above it is kept for "none" and "unlimited".
inline constexpr int kMostInByte = 254;
/// The largest number that the quick, signed comparison of byte lanes puts in order.
inline constexpr int kMostCompared = 127;

/// The highest byte below `end`, on the signed scale on which the kernels compare random bytes.
constexpr std::uint8_t last_below(int end) { return static_cast<std::uint8_t>((end - 1) ^ 0x80); }

/// Numbers below 65,536 by index, as planes of low and high bytes, padded to whole shuffles.
struct Table {
  std::vector<std::uint8_t> low;
  std::vector<std::uint8_t> high;

  Table() = default;
  /// Throws std::logic_error for more than `kMostEntries`, or for one that two bytes cannot hold.
  explicit Table(const std::vector<int>& entries);
};

/// The table of `entry(0)` to `entry(last)`.
template <class Entry>
Table tabulate(int last, const Entry& entry) {
  std::vector<int> entries(last + 1);
  for (int index = 0; index <= last; ++index) entries[index] = entry(index);
  return Table(entries);
}

/// The smallest die that decides some percentages just as a d100 would: a d10, if all are tens.
/// Small dice need half the random bits.
struct PercentDie {
  int sides = 1;

  PercentDie() = default;
  explicit PercentDie(const std::vector<int>& percentages);
  /// One of those percentages, or a sum or difference of them, in faces of this die.
  int faces(int percent) const { return percent * sides / 100; }
};

/// Succeeds on `faces` of a die's `sides`.
struct Chance {
  int sides = 1;
  int faces = 0;

  Chance() = default;
  explicit Chance(int percent) : sides(PercentDie({percent}).sides), faces(percent * sides / 100) {}
  bool is_in_doubt() const { return sides > 1; }
};

/// Distributions of which each lane draws from its own. Any 16 in a row can be shuffled: a lane's
/// outcome is its `lowest` plus the number of its `steps` that its byte is above, unless the byte
/// is above its `last_direct` and escapes. Bytes are signed here, for the quick comparison.
struct DrawTables {
  std::vector<dice::ByteTable> tables;
  std::vector<std::uint8_t> lowest;
  std::vector<std::uint8_t> last_direct;
  /// Step after step, each a plane like `lowest`, padded to an odd number with one that no byte is
  /// above.
  std::vector<std::uint8_t> steps;
  /// How many steps each distribution needs.
  std::vector<int> step_counts;

  /// Each distribution has fewer than 256 outcomes.
  explicit DrawTables(const std::vector<dice::Distribution>& distributions);
  std::size_t plane_size() const { return lowest.size(); }
};

/// The largest block of trials, unless they have many groups: enough to spread the cost of
/// starting.
inline constexpr std::uint64_t kLargestBlock = 1 << 17;

/// A power of two from 128 to `most`, so that a block of trials which cost about `trial_steps`
/// vector operations each stays well under a second, even with one lane to a vector.
std::uint64_t size_block(double trial_steps, std::uint64_t most);

}  // namespace killdice::vector
