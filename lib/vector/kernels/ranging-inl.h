// Included once for each target, so its guard toggles as Highway's own do.
#if defined(KILLDICE_RANGING_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef KILLDICE_RANGING_INL_H
#undef KILLDICE_RANGING_INL_H
#else
#define KILLDICE_RANGING_INL_H
#endif

#include <utility>

#include "vector/lanes/generator-inl.h"
#include "vector/tables/barrage_tables.hpp"

HWY_BEFORE_NAMESPACE();
namespace killdice::vector::HWY_NAMESPACE {

/// The trials of a block whose ranging ended with the same miss on the same move.
struct RangedGroup {
  int miss;
  int moves;
  std::uint64_t trials;
};

/// Ranges every trial of a block, move by move, each on random bits of its own. All that a trial
/// carries from one move to the next is the last miss that its observer saw, so the trials are kept
/// grouped by that, and all the lanes of a row draw from one table.
class Ranging {
 public:
  Ranging(const BarrageTables& tables, Generator& generator)
      : tables_(tables),
        generator_(generator),
        rows_(kLongestRow),
        bytes_(rows_.make()),
        words_(rows_.make().as<std::uint64_t>()) {}

  /// Sorted by miss, and then by moves.
  std::vector<RangedGroup> range(std::uint64_t trials) {
    const games::Ranging& rules = tables_.rules.ranging;
    if (rules.registered) return {{0, 0, trials}};

    std::vector<RangedGroup> groups;
    Counts by_last_seen(tables_.first_round() + 1);
    by_last_seen[tables_.first_round()] = trials;
    const int last_move = tables_.rules.most_ranging_moves();
    for (int move = 1; move <= last_move; ++move) {
      const Counts by_outcome = fire_round(by_last_seen, move == last_move);
      for (int size = 0; size <= rules.range; ++size) {
        if (size <= rules.tolerance || move == last_move) {
          finish(size, move, by_outcome[size + 1], groups);
        } else {
          by_last_seen[size] += by_outcome[size + 1];
        }
      }
    }
    std::sort(groups.begin(), groups.end(), comes_before);
    return groups;
  }

 private:
  using Counts = std::vector<std::uint64_t>;
  using V = Lanes<std::uint8_t>;

  static bool comes_before(const RangedGroup& a, const RangedGroup& b) {
    return std::pair(a.miss, a.moves) < std::pair(b.miss, b.moves);
  }

  /// Takes out of `by_last_seen` the trials whose round is seen, or all on the last move, and
  /// groups them by one more than the size of its miss. A round that is not seen changes nothing.
  Counts fire_round(Counts& by_last_seen, bool is_last) {
    Counts by_outcome(tables_.first_round() + 1);
    for (int last_seen = 0; last_seen <= tables_.first_round(); ++last_seen) {
      std::uint64_t& trials = by_last_seen[last_seen];
      if (trials == 0) continue;
      const RangingRound& round = tables_.ranging_round(last_seen, is_last);
      if (is_quicker_by_byte(round, trials)) {
        draw_bytes(round.by_byte, trials, by_outcome.data());
      } else {
        draw_words(round.by_word, trials, by_outcome.data());
      }
      trials = std::exchange(by_outcome.front(), 0);
    }
    return by_outcome;
  }

  /// Bytes take a pass for each likely outcome, and each of those leaves half a byte value to
  /// escape. A pass over 150 lanes, with its escapes, costs about one draw by word, and starting it
  /// three.
  static bool is_quicker_by_byte(const RangingRound& round, std::uint64_t trials) {
    return round.likely_outcomes * (3 + trials / 150) < trials;
  }

  void finish(int size, int move, std::uint64_t trials, std::vector<RangedGroup>& groups) {
    std::array<std::uint64_t, 2> short_and_long = {trials, 0};
    if (size > 0) {
      short_and_long = {0, 0};
      draw_bytes(tables_.long_miss, trials, short_and_long.data());
    }
    if (short_and_long[0] > 0) groups.push_back({-size, move, short_and_long[0]});
    if (short_and_long[1] > 0) groups.push_back({size, move, short_and_long[1]});
  }

  /// These draw once for each trial, and add it to the group of its outcome.
  HWY_NOINLINE void draw_bytes(const dice::ByteTable& table, std::uint64_t trials,
                               std::uint64_t* by_outcome) {
    const std::vector<int>& ends = table.ends();
    while (trials > 0) {
      const Pass<std::uint8_t> pass = {row_length_for(trials)};
      const std::size_t drawn = std::min<std::uint64_t>(trials, pass.length);
      generator_.fill(bytes_.data, pass.length);
      // The lanes past the last trial get the highest signed byte, which is below nothing.
      std::memset(bytes_.data + drawn, kMostCompared, pass.length - drawn);

      std::size_t placed = 0;
      for (int outcome = 0, start = 0; start < ends.back(); start = ends[outcome++]) {
        if (ends[outcome] == start) continue;
        const std::size_t up_to_here =
            ends[outcome] == dice::kByteValues ? drawn : count_below(pass, ends[outcome]);
        by_outcome[outcome] += up_to_here - placed;
        placed = up_to_here;
      }
      draw_words(table.escapes(), drawn - placed, by_outcome);
      trials -= drawn;
    }
  }

  HWY_NOINLINE void draw_words(const dice::AliasTable& table, std::uint64_t trials,
                               std::uint64_t* by_outcome) {
    constexpr std::size_t kWords = kLongestRow / sizeof(std::uint64_t);
    while (trials > 0) {
      if (words_left_ == 0) {
        generator_.fill(words_.data, kLongestRow);
        words_left_ = kWords;
      }
      const std::size_t drawn = std::min<std::uint64_t>(trials, words_left_);
      words_left_ -= drawn;
      trials -= drawn;
      for (const std::uint64_t word : std::span(words_.data + words_left_, drawn)) {
        ++by_outcome[table.draw(word)];
      }
    }
  }

  HWY_INLINE std::size_t count_below(Pass<std::uint8_t> pass, int end) const {
    const Row<std::uint8_t> bytes = bytes_;
    const V limit = V::all(end ^ 0x80);
    auto below = Counter<std::uint8_t>::none();
#pragma GCC unroll 2
    for (const std::size_t i : pass) below.add(bytes[i].below(limit));
    return below.total();
  }

  const BarrageTables& tables_;
  Generator& generator_;
  Rows<std::uint8_t> rows_;
  Row<std::uint8_t> bytes_;
  /// Random words, of which the first `words_left_` are unused.
  Row<std::uint64_t> words_;
  std::size_t words_left_ = 0;
};

}  // namespace killdice::vector::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
