// Included once for each target, so its guard toggles as Highway's own do.
#if defined(KILLDICE_DICE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef KILLDICE_DICE_INL_H
#undef KILLDICE_DICE_INL_H
#else
#define KILLDICE_DICE_INL_H
#endif

#include "vector/lanes/faces-inl.h"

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
        handful_(rows.make()),
        unthrown_(rows.make()),
        coins_(rows.make()) {}

  /// One die of up to 100 sides a lane, with faces from 0. The spare bits serve to throw it again.
  SpareBits roll(int sides, Row<T> faces) {
    if (kWide<T> || sides > kSmallDie) return roll_word_a_lane(sides, faces);
    return roll_words<Cut::a_die_a_byte>(generator_, sides, faces.template as<Word>(),
                                         pass.length / 2);
  }

  /// Flags the lanes that make a chance.
  void attempt(Chance chance, Row<T> made) {
    if (!chance.is_in_doubt()) return pass.fill(made, chance.faces > 0 ? kAllOnes<T> : 0);
    if (chance.sides == 2) return toss_coins(made);
    roll(chance.sides, made);
    const V faces = V::all(chance.faces);
    for (const std::size_t i : pass) made.set(i, made[i].below(faces));
  }

  /// Replaces each lane's number of kill dice with their hits, a handful of dice to a draw. The
  /// handfuls of a draw differ by less than 16 for each of `kShuffles`.
  template <int kShuffles = 1>
  HWY_NOINLINE void score(const DrawTables& hits_by_dice, Row<T> dice_then_hits) {
    const Row<T> handful = handful_;
    const Row<T> unthrown = unthrown_;
    constexpr int kSpan = kShuffles * kShuffleEntries;
    const int largest = static_cast<int>(hits_by_dice.tables.size()) - 1;
    Extent left = pass.extent(dice_then_hits);
    if (left.high == 0) return;
    if (left.high - left.low < kSpan && left.high <= largest) {
      return draw<kShuffles>(hits_by_dice, left, dice_then_hits);
    }
    // Lanes with no dice would hold every handful down. They throw with the rest, for nothing.
    if (left.low == 0) left.low = pass.least_positive(dice_then_hits);
    const Row<T> idle = second_;
    for (Row<T> source = dice_then_hits; left.high > 0; source = unthrown) {
      const int fewest = std::min(left.low, largest + 1 - kShuffleEntries);
      const int at_most = std::min({left.high, fewest + kSpan - 1, largest});
      const V low = V::all(fewest);
      const V high = V::all(at_most);
      for (const std::size_t i : pass) {
        const V in_hand = source[i];
        source.set(i, V::zero());
        idle.set(i, in_hand.is_zero());
        handful.set(i, most(low, least(in_hand, high)));
        unthrown.set(i, in_hand.minus_floored(high));
      }
      draw<kShuffles>(hits_by_dice, {fewest, at_most}, handful);
      for (const std::size_t i : pass) dice_then_hits.add(i, handful[i].unless(idle[i]));
      left = {std::max(left.low - at_most, 0), left.high - at_most};
    }
  }

  /// Replaces each lane's number with a draw from the distribution of that number. They all lie in
  /// the window, which spans no more than 16 for each of `kShuffles`.
  template <int kShuffles = 1>
  HWY_NOINLINE void draw(const DrawTables& draws, Extent window, Row<T> row) {
    if constexpr (kShuffles > 1) {
      if (window.high - window.low < (kShuffles - 1) * kShuffleEntries) {
        return draw<kShuffles - 1>(draws, window, row);
      }
    }
    const Row<T> random = random_;
    const SpareBits spare = generator_.fill(random.data, pass.length * sizeof(T));
    const auto counts = draws.step_counts.begin();
    const std::size_t plane = draws.plane_size();
    const std::uint8_t* const steps = draws.steps.data();
    const int step_count = *std::max_element(counts + window.low, counts + window.high + 1);
    const std::size_t steps_end = plane * step_count;
    const std::uint8_t* const lowest = &draws.lowest[window.low];
    const std::uint8_t* const last_direct = &draws.last_direct[window.low];

    const V low = V::all(window.low);
    std::size_t escaped = 0;
    for (const std::size_t i : pass) {
      const Indices<T, kShuffles> which(row[i] - low);
      const V byte = random[i];
      V outcome =
          which.in(lowest).plus_one_if(signed_byte_below(which.in(steps + window.low), byte));
      for (std::size_t at = window.low + plane; at < steps_end; at += 2 * plane) {
        outcome = outcome.plus_one_if(signed_byte_below(which.in(steps + at), byte));
        outcome = outcome.plus_one_if(signed_byte_below(which.in(steps + plane + at), byte));
      }
      const V escapes = signed_byte_below(which.in(last_direct), byte);
      row.set(i, escapes.pick(row[i], outcome));
      stragglers_.note(escaped, i, escapes);
    }

    const dice::ByteTable* const tables = draws.tables.data();
    for (const std::size_t lane : stragglers_.lanes(escaped)) {
      row.data[lane] = static_cast<T>(tables[row.data[lane]].settle(spare(lane)));
    }
  }

  Stragglers& stragglers() { return stragglers_; }
  Generator& generator() { return generator_; }

 private:
  /// Two dice of this many sides or fewer come out of one word.
  static constexpr int kSmallDie = 16;

  /// An even chance takes one random bit, so a row of them lasts for several.
  void toss_coins(Row<T> heads) {
    const Row<T> coins = coins_;
    if (coins_left_ == 0 || coin_lanes_ < pass.length) {
      generator_.fill(coins.data, pass.length * sizeof(T));
      coins_left_ = std::numeric_limits<T>::digits;
    }
    --coins_left_;
    coin_lanes_ = pass.length;
    const V bit = V::all(1 << coins_left_);
    for (const std::size_t i : pass) heads.set(i, (coins[i] & bit).equals(bit));
  }

  SpareBits roll_word_a_lane(int sides, Row<T> results) {
    const Row<Word> words = results.template as<Word>();
    if constexpr (kWide<T>) return roll_words<Cut::one_die>(generator_, sides, words, pass.length);
    const Pass<Word> half = {pass.length / 2};
    const Row<Word> odd_lanes = second_.template as<Word>();
    roll_words<Cut::one_die>(generator_, sides, words, half.length);
    const SpareBits spare = roll_words<Cut::one_die>(generator_, sides, odd_lanes, half.length);
    for (const std::size_t i : half) words.set(i, words[i] | shift_left<8>(odd_lanes[i]));
    return spare;
  }

  Generator generator_;
  Row<T> random_;
  Row<T> second_;
  Row<T> handful_;
  Row<T> unthrown_;
  /// Random bits, of which the lowest `coins_left_` of the first `coin_lanes_` lanes are unused.
  Row<T> coins_;
  int coins_left_ = 0;
  std::size_t coin_lanes_ = 0;
  Stragglers stragglers_;
};

}  // namespace killdice::vector::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
