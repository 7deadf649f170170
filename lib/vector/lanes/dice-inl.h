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
    const Row<Word> words = faces.template as<Word>();
    if constexpr (kWide<T>) return roll_words<1>(sides, words, pass.length);
    const std::size_t count = pass.length / 2;
    if (sides <= kSmallDie) return roll_words<2>(sides, words, count);
    const Row<Word> high = second_.template as<Word>();
    roll_words<1>(sides, words, count);
    const SpareBits spare = roll_words<1>(sides, high, count);
    for (const std::size_t i : Pass<Word>{count}) words.set(i, words[i] | high[i] << 8);
    return spare;
  }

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

    Stragglers::Group* escaped = stragglers_.start();
    const std::size_t length = pass.length;
    for (std::size_t i = 0; i < length; i += 2 * kStep<T>) {
      // Two vectors share each load of a step.
      Draw first(index[i], random[i], lowest);
      Draw second(index[i + kStep<T>], random[i + kStep<T>], lowest);
      for (std::size_t at = window.low; at < steps_end; at += plane) {
        const Shuffle<T> step(steps + at);
        first.climb(step);
        second.climb(step);
      }
      first.finish(last_direct, sum, i, escaped);
      second.finish(last_direct, sum, i + kStep<T>, escaped);
    }

    const dice::ByteTable* const tables = &draws.tables[window.low];
    for (const std::size_t lane : stragglers_.lanes(escaped)) {
      sum.data[lane] += tables[index.data[lane]].settle(spare(lane));
    }
  }

  Stragglers& stragglers() { return stragglers_; }
  Generator& generator() { return generator_; }

 private:
  using Word = std::uint16_t;
  /// Two dice of this many sides or fewer come out of one 16-bit word.
  static constexpr int kSmallDie = 16;

  /// One vector of draws, on its way up the steps of its distributions.
  struct Draw {
    V index;
    V byte;
    V outcome;

    HWY_INLINE Draw(V which, V random, const Shuffle<T>& lowest)
        : index(which), byte(signed_byte(random)), outcome(lowest(which)) {}
    static HWY_INLINE V signed_byte(V lanes) { return kWide<T> ? lanes << 8 : lanes; }
    HWY_INLINE V above(const Shuffle<T>& limit) const {
      return signed_byte(limit(index)).below(byte);
    }
    HWY_INLINE void climb(const Shuffle<T>& step) { outcome = outcome.plus_one_if(above(step)); }
    HWY_INLINE void finish(const Shuffle<T>& last_direct, Row<T> sum, std::size_t lane,
                           Stragglers::Group*& escaped) const {
      const V escapes = above(last_direct);
      sum.add(lane, outcome.unless(escapes));
      Stragglers::note(escaped, lane, escapes);
    }
  };

  /// Lemire's method: a word times the sides has a face in its high half, and in its low half a
  /// word for the next die. The words whose last low half is below 65,536 mod the throws are the
  /// excess that would bias the dice; they are about one in 2,000, and are thrown again.
  template <int kDicePerWord>
  HWY_NOINLINE SpareBits roll_words(int sides, Row<Word> faces, std::size_t count) {
    using W = Lanes<Word>;
    const Row<Word> random = random_.template as<Word>();
    const SpareBits spare = generator_.fill(random.data, count * sizeof(Word));
    const int throws = kDicePerWord == 2 ? sides * sides : sides;
    const int excess = (1 << 16) % throws;
    const W by_sides = W::all(sides);
    const W fair_from = W::all(excess);
    for (std::size_t i = 0; i < count; i += 2 * kStep<Word>) {
      const W first = cut_faces<kDicePerWord>(random, by_sides, faces, i);
      const W second = cut_faces<kDicePerWord>(random, by_sides, faces, i + kStep<Word>);
      if (HWY_LIKELY(!(~least(first, second).at_least(fair_from)).any())) continue;
      roll_again<kDicePerWord>((~first.at_least(fair_from)).bits(), i, sides, spare, faces);
      roll_again<kDicePerWord>((~second.at_least(fair_from)).bits(), i + kStep<Word>, sides, spare,
                               faces);
    }
    return spare;
  }

  /// Stores one vector of faces, and returns what is left of the words.
  template <int kDicePerWord>
  static HWY_INLINE Lanes<Word> cut_faces(Row<Word> random, Lanes<Word> sides, Row<Word> faces,
                                          std::size_t i) {
    auto face = hn::MulHigh(random[i].raw, sides.raw);
    auto rest = hn::Mul(random[i].raw, sides.raw);
    if constexpr (kDicePerWord == 2) {
      face = hn::Or(face, hn::ShiftLeft<8>(hn::MulHigh(rest, sides.raw)));
      rest = hn::Mul(rest, sides.raw);
    }
    faces.set(i, {face});
    return {rest};
  }

  template <int kDicePerWord>
  static HWY_INLINE void roll_again(std::uint64_t words, std::size_t first, int sides,
                                    SpareBits spare, Row<Word> faces) {
    for (; words != 0; words &= words - 1) {
      const std::size_t word = first + std::countr_zero(words);
      // The row's own lanes keep their spare bits for the caller.
      std::uint64_t bits = split_mix(~spare.key, spare.row_position + word);
      auto face = static_cast<Word>(dice::take_below(bits, sides));
      if constexpr (kDicePerWord == 2) face |= dice::take_below(bits, sides) << 8;
      std::memcpy(faces.data + word, &face, sizeof face);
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
