// Included once for each target, so its guard toggles as Highway's own do.
#if defined(KILLDICE_FACES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef KILLDICE_FACES_INL_H
#undef KILLDICE_FACES_INL_H
#else
#define KILLDICE_FACES_INL_H
#endif

#include "vector/lanes/generator-inl.h"

// Exactly fair dice from 16-bit words, by Lemire's method: a word times the sides has a face in its
// high half, and in its low half a word for the next die. The words whose last low half is below
// 65,536 mod the possible throws are the excess that would bias the dice. They are about one in
// 2,000, and are thrown again. Faces count from 0.
HWY_BEFORE_NAMESPACE();
namespace killdice::vector::HWY_NAMESPACE {

/// What is made of each word.
enum class Cut { one_die, a_die_a_byte };

template <Cut kCut>
class FaceCutter {
 public:
  HWY_INLINE FaceCutter(int sides, SpareBits spare, Row<Word> results)
      : by_sides_(Words::all(sides)),
        fair_from_(Words::all(kWords % (kTwoDice ? sides * sides : sides))),
        sides_(sides),
        // Another key, because the row's own spare bits are for the caller.
        spare_{~spare.key, spare.row_position},
        results_(results) {}

  HWY_INLINE void operator()(std::size_t offset, Streams bits) const {
#if HWY_TARGET == HWY_SCALAR
    const std::array<std::uint64_t, 2> both = {hn::GetLane(bits.a), hn::GetLane(bits.b)};
    std::array<Word, sizeof both / sizeof(Word)> words;
    std::memcpy(words.data(), both.data(), sizeof both);
    for (const std::size_t i : Pass<Word>{words.size()}) {
      cut(offset / sizeof(Word) + i, Row<Word>{words.data()}[i]);
    }
#else
    cut(offset / sizeof(Word),
        {hn::BitCast(Tag<Word>(), bits.a), hn::BitCast(Tag<Word>(), bits.b)});
#endif
  }

  HWY_INLINE void cut(std::size_t i, Words random) const {
    Words result = times_high(random, by_sides_);
    Words rest = times(random, by_sides_);
    if constexpr (kTwoDice) {
      result += shift_left<8>(times_high(rest, by_sides_));
      rest = times(rest, by_sides_);
    }
    results_.set(i, result);
    const Vector<Word> lowest = hn::Min(rest.a, rest.b);
    if (HWY_LIKELY(hn::AllTrue(Tag<Word>(), hn::Eq(hn::Max(lowest, fair_from_.a), lowest)))) return;
    const Words unfair = ~rest.at_least(fair_from_);
    throw_again(i, bits_of<Word>(unfair.a) | bits_of<Word>(unfair.b) << kVectorLanes<Word>);
  }

 private:
  static constexpr int kWords = 1 << 16;
  static constexpr bool kTwoDice = kCut == Cut::a_die_a_byte;

  HWY_INLINE void throw_again(std::size_t first_word, std::uint64_t unfair) const {
    for (; unfair != 0; unfair &= unfair - 1) {
      const std::size_t word = first_word + std::countr_zero(unfair);
      std::uint64_t bits = spare_(word);
      auto result = static_cast<Word>(dice::take_below(bits, sides_));
      if (kTwoDice) result += dice::take_below(bits, sides_) << 8;
      std::memcpy(results_.data + word, &result, sizeof result);
    }
  }

  Words by_sides_;
  Words fair_from_;
  int sides_;
  SpareBits spare_;
  Row<Word> results_;
};

template <Cut kCut>
HWY_NOINLINE SpareBits roll_words(Generator& generator, int sides, Row<Word> results,
                                  std::size_t count) {
  const SpareBits spare = generator.next_spare();
  generator.generate(count * sizeof(Word), FaceCutter<kCut>(sides, spare, results));
  return spare;
}

}  // namespace killdice::vector::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
