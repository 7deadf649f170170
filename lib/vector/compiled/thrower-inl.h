// Included once for each target, so its guard toggles as Highway's own do.
#if defined(KILLDICE_THROWER_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef KILLDICE_THROWER_INL_H
#undef KILLDICE_THROWER_INL_H
#else
#define KILLDICE_THROWER_INL_H
#endif

#include "vector/compiled/passes-inl.h"
#include "vector/lanes/dice-inl.h"

HWY_BEFORE_NAMESPACE();
namespace killdice::vector::HWY_NAMESPACE {

/// The passes that draw. The random numbers that one takes depend on the values in its rows, and
/// never on their widths.
class Thrower {
 public:
  Thrower(const dice::Address& address, std::size_t longest)
      : rows_(longest), dice_(address, rows_, longest), random_(rows_.make()) {
    for (auto& row : words_) row = hwy::AllocateAligned<Word>(longest);
  }

  void roll(const Work& work, int sides) {
    dice_.pass = {work.length};
    if (work.out.width == sizeof(Byte)) {
      dice_.roll(sides, work.out.row<Byte>());
    } else {
      roll_words<Cut::one_die>(dice_.generator(), sides, work.out.row<Word>(), work.length);
    }
  }

  /// Lemire's method, as in lanes/faces-inl.h, with each lane's own sides.
  HWY_NOINLINE void roll_sides(const Work& work) {
    const Row<Word> random = {words_[0].get()};
    const Row<Word> faces = work.out.row<Word>();
    const Either<Word> sides(work.a);
    const SpareBits spare = dice_.generator().fill(random.data, work.length * sizeof(Word));
    std::size_t doubtful = 0;
    for (const std::size_t i : Pass<Word>{work.length}) {
      faces.set(i, times_high(random[i], sides[i]));
      dice_.stragglers().note(doubtful, i, ~times(random[i], sides[i]).at_least(sides[i]));
    }
    for (const std::size_t lane : dice_.stragglers().lanes(doubtful)) {
      const Long count = *work.a.unit<Word>(lane);
      if (static_cast<Word>(random.data[lane] * count) >= (Long{kAllOnes<Word>} + 1) % count)
        continue;
      std::uint64_t bits = spare(lane);
      faces.data[lane] = static_cast<Word>(dice::take_below(bits, count));
    }
  }

  HWY_NOINLINE void attempt(const Work& work, Attempt chance) {
    constexpr int kEvenPercent = 50;
    constexpr int kSignBit = 0x80;
    const Row<Byte> made = work.out.row<Byte>();
    dice_.pass = {work.length};
    if (chance.threshold == kSignBit && chance.rest == 0)
      return dice_.attempt(Chance(kEvenPercent), made);
    const SpareBits spare = dice_.generator().fill(made.data, work.length);
    const Bytes threshold = Bytes::all(static_cast<Byte>(chance.threshold ^ kSignBit));
    std::size_t level = 0;
    for (const std::size_t i : dice_.pass) {
      const Bytes random = made[i];
      made.set(i, random.below(threshold));
      dice_.stragglers().note(level, i, random.equals(threshold));
    }
    for (const std::size_t lane : dice_.stragglers().lanes(level)) {
      made.data[lane] = spare(lane) < chance.rest ? kAllOnes<Byte> : 0;
    }
  }

  HWY_NOINLINE void attempt_of(const Work& work) {
    constexpr int kDigits = std::numeric_limits<double>::digits;
    constexpr double kPercentToABit = 100.0 / static_cast<double>(std::uint64_t{1} << kDigits);
    const SpareBits spare = dice_.generator().fill(random_.data, work.length);
    for (std::size_t lane = 0; lane < work.length; ++lane) {
      const auto bits = static_cast<std::int64_t>(spare(lane) >> (64 - kDigits));
      const bool made = static_cast<double>(bits) * kPercentToABit < *work.a.unit<double>(lane);
      work.out.data[lane] = made ? kAllOnes<Byte> : 0;
    }
  }

  void draw(const Work& work, const FamilyTables& family) {
    copy_row(work.a, work.out.data, work.length);
    if (!family.shuffled) return gather(family.gathered, work.out.row<Word>(), work.length);
    dice_.pass = {work.length};
    const Extent all = {0, static_cast<int>(family.shuffled->tables.size()) - 1};
    dice_.draw(*family.shuffled, all, work.out.row<Byte>());
  }

  void score(const Work& work, const BinomialTables& tables, int most) {
    const std::size_t length = work.length;
    const bool is_wide = work.out.width == sizeof(Word);
    const Row<Byte> narrow =
        is_wide ? Row<Byte>{reinterpret_cast<Byte*>(words_[0].get())} : work.out.row<Byte>();
    const Row<Word> wide = is_wide ? work.out.row<Word>() : Row<Word>{words_[0].get()};
    copy_row(work.a, work.out.data, length);
    dice_.pass = {length};
    const int high = most < kShuffleEntries ? most
                     : is_wide              ? Pass<Word>{length}.extent(wide).high
                                            : dice_.pass.extent(narrow).high;
    if (high <= BinomialTables::kMostShuffled) {
      if (is_wide) convert_rows(wide.data, narrow.data, length, 0);
      if (high < kShuffleEntries) {
        dice_.draw(tables.handfuls(), {0, high}, narrow);
      } else {
        dice_.score(tables.handfuls(), narrow);
      }
      if (is_wide) convert_rows(narrow.data, wide.data, length, 0);
      return;
    }
    if (!is_wide) convert_rows(narrow.data, wide.data, length, 0);
    score_many(tables, wide, length, high);
    if (!is_wide) convert_rows(wide.data, narrow.data, length, 0);
  }

 private:
  /// Replaces each lane's number with a draw from the distribution of that number.
  HWY_NOINLINE void gather(const Gathered& from, Row<Word> row, std::size_t length) {
    const SpareBits spare = dice_.generator().fill(random_.data, length);
    const Byte* const random = random_.data;
    const Word* const outcomes = from.outcomes.data();
    const Row<Word> drawn = {words_[1].get()};
#pragma GCC unroll 8
    for (std::size_t lane = 0; lane < length; ++lane) {
      drawn.data[lane] = outcomes[std::size_t{row.data[lane]} * dice::kByteValues + random[lane]];
    }
    std::size_t escaped = 0;
    for (const std::size_t i : Pass<Word>{length}) {
      const Words escapes = drawn[i].equals(Words::all(Gathered::kEscapes));
      row.set(i, escapes.pick(row[i], drawn[i]));
      dice_.stragglers().note(escaped, i, escapes);
    }
    for (const std::size_t lane : dice_.stragglers().lanes(escaped)) {
      row.data[lane] = static_cast<Word>(from.tables[row.data[lane]].settle(spare(lane)));
    }
  }

  void score_many(const BinomialTables& tables, Row<Word> row, std::size_t length, int high) {
    constexpr int kBatch = BinomialTables::kBatch;
    if (high < kBatch) return gather(tables.singles(), row, length);
    const Row<Word> batches = {words_[2].get()};
    for (const std::size_t i : Pass<Word>{length}) {
      batches.set(i, shift_right<std::countr_zero(unsigned{kBatch})>(row[i]));
      row.set(i, row[i] & Words::all(kBatch - 1));
    }
    gather(tables.singles(), row, length);
    gather(tables.batches(), batches, length);
    for (const std::size_t i : Pass<Word>{length}) row.add(i, batches[i]);
  }

  Rows<Byte> rows_;
  Dice<Byte> dice_;
  Row<Byte> random_;
  std::array<hwy::AlignedFreeUniquePtr<Word[]>, 3> words_;
};

}  // namespace killdice::vector::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
