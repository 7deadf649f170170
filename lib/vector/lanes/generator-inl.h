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

/// Further random bits for any lane of the row that was last filled, in any order.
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

  /// Fills a multiple of `kRowUnit` bytes.
  HWY_NOINLINE SpareBits fill(void* bytes, std::size_t count) {
    const Row<std::uint64_t> out = {static_cast<std::uint64_t*>(bytes)};
    const std::size_t length = count / sizeof(std::uint64_t);
    const Row<std::uint64_t> a_row = {a_.data()};
    const Row<std::uint64_t> b_row = {b_.data()};
    const Row<std::uint64_t> c_row = {c_.data()};
    for (const std::size_t stream : Pass<std::uint64_t>{kStreams}) {
      Streams a = a_row[stream];
      Streams b = b_row[stream];
      Streams c = c_row[stream];
      Streams counter = Streams::all(counter_);
      for (std::size_t word = stream; word < length; word += kStreams) {
        const Streams result = a + counter + b;
        counter += Streams::all(1);
        a = b ^ shift_right<11>(b);
        b = c + shift_left<3>(c);
        c = Streams{hn::RotateRight<64 - 24>(c.a), hn::RotateRight<64 - 24>(c.b)} + result;
        out.set(word, result);
      }
      a_row.set(stream, a);
      b_row.set(stream, b);
      c_row.set(stream, c);
    }
    const SpareBits spare = {spare_key_, counter_ * kRowUnit};
    counter_ += count / kRowUnit;
    return spare;
  }

 private:
  static constexpr std::size_t kStreams = kRowUnit / sizeof(std::uint64_t);
  using State = std::array<std::uint64_t, kStreams>;
  using Streams = Lanes<std::uint64_t>;

  HWY_ALIGN_MAX State a_;
  HWY_ALIGN_MAX State b_;
  HWY_ALIGN_MAX State c_;
  std::uint64_t counter_ = 1;
  std::uint64_t spare_key_;
};

}  // namespace killdice::vector::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
