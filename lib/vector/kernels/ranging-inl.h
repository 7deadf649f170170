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

/// Ranges every trial of a block, move by move, each on random bytes of its own. All that a trial
/// carries from one move to the next is the last miss that its observer saw, so the trials are kept
/// grouped by that, and all the lanes of a row draw from one table.
class Ranging {
 public:
  Ranging(const BarrageTables& tables, Generator& generator)
      : tables_(tables), generator_(generator), rows_(kLongestRow), bytes_(rows_.make()) {}

  /// Sorted by miss, and then by moves.
  std::vector<RangedGroup> range(std::uint64_t trials) {
    const games::Ranging& rules = tables_.rules.ranging;
    if (rules.registered) return {{0, 0, trials}};

    std::vector<RangedGroup> groups;
    Counts by_last_seen(tables_.first_round() + 1);
    by_last_seen[tables_.first_round()] = trials;
    const int last_move = tables_.rules.most_ranging_moves();
    for (int move = 1; move <= last_move; ++move) {
      Counts by_miss = fire_round(by_last_seen, move == last_move);
      for (int size = 0; size <= rules.range; ++size) {
        if (size <= rules.tolerance || move == last_move) {
          finish(size, move, by_miss[size], groups);
        } else {
          by_last_seen[size] += by_miss[size];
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
  /// groups them by the size of its miss. A round that is not seen changes nothing.
  Counts fire_round(Counts& by_last_seen, bool is_last) {
    Counts by_miss(tables_.rules.ranging.range + 1);
    for (int last_seen = 0; last_seen <= tables_.first_round(); ++last_seen) {
      std::uint64_t& trials = by_last_seen[last_seen];
      const std::uint64_t observed = is_last ? trials : count_yes(tables_.seen, trials);
      if (observed > 0) draw_each(tables_.miss_sizes(last_seen), observed, by_miss.data());
      trials -= observed;
    }
    return by_miss;
  }

  void finish(int size, int move, std::uint64_t trials, std::vector<RangedGroup>& groups) {
    const std::uint64_t long_misses = size == 0 ? 0 : count_yes(tables_.long_miss, trials);
    if (long_misses > 0) groups.push_back({size, move, long_misses});
    if (long_misses < trials) groups.push_back({-size, move, trials - long_misses});
  }

  std::uint64_t count_yes(const dice::ByteTable& table, std::uint64_t trials) {
    std::array<std::uint64_t, 2> no_and_yes{};
    draw_each(table, trials, no_and_yes.data());
    return no_and_yes[1];
  }

  /// Draws once for each trial, and adds it to the group of its outcome.
  HWY_NOINLINE void draw_each(const dice::ByteTable& table, std::uint64_t trials,
                              std::uint64_t* by_outcome) {
    const std::vector<int>& ends = table.ends();
    while (trials > 0) {
      const Pass<std::uint8_t> pass = {row_length_for(trials)};
      const std::size_t drawn = std::min<std::uint64_t>(trials, pass.length);
      const SpareBits spare = generator_.fill(bytes_.data, pass.length);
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
      for (; placed < drawn; ++placed) ++by_outcome[table.settle(spare(placed))];
      trials -= drawn;
    }
  }

  HWY_INLINE std::size_t count_below(Pass<std::uint8_t> pass, int end) const {
    const Row<std::uint8_t> bytes = bytes_;
    const V limit = V::all(end ^ 0x80);
    auto below = Counter<std::uint8_t>::none();
    for (const std::size_t i : pass) below.add(bytes[i].below(limit));
    return below.total();
  }

  const BarrageTables& tables_;
  Generator& generator_;
  Rows<std::uint8_t> rows_;
  Row<std::uint8_t> bytes_;
};

}  // namespace killdice::vector::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
