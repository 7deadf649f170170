// Included once for each target, so its guard toggles as Highway's own do.
#if defined(KILLDICE_GENERATOR_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef KILLDICE_GENERATOR_INL_H
#undef KILLDICE_GENERATOR_INL_H
#else
#define KILLDICE_GENERATOR_INL_H
#endif

#include "dice/address.hpp"
#include "vector/lanes/rows-inl.h"

HWY_BEFORE_NAMESPACE();
namespace killdice::vector::HWY_NAMESPACE {

/// SplitMix64's mixing function (Steele, Lea and Flood, 2014), of the `index`th number after `key`.
HWY_INLINE std::uint64_t split_mix(std::uint64_t key, std::uint64_t index) {
  std::uint64_t z = key + index * 0x9E3779B97F4A7C15;
  z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9;
  z = (z ^ (z >> 27)) * 0x94D049BB133111EB;
  return z ^ (z >> 31);
}

/// The state of some of the streams, or their next random bits.
using Streams = Lanes<std::uint64_t>;

/// Further random bits for any lane of one random row, in any order.
struct SpareBits {
  std::uint64_t key;
  std::uint64_t row_position;

  HWY_INLINE std::uint64_t operator()(std::size_t lane) const {
    return split_mix(key, row_position + lane);
  }
};

/// The random bytes of one block: 16 streams of Chris Doty-Humphrey's SFC64, taken a word from each
/// in turn, and seeded by Philox from the block's address.
class Generator {
 public:
  explicit Generator(const dice::Address& address) {
    std::uint32_t index = 0;
    for (State* part : {&a_, &b_, &c_}) {
      for (std::size_t stream = 0; stream < kStreams; stream += 2) {
        const auto words = dice::seed_words(address, index++);
        std::copy(words.begin(), words.end(), part->begin() + stream);
      }
    }
    spare_key_ = dice::seed_words(address, index)[0];
  }

  /// Gives `take(offset, bits)` each step of a row of `bytes` random bytes, a multiple of
  /// `kRowUnit`, in an order that depends on the vector width.
  template <class Take>
  HWY_INLINE void generate(std::size_t bytes, const Take take) {
    const Row<std::uint64_t> a_row = {a_.data()};
    const Row<std::uint64_t> b_row = {b_.data()};
    const Row<std::uint64_t> c_row = {c_.data()};
    for (const std::size_t stream : Pass<std::uint64_t>{kStreams}) {
      Streams a = a_row[stream];
      Streams b = b_row[stream];
      Streams c = c_row[stream];
      Streams counter = Streams::all(counter_);
      for (std::size_t offset = stream * sizeof(counter_); offset < bytes; offset += kRowUnit) {
        const Streams result = a + counter + b;
        counter += Streams::all(1);
        a = b ^ shift_right<11>(b);
        b = c + shift_left<3>(c);
        c = Streams{rotate_three_bytes(c.a), rotate_three_bytes(c.b)} + result;
        take(offset, result);
      }
      a_row.set(stream, a);
      b_row.set(stream, b);
      c_row.set(stream, c);
    }
    counter_ += bytes / kRowUnit;
  }

  /// The spare bits of the row that will be generated next.
  SpareBits next_spare() const { return {spare_key_, counter_ * kRowUnit}; }

  HWY_NOINLINE SpareBits fill(void* row, std::size_t bytes) {
    const SpareBits spare = next_spare();
    generate(bytes, Store{{static_cast<std::uint64_t*>(row)}});
    return spare;
  }

 private:
  static constexpr std::size_t kStreams = kRowUnit / sizeof(std::uint64_t);
  using State = std::array<std::uint64_t, kStreams>;

  struct Store {
    Row<std::uint64_t> row;
    HWY_INLINE void operator()(std::size_t offset, Streams bits) const {
      row.set(offset / sizeof(std::uint64_t), bits);
    }
  };

  static HWY_INLINE Vector<std::uint64_t> rotate_three_bytes(Vector<std::uint64_t> words) {
#if HWY_TARGET == HWY_AVX2 || HWY_TARGET == HWY_SSE4 || HWY_TARGET == HWY_NEON || \
    HWY_TARGET == HWY_WASM
    // These have no instruction to rotate, but one to shuffle bytes.
    alignas(16) static constexpr std::array<std::uint8_t, kShuffleEntries> kRotated = {
        5, 6, 7, 0, 1, 2, 3, 4, 13, 14, 15, 8, 9, 10, 11, 12};
    const Tag<std::uint8_t> bytes;
    return hn::BitCast(
        Tag<std::uint64_t>(),
        hn::TableLookupBytes(hn::BitCast(bytes, words), hn::LoadDup128(bytes, kRotated.data())));
#else
    return hn::RotateRight<64 - 24>(words);
#endif
  }

  HWY_ALIGN_MAX State a_;
  HWY_ALIGN_MAX State b_;
  HWY_ALIGN_MAX State c_;
  std::uint64_t counter_ = 1;
  std::uint64_t spare_key_;
};

}  // namespace killdice::vector::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
