#pragma once

#include <bit>
#include <cstdint>
#include <string_view>

// How a strategy knows the values that a player looks at. Every engine makes the same key of the
// same value. Saved strategies are stored by these keys, so what they give must never change.
namespace killdice::model {

/// The bits of a double, so that the compiled form can hold one. A whole number is itself, with
/// True as 1. Anything else is a hash of 61 bits, which as a double is very near to 0.
using Key = std::uint64_t;

/// The last step of SplitMix64 (Steele, Lea and Flood), in which each bit moves all the others.
constexpr std::uint64_t scrambled(std::uint64_t bits) {
  bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
  bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
  return bits ^ bits >> 31;
}

inline constexpr Key kKeyFormBits = Key{7} << 60;
inline constexpr Key kHashedForm = Key{2} << 60;

constexpr Key key_of_hash(std::uint64_t hash) {
  return (scrambled(hash) & ~kKeyFormBits) | kHashedForm;
}
constexpr bool is_number(Key key) { return (key & kKeyFormBits) != kHashedForm; }

/// Of a whole number, or of a key that is held as a double. Adding 0 makes -0 the same as 0.
inline Key key_of(double number) { return std::bit_cast<Key>(number + 0.0); }
inline double number_of(Key key) { return std::bit_cast<double>(key); }

constexpr Key key_of(std::string_view word) {
  std::uint64_t hash = 1;
  for (const char letter : word) hash = scrambled(hash + static_cast<std::uint8_t>(letter));
  return key_of_hash(hash);
}

inline constexpr Key kNoneKey = key_of_hash(2);
/// A list and a tuple are alike. The key of either is made from this one, an item at a time.
inline constexpr Key kEmptyListKey = key_of_hash(3);
constexpr Key with_item(Key list, Key item) { return key_of_hash(scrambled(list) + item); }
/// For a field that an option lacks and another has.
inline constexpr Key kAbsentKey = key_of_hash(4);

}  // namespace killdice::model
