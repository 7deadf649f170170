#include <algorithm>
#include <utility>

#include "ir/arithmetic.hpp"
#include "ir/tables/costs.hpp"
#include "vector/compiled/lowering.hpp"

namespace killdice::vector {
namespace {

/// A table's index in a row of bytes, which has `size` values from `first`.
struct Index {
  int row;
  int first;
  int size;
  /// The node's value at `first`, and what each further one adds.
  double start;
  double step = 1;

  double value(int place) const { return start + step * place; }
};

class TableLowering {
 public:
  TableLowering(PlanBuilder& builder, const ir::Ssa& ssa, ir::Id id)
      : to_(builder), ssa_(ssa), id_(id), node_(ssa[id]), table_(ssa.tables[node_.detail]) {}

  void lower() {
    if (node_.operands[1] != ir::kNoId) return by_pair();
    const ir::Interval rows = {1.0 * table_.first_row, table_.first_row + table_.rows() - 1.0};
    if (node_.decimal || width_for(node_.range) > 1 || rows.size() > ir::kLargestShuffled) {
      return by_gather(rows);
    }
    by_shuffles(rows);
  }

 private:
  /// The node held within the rows that the table has, in lanes that are wide enough for that.
  int clamped(ir::Id id, ir::Interval rows, int width) {
    const ir::Interval range = ssa_[id].range;
    if (rows.holds(range)) return to_.number(id, width);
    const int lanes = width_for(hull(range, rows));
    const double low = std::min(range.low, rows.low);
    const auto shifted = [&](double value) { return to_.constant(value - low, lanes); };
    int row = to_.number(id, lanes);
    if (low != 0) row = to_.emit(Action::add, row, shifted(0));
    if (range.low < rows.low) row = to_.emit(Action::most, row, shifted(rows.low));
    if (range.high > rows.high) row = to_.emit(Action::least, row, shifted(rows.high));
    if (low != 0) row = to_.emit(Action::subtract, row, shifted(0));
    return to_.converted(row, rows.low, width);
  }

  Index index_for(ir::Id id, ir::Interval rows) {
    if (to_.is_mask(id)) {
      const Mask flag = to_.mask(id);
      return {flag.row, -1, 2, flag.inverted ? 0.0 : 1.0, flag.inverted ? 1.0 : -1.0};
    }
    const ir::Interval used = within(ssa_[id].range, rows);
    return {clamped(id, rows, 1), static_cast<int>(used.low), static_cast<int>(used.size()),
            used.low};
  }

  /// Starts a new run of whole shuffles in the plan's bytes.
  int next_place() {
    std::vector<std::uint8_t>& bytes = to_.plan.bytes;
    bytes.resize((bytes.size() + kShuffleEntries - 1) / kShuffleEntries * kShuffleEntries);
    return static_cast<int>(bytes.size());
  }
  void put(double entry) {
    to_.plan.bytes.push_back(static_cast<std::uint8_t>(static_cast<std::int64_t>(entry)));
  }
  void put_result(double entry) { put(node_.is_flag() ? -entry : entry); }

  void finish(const PlanStep& step) {
    next_place();
    const int row = to_.emit(step, 1);
    if (node_.is_flag()) return to_.set_mask(id_, {row, step.action == Action::test_bits});
    to_.set_number(id_, row);
  }

  void by_gather(ir::Interval rows) {
    const int index = clamped(node_.operands[0], rows, sizeof(std::int32_t));
    to_.plan.doubles.push_back(table_.entries);
    const PlanStep step = {.action = Action::gather,
                           .in = {index, kNoRow, kNoRow},
                           .k = table_.first_row,
                           .detail = static_cast<int>(to_.plan.doubles.size()) - 1};
    const bool fits = !node_.decimal;
    to_.set_number(id_, to_.emit(step, fits ? width_for(node_.range) : kDoubleWidth));
  }

  void by_shuffles(ir::Interval rows) {
    const ir::Id id = node_.operands[0];
    const ir::Interval range = ssa_[id].range;
    const auto shuffles = [](ir::Interval of) { return std::ceil(of.size() / kShuffleEntries); };
    PlanStep step = {.action = Action::look_up};
    if (width_for(range) == 1 && shuffles(range) > shuffles(rows)) {
      const ir::Interval used = within(range, rows);
      step = {.action = Action::look_up_clamped,
              .in = {to_.number(id, 1), kNoRow, kNoRow},
              .k = static_cast<int>(range.low),
              .detail = next_place(),
              .limit = static_cast<int>(used.size()),
              .shift = static_cast<int>(std::max(used.low - range.low, 0.0))};
      for (int place = 0; place < step.limit; ++place) put_result(table_.at(used.low + place));
      return finish(step);
    }
    const Index index = index_for(id, width_for(range) == 1 ? range : rows);
    step.in[0] = index.row;
    step.k = index.first;
    step.detail = next_place();
    step.limit = index.size;
    for (int place = 0; place < index.size; ++place) put_result(table_.at(index.value(place)));
    finish(step);
  }

  void by_pair() {
    Index a = index_for(node_.operands[0],
                        {1.0 * table_.first_row, table_.first_row + table_.rows() - 1.0});
    Index b = index_for(node_.operands[1],
                        {1.0 * table_.first_column, table_.first_column + table_.columns - 1.0});
    const bool swapped = b.size < a.size;
    if (swapped) std::swap(a, b);
    const auto entry = [&](int i, int j) {
      return swapped ? table_.at(b.value(j), a.value(i)) : table_.at(a.value(i), b.value(j));
    };
    PlanStep step = {Action::look_up_pair, kNoRow, {a.row, b.row, kNoRow}, a.first, next_place(),
                     a.size * b.size,      b.first};
    if (node_.is_flag() && step.limit > kShuffleEntries && a.size <= ir::kBitsInByte &&
        b.size <= kShuffleEntries) {
      step.action = Action::test_bits;
      for (int i = 0; i < a.size; ++i) put(1 << i);
      next_place();
      for (int j = 0; j < b.size; ++j) {
        int bits = 0;
        for (int i = 0; i < a.size; ++i) bits |= entry(i, j) != 0 ? 1 << i : 0;
        put(bits);
      }
      return finish(step);
    }
    for (int i = 0; i < a.size; ++i) put(1.0 * i * b.size - b.first);
    next_place();
    for (int i = 0; i < a.size; ++i) {
      for (int j = 0; j < b.size; ++j) put_result(entry(i, j));
    }
    finish(step);
  }

  PlanBuilder& to_;
  const ir::Ssa& ssa_;
  ir::Id id_;
  const ir::Node& node_;
  const ir::Table& table_;
};

}  // namespace

void lower_table(PlanBuilder& builder, const ir::Ssa& ssa, ir::Id id) {
  TableLowering(builder, ssa, id).lower();
}

}  // namespace killdice::vector
