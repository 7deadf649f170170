// Included once for each target, so its guard toggles as Highway's own do.
#if defined(KILLDICE_ALIKE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef KILLDICE_ALIKE_INL_H
#undef KILLDICE_ALIKE_INL_H
#else
#define KILLDICE_ALIKE_INL_H
#endif

#include "vector/lanes/dice-inl.h"
#include "vector/tables/alias_shuffle.hpp"

HWY_BEFORE_NAMESPACE();
namespace killdice::vector::HWY_NAMESPACE {

/// Draws for every lane of a row from one distribution, at a cost that does not grow with its
/// outcomes.
template <class T>
class AlikeDraws {
 public:
  using V = Lanes<T>;

  AlikeDraws(Dice<T>& dice, Rows<T>& rows) : dice_(dice), columns_(rows.make()) {}

  HWY_NOINLINE void draw(const AliasShuffle& table, Row<T> outcomes) {
    const Pass<T> pass = dice_.pass;
    // A row of random bytes chooses the columns of two draws: by its low halves, and by its high.
    const bool is_second = unused_lanes_ >= pass.length;
    if (!is_second) dice_.generator().fill(columns_.data, pass.length * sizeof(T));
    unused_lanes_ = is_second ? 0 : pass.length;
    const SpareBits spare = dice_.generator().fill(outcomes.data, pass.length * sizeof(T));
    const std::size_t escaped =
        is_second ? look_up<4>(table, outcomes) : look_up<0>(table, outcomes);
    for (const std::size_t lane : dice_.stragglers().lanes(escaped)) {
      outcomes.data[lane] = static_cast<T>(table.escapes.draw(spare(lane)));
    }
  }

 private:
  template <int kShift>
  HWY_INLINE std::size_t look_up(const AliasShuffle& table, Row<T> bytes_then_outcomes) const {
    const Row<T> columns = columns_;
    const Shuffle<T> first(table.first.data());
    const Shuffle<T> last_of_first(table.last_of_first.data());
    const Shuffle<T> second(table.second.data());
    Stragglers& stragglers = dice_.stragglers();
    std::size_t escaped = 0;
    for (const std::size_t i : dice_.pass) {
      V column = columns[i];
      if constexpr (kShift > 0) column = shift_right<kShift>(column);
      column = column & V::all(kShuffleEntries - 1);
      const V past_first = signed_byte_below(last_of_first(column), bytes_then_outcomes[i]);
      const V outcome = past_first.pick(second(column), first(column));
      bytes_then_outcomes.set(i, outcome);
      stragglers.note(escaped, i, outcome.equals(V::all(AliasShuffle::kEscape)));
    }
    return escaped;
  }

  Dice<T>& dice_;
  Row<T> columns_;
  /// The first so many lanes of `columns_` have their high halves unused.
  std::size_t unused_lanes_ = 0;
};

}  // namespace killdice::vector::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
