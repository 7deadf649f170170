#pragma once

#include <boost/container/small_vector.hpp>
#include <deque>
#include <span>

#include "ir/arithmetic.hpp"
#include "vector/batch/columns/column.hpp"

namespace killdice::vector::batch {

/// For the short lists that an operation makes and drops.
template <class T>
using Few = boost::container::small_vector<T, 32>;

/// A std::span that can be made of a Few too.
template <class T>
struct Span : std::span<const T> {
  template <class Items>
  Span(const Items& items)  // NOLINT(google-explicit-constructor)
      : std::span<const T>(items.data(), items.size()) {}
};

/// Some lanes of the present level: a row of flags, and how many are set.
struct Mask {
  Column flags;
  int count = 0;
};

/// A column that counts only in the lanes that have the flag.
struct Entry {
  Column value;
  Column present;
};

/// Arithmetic on columns, which knows nothing of rules files.
///
/// Ranges. Each result's range is worked out from its operands', and gives it the narrowest lanes
/// that will do. Such ranges only ever grow, so before a result is given wider lanes than its
/// operands have, their real extents are measured. What a range settles takes no pass. So the order
/// of operations can change the work, and with it the dice. Any that may measure, which a
/// comparison never does, must not be one argument beside another operation, since compilers
/// evaluate those in different orders.
///
/// Levels. The batch is the level of depth 0. A further level holds some lanes of the one before,
/// packed to the front of shorter rows (stream compaction). Operands belong to the present level,
/// unless a function says otherwise.
class Columns {
 public:
  /// What a pass costs to start, and what a lane costs in scalar code. Work is counted in lanes of
  /// a pass over bytes.
  static constexpr int kWorkToStart = 2000;
  static constexpr int kWorkOfScalarLane = 40;
  static constexpr int kWorkOfChore = 120;

  Columns(const Passes& passes, RowPool& pool, int most_lanes);

  /// The passes so far. It is the same on every machine, so choices may rest on it.
  std::int64_t work() const { return work_; }
  void charge_scalar(int lanes) { work_ += lanes * kWorkOfScalarLane; }

  /// Bookkeeping that grows with the cells or the options that are looked over, not with the lanes.
  std::int64_t chores = 0;

  // levels.cpp
  void begin_batch(int lanes);
  int depth() const { return depth_; }
  int lanes() const { return level_->all.count; }
  int length() const { return length_; }
  int length_at(int depth) const { return length_for(levels_[depth].all.count); }
  const Mask& all_lanes() const { return level_->all; }
  void enter_level(const Mask& lanes);
  void leave_level();
  /// Back into the level that was just left, as it was.
  void return_to_level();
  /// Of a column of the level before that depth; or of any outer level, if `packs_by_lane`.
  Column packed(const Column& column, int depth);
  static bool packs_by_lane(const Column& column) {
    return column.row() == nullptr || row_width(column) != Width::byte;
  }
  /// Writes a column of the level just left into its lanes of `outer`; or into a column whose other
  /// lanes do not matter.
  void unpack(const Column& inner, Column& outer);
  Column unpacked(const Column& inner);
  /// The mask's lanes, in order. They last as long as its flags do.
  std::span<const Lane> lanes_of(const Mask& mask);
  /// For each lane of this level, its place in the batch.
  const Lane* places_in_batch() { return places_in(0, depth_); }

  // arithmetic.cpp
  Column operate(Operation operation, const Column& a, const Column& b);
  Column add(const Column& a, const Column& b) { return operate(Operation::add, a, b); }
  Column subtract(const Column& a, const Column& b) { return operate(Operation::subtract, a, b); }
  Column multiply(const Column& a, const Column& b) { return operate(Operation::multiply, a, b); }
  Column minimum(const Column& a, const Column& b) { return operate(Operation::minimum, a, b); }
  Column maximum(const Column& a, const Column& b) { return operate(Operation::maximum, a, b); }
  Column less(const Column& a, const Column& b) { return operate(Operation::less, a, b); }
  Column at_most(const Column& a, const Column& b) { return operate(Operation::at_most, a, b); }
  Column equal(const Column& a, const Column& b) { return operate(Operation::equal, a, b); }
  Column differ(const Column& a, const Column& b) { return operate(Operation::not_equal, a, b); }
  Column clamp(const Column& a, Interval to) { return minimum(maximum(a, to.low), to.high); }
  /// No lane of `b` is 0. The second is for whole numbers.
  Column divide(const Column& a, const Column& b);
  Column floor_divide(const Column& a, const Column& b);
  /// No lane is negative for a square root.
  Column apply(Function function, const Column& a);
  /// The root of the square of `a - b` plus that of `c - d`. The last few are remembered, since
  /// rules so often find what is in range and then the nearest.
  Column distance(const std::array<const Column*, 4>& abcd, Interval range);
  /// A column whose every lane is within the range, though its own range does not show it.
  Column known_within(const Column& a, Interval range);
  /// Whole numbers that are held as doubles, in lanes of their own.
  Column as_whole(const Column& a);

  // flags.cpp
  Column both(const Column& a, const Column& b) {
    if (a.is_uniform()) return a.low() != 0 ? b : 0;
    return b.is(1) || a.row() == b.row() ? a : select_flags(a, b, 0);
  }
  Column either(const Column& a, const Column& b) {
    if (a.is_uniform()) return a.low() != 0 ? 1 : b;
    return b.is(0) || a.row() == b.row() ? a : select_flags(b, 1, a);
  }
  Column unless(const Column& a, const Column& b) { return select_flags(b, 0, a); }
  Column negate(const Column& a) { return unless(1, a); }
  /// The lanes of the mask that have the flag, or that lack it.
  Mask among(const Mask& mask, const Column& flags, bool wanted = true);
  Column select(const Column& flags, const Column& yes, const Column& no);
  /// The same, in place if it can be.
  void overwrite(const Column& flags, const Column& yes, Column& no);

  /// Narrows the range of a column of any level. False if it was as narrow as it can be.
  bool measure(const Column& column);
  /// Among some lanes, of which there is one at least.
  Interval extent(const Column& column, const Mask& mask);

  // indexing.cpp. An index is whole. The entries are for the numbers from `first`, and cover its
  // range.
  Column look_up(const Column& index, int first, Span<double> entries);
  /// The sources may belong to outer levels, where they stay. With a mask, its lanes alone are
  /// right.
  Column gather(const Column& index, int first, Span<const Column*> sources,
                const Mask* only = nullptr);
  struct Target {
    /// Null if no lane of the mask has this index.
    Column* column;
    int depth;
  };
  void scatter(const Column& index, int first, Span<Target> targets, const Column& value,
               const Mask& mask);
  /// What `gather` would take for so many rows of this level, a vector at a time.
  int work_to_blend(int rows, Width width) const {
    return length_ + rows * (width == Width::bit ? length_ : work_of(width)) / 2;
  }
  /// The same, when all but a few of the sources are constants.
  int work_to_patch(int rows, Width width) const { return work_to_blend(2 + 4 * rows, width); }
  /// The whole numbers that the mask's lanes have, in order.
  Few<int> numbers_in(const Column& column, const Mask& mask);
  /// A number for each lane.
  Column of_numbers(std::span<const double> numbers);

  // folds.cpp
  /// Of whole numbers whose total is within 32 bits.
  Column total(Span<Entry> entries);
  struct Extreme {
    Column value;
    /// Of the first entry that has it.
    Column place;
  };
  Extreme extreme(Span<Entry> entries, bool greatest);
  /// The place of the first of these flags that a lane has, or else their number.
  Column first_flagged(Span<Column> flags);
  /// The place of the entry that has so many present ones before it. The values are not read.
  Column locate(Span<Entry> entries, const Column& skipped);

  /// A row of the present level that a pass is about to fill, at a cost of so many passes.
  Column fresh(Width width, Interval range, int passes = 1) {
    charge(width, passes);
    return make_row(width, range, depth_);
  }
  /// The lanes in this width, which must hold them. They last as long as the column is unchanged.
  Input input(const Column& column, Width width) {
    const Row* const row = column.row();
    if (row == nullptr || row->range.is_point()) return {nullptr, column.low()};
    return {row->width == width ? row->lanes : converted(*column.row(), width)->lanes};
  }
  const Bits* bits_of(const Column& flags) {
    if (flags.is_uniform()) return constant_flags_[flags.low() != 0 ? 1 : 0].row()->as<Bits>();
    return static_cast<const Bits*>(input(flags, Width::bit).lanes);
  }
  /// What a pass along a row of this level costs, and along one of that length.
  int work_of(Width width) const { return work_of(width, length_); }
  static int work_of(Width width, int length) {
    return width == Width::bit ? length / 8 : length << static_cast<int>(width);
  }
  /// A row, even for a constant.
  Column as_row(const Column& column, Width width);
  const Passes& passes() const { return passes_; }

 private:
  struct Level {
    Mask all;
    /// Its lanes among those of the level before.
    Mask entered;
    /// For each outer level, and its own, the place there of each of its lanes; once needed.
    std::vector<Column> places;
    /// The rows of its Packing, once needed.
    std::array<Column, 4> packing;
  };

  Column make_row(Width width, Interval range, int depth) {
    return make_row(width, range, depth, depth == depth_ ? length_ : length_at(depth));
  }
  /// With room for so many lanes.
  Column make_row(Width width, Interval range, int depth, int room) {
    Row* const row = pool_.take(work_of(width, room));
    row->width = width;
    row->range = range;
    row->depth = depth;
    return Column(row);
  }
  void charge(Width width, int passes = 1) { work_ += work_of(width) * passes; }
  /// Row::Derived::how is an Operation with the row on its left or its right, or one of these.
  enum { kOnRight = kOperations, kConverted = 2 * kOperations, kListed, kLookedUp };
  /// Null if that has not been asked for before.
  static Row::Derived* recall(Row& row, int how, double with);
  static void remember(Row& row, int how, double with, const Column& made);
  Row* converted(Row& row, Width width);
  /// The same numbers, not as bits.
  Column in_lanes(const Column& column);
  /// Idle lanes must not widen the row that the flagged ones are stored in.
  Column no_wider_than(Width width, const Column& value, const Column& flags);
  Column select_flags(const Column& flags, const Column& yes, const Column& no);
  Column count_of(Span<const Bits*> rows, bool finds_first);
  /// Makes a column of that level a row that nothing else refers to, and that can take the value.
  void make_own(Column& column, int depth, Width width, Interval incoming);
  Width width_to_hold(const Column& column, const Column& incoming);
  Column run(Operation operation, const Column& a, const Column& b, Width width, Interval range);

  Column look_up_flags(const Column& index, int first, Span<double> entries);
  Column look_up_numbers(const Column& index, int first, Span<double> entries, Width width,
                         Interval range);
  Column gather_by_lane(const Column& index, int first, Span<const Column*> sources, Width width,
                        Interval range, const Mask* only);
  Extreme extreme_of_fixed(Span<Entry> entries, bool greatest);
  Term term_of(const Entry& entry, Width width);

  void open_level(int lanes);
  const Lane* places_in(int outer, int depth);
  Packing packing_of(int depth, Width width);
  bool shuffles(Width width, int depth) const;

  const Passes& passes_;
  RowPool& pool_;
  /// 0, 1, 2 and so on; and all 0.
  std::vector<Lane> own_places_;
  std::vector<Lane> no_places_;
  struct Distance {
    /// Each operand's row and its stamp, or its constant.
    std::array<std::pair<const Row*, double>, 4> between{};
    Column answer{};
  };
  std::array<Distance, 16> distances_;
  std::size_t distances_made_ = 0;
  /// All 0, and all 1.
  std::array<Column, 2> constant_flags_;
  std::deque<Level> levels_;
  Level* level_ = nullptr;
  int depth_ = 0;
  int length_ = 0;
  std::int64_t work_ = 0;
};

}  // namespace killdice::vector::batch
