// Included once for each target, so its guard toggles as Highway's own do.
#if defined(KILLDICE_DICE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef KILLDICE_DICE_INL_H
#undef KILLDICE_DICE_INL_H
#else
#define KILLDICE_DICE_INL_H
#endif

#include "vector/lanes/generator-inl.h"

HWY_BEFORE_NAMESPACE();
namespace killdice::vector::HWY_NAMESPACE {

/// Throws dice for every lane of a row. Each result has exactly its chance, or is within 2^-46.
template <class T>
class Dice {
 public:
  using V = Lanes<T>;

  /// The lanes in use, which a kernel may change between throws.
  Pass<T> pass;

  Dice(const dice::Address& address, Rows<T>& rows, std::size_t length)
      : pass{length},
        generator_(address),
        random_(rows.make()),
        second_(rows.make()),
        index_(rows.make()),
        unthrown_(rows.make()) {}

  /// One die of up to 100 sides a lane, with faces from 0. The spare bits serve to throw it again.
  SpareBits roll(int sides, Row<T> faces) {
    if (kWide<T> || sides > kSmallDie) return roll_word_a_lane<Cut::one_die>(sides, faces);
    return roll_words<Cut::a_die_a_byte>(sides, faces.template as<Word>(), pass.length / 2);
  }

  /// The total of three small dice a lane, with faces from 0.
  void roll_three(int sides, Row<T> totals) { roll_word_a_lane<Cut::three_dice>(sides, totals); }

  /// Flags the lanes that make a chance.
  void attempt(Chance chance, Row<T> made) {
    if (!chance.is_in_doubt()) return pass.fill(made, chance.faces > 0 ? kAllOnes<T> : 0);
    roll(chance.sides, made);
    const V faces = V::all(chance.faces);
    for (const std::size_t i : pass) made.set(i, made[i].below(faces));
  }

  /// Replaces each lane's number of kill dice with their hits, a handful of dice to a draw.
  HWY_NOINLINE void score(const DrawTables& hits_by_dice, Row<T> dice_then_hits) {
    const Row<T> index = index_;
    const Row<T> unthrown = unthrown_;
    const int last_window = static_cast<int>(hits_by_dice.tables.size()) - kShuffleEntries;
    Extent left = pass.extent(dice_then_hits);
    for (Row<T> source = dice_then_hits; left.high > 0; source = unthrown) {
      const int fewest = std::min(left.low, last_window);
      const int handful = std::min(left.high, fewest + kShuffleEntries - 1);
      const V low = V::all(fewest);
      const V high = V::all(handful);
      for (const std::size_t i : pass) {
        const V in_hand = source[i];
        source.set(i, V::zero());
        index.set(i, least(in_hand, high) - low);
        unthrown.set(i, in_hand.minus_floored(high));
      }
      add_draws(hits_by_dice, {fewest, handful}, index, dice_then_hits);
      left = {std::max(left.low - handful, 0), left.high - handful};
    }
  }

  /// Adds to each lane a draw from the distribution `window.low + index`, which is `window.high` at
  /// most. The window is 16 distributions or fewer.
  HWY_NOINLINE void add_draws(const DrawTables& draws, Extent window, Row<T> index, Row<T> sum) {
    const Row<T> random = random_;
    const SpareBits spare = generator_.fill(random.data, pass.length * sizeof(T));
    const auto counts = draws.step_counts.begin();
    const std::size_t plane = draws.plane_size();
    const std::uint8_t* const steps = draws.steps.data();
    const std::size_t steps_end =
        plane * *std::max_element(counts + window.low, counts + window.high + 1);
    const Shuffle<T> lowest(&draws.lowest[window.low]);
    const Shuffle<T> last_direct(&draws.last_direct[window.low]);

    std::size_t escaped = 0;
    for (const std::size_t i : pass) {
      const V which = index[i];
      const V byte = signed_byte(random[i]);
      V outcome = lowest(which);
      for (std::size_t at = window.low; at < steps_end; at += plane) {
        outcome = outcome.plus_one_if(signed_byte(Shuffle<T>(steps + at)(which)).below(byte));
      }
      const V escapes = signed_byte(last_direct(which)).below(byte);
      sum.add(i, outcome.unless(escapes));
      stragglers_.note(escaped, i, escapes);
    }

    const dice::ByteTable* const tables = &draws.tables[window.low];
    for (const std::size_t lane : stragglers_.lanes(escaped)) {
      sum.data[lane] += tables[index.data[lane]].settle(spare(lane));
    }
  }

  Stragglers& stragglers() { return stragglers_; }
  Generator& generator() { return generator_; }

 private:
  /// Two dice of this many sides or fewer come out of one word.
  static constexpr int kSmallDie = 16;

  /// What is made of each random word. The number is the dice that it takes.
  enum class Cut { one_die = 1, a_die_a_byte = 2, three_dice = 3 };

  static HWY_INLINE V signed_byte(V lanes) {
    if constexpr (kWide<T>) return shift_left<8>(lanes);
    return lanes;
  }

  template <Cut kCut>
  SpareBits roll_word_a_lane(int sides, Row<T> results) {
    const Row<Word> words = results.template as<Word>();
    if constexpr (kWide<T>) return roll_words<kCut>(sides, words, pass.length);
    const Pass<Word> half = {pass.length / 2};
    const Row<Word> odd_lanes = second_.template as<Word>();
    roll_words<kCut>(sides, words, half.length);
    const SpareBits spare = roll_words<kCut>(sides, odd_lanes, half.length);
    for (const std::size_t i : half) words.set(i, words[i] | shift_left<8>(odd_lanes[i]));
    return spare;
  }

  /// Lemire's method: a word times the sides has a face in its high half, and in its low half a
  /// word for the next die. The words whose last low half is below 65,536 mod the throws are the
  /// excess that would bias the dice; they are about one in 2,000, and are thrown again.
  template <Cut kCut>
  HWY_NOINLINE SpareBits roll_words(int sides, Row<Word> results, std::size_t count) {
    constexpr int kDice = static_cast<int>(kCut);
    const Row<Word> random = random_.template as<Word>();
    const SpareBits spare = generator_.fill(random.data, count * sizeof(Word));
    const int throws = sides * (kDice > 1 ? sides : 1) * (kDice > 2 ? sides : 1);
    const Words by_sides = Words::all(sides);
    // With its top bit flipped, a word is in order for the signed comparison.
    const Words top_bit = Words::all(0x8000);
    const Words excess = Words::all((1 << 16) % throws) ^ top_bit;
    for (const std::size_t i : Pass<Word>{count}) {
      Words result = times_high(random[i], by_sides);
      Words rest = times(random[i], by_sides);
#pragma GCC unroll 2
      for (int die = 1; die < kDice; ++die) {
        const Words face = times_high(rest, by_sides);
        result += kCut == Cut::a_die_a_byte ? shift_left<8>(face) : face;
        rest = times(rest, by_sides);
      }
      results.set(i, result);
      const Words unfair = (rest ^ top_bit).below(excess);
      if (HWY_LIKELY(!unfair.any())) continue;
      roll_again<kCut>(bits_of<Word>(unfair.a), i, sides, spare, results);
      roll_again<kCut>(bits_of<Word>(unfair.b), i + kVectorLanes<Word>, sides, spare, results);
    }
    return spare;
  }

  template <Cut kCut>
  static HWY_INLINE void roll_again(std::uint64_t words, std::size_t first, int sides,
                                    SpareBits spare, Row<Word> results) {
    for (; words != 0; words &= words - 1) {
      const std::size_t word = first + std::countr_zero(words);
      // Another key, because the row's own spare bits are for the caller.
      std::uint64_t bits = SpareBits{~spare.key, spare.row_position}(word);
      auto result = static_cast<Word>(dice::take_below(bits, sides));
      for (int die = 1; die < static_cast<int>(kCut); ++die) {
        result += dice::take_below(bits, sides) << (kCut == Cut::a_die_a_byte ? 8 : 0);
      }
      std::memcpy(results.data + word, &result, sizeof result);
    }
  }

  Generator generator_;
  Row<T> random_;
  Row<T> second_;
  Row<T> index_;
  Row<T> unthrown_;
  Stragglers stragglers_;
};

}  // namespace killdice::vector::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
