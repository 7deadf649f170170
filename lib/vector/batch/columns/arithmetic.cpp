// Operations on each lane by itself, with the interval arithmetic that chooses their lanes.
#include <algorithm>
#include <cmath>
#include <cstring>

#include "vector/batch/columns/columns.hpp"

namespace killdice::vector::batch {
namespace {

constexpr int kPassesToDivide = 5;
constexpr double kInfinity = std::numeric_limits<double>::infinity();

Interval between(double a, double b, double c, double d) {
  return {std::min(std::min(a, b), std::min(c, d)), std::max(std::max(a, b), std::max(c, d))};
}

Interval truth(bool surely, bool surely_not) {
  return {surely ? 1.0 : 0.0, surely_not ? 0.0 : 1.0};
}

/// Rounding keeps order, so the ends of a range of doubles are found as exactly as those of a range
/// of whole numbers. Two single numbers give a single number.
[[gnu::always_inline]] inline Interval range_of(Operation operation, Interval a, Interval b) {
  const bool are_apart = a.high < b.low || b.high < a.low;
  switch (operation) {
    case Operation::add:
      return {a.low + b.low, a.high + b.high};
    case Operation::subtract:
      return {a.low - b.high, a.high - b.low};
    case Operation::multiply:
      return between(a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high);
    case Operation::divide:
      if (b.low <= 0 && b.high >= 0) return {-kInfinity, kInfinity};
      return between(a.low / b.low, a.low / b.high, a.high / b.low, a.high / b.high);
    case Operation::minimum:
      return {std::min(a.low, b.low), std::min(a.high, b.high)};
    case Operation::maximum:
    case Operation::or_:  // only ever of flags
      return {std::max(a.low, b.low), std::max(a.high, b.high)};
    case Operation::distance:
      return {std::max({0.0, a.low - b.high, b.low - a.high}),
              std::max(a.high - b.low, b.high - a.low)};
    case Operation::and_:  // `b` is not negative
      if (!a.is_point() || !b.is_point()) return {0, b.high};
      a.low = static_cast<int>(a.low) & static_cast<int>(b.low);
      return {a.low, a.low};
    case Operation::and_not:  // only ever of flags
      return truth(a.low > b.high, a.high <= b.low);
    case Operation::less:
      return truth(a.high < b.low, a.low >= b.high);
    case Operation::at_most:
      return truth(a.high <= b.low, a.low > b.high);
    case Operation::equal:
      return truth(a.is_point() && a == b, are_apart);
    case Operation::not_equal:
      return truth(are_apart, a.is_point() && a == b);
  }
  return {};
}

/// The operand that the operation leaves as it is, or null.
const Column* unchanged(Operation operation, const Column& a, const Column& b) {
  switch (operation) {
    case Operation::add:
      return b.is(0) ? &a : a.is(0) ? &b : nullptr;
    case Operation::subtract:
      return b.is(0) ? &a : nullptr;
    case Operation::multiply:
      return b.is(1) ? &a : a.is(1) ? &b : nullptr;
    case Operation::minimum:
      return a.high() <= b.low() ? &a : b.high() <= a.low() ? &b : nullptr;
    case Operation::maximum:
      return a.low() >= b.high() ? &a : b.low() >= a.high() ? &b : nullptr;
    case Operation::distance:
      return b.is(0) && a.low() >= 0 ? &a : nullptr;
    case Operation::less:
    case Operation::not_equal: {
      const Column& flags = operation == Operation::less ? b : a;
      const Column& zero = operation == Operation::less ? a : b;
      return zero.is(0) && flags.range() == Interval{0, 1} && !needs_doubles(flags) ? &flags
                                                                                    : nullptr;
    }
    default:
      return nullptr;
  }
}

Width row_width(const Column& column) {
  return column.row() != nullptr ? column.row()->width : Width::byte;
}

}  // namespace

Column Columns::run(Operation operation, const Column& a, const Column& b, Width width,
                    Interval range) {
  const Input first = input(a, width);
  const Input second = input(b, width);
  charge(width);
  Column out = make_row(operation >= Operation::less ? Width::byte : width, range, depth_);
  passes_[width].operate[static_cast<int>(operation)](out.row()->lanes, first, second, length_);
  return out;
}

Column Columns::operate(Operation operation, const Column& a, const Column& b) {
  const Interval x = a.range();
  const Interval y = b.range();
  Interval range = range_of(operation, x, y);
  if (range.is_point()) return range.low;
  if (const Column* same = unchanged(operation, a, b)) return *same;
  if (operation == Operation::multiply && a.row() == b.row()) range.low = std::max(range.low, 0.0);
  const Width width = needs_doubles(a) || needs_doubles(b)
                          ? Width::decimal
                          : width_for(ir::hull(range, ir::hull(x, y)));
  const bool is_in_doubt = width == Width::decimal && (needs_doubles(a) || needs_doubles(b))
                               ? std::isinf(range.low) || std::isinf(range.high)
                               : width > std::max(row_width(a), row_width(b));
  if (is_in_doubt) [[unlikely]] {
    const bool has_narrowed = measure(a);
    if (measure(b) || has_narrowed) return operate(operation, a, b);
  }
  return run(operation, a, b, width, range);
}

Column Columns::divide(const Column& a, const Column& b) {
  if (b.low() <= 0 && b.high() >= 0) measure(b);
  const Interval range = range_of(Operation::divide, a.range(), b.range());
  if (range.is_point()) return range.low;
  charge(Width::decimal, kPassesToDivide);
  return run(Operation::divide, a, b, Width::decimal, range);
}

Column Columns::floor_divide(const Column& a, const Column& b) {
  if (b.is(1)) return a;
  const double size = std::max(-a.low(), a.high());
  const Interval exact = range_of(Operation::divide, a.range(), b.range());
  const Interval range = {std::max(std::floor(exact.low), -size),
                          std::min(std::floor(exact.high), size)};
  if (range.is_point()) return range.low;
  if (b.is_uniform() && a.range().size() <= 2 * kShuffleEntries) {
    const auto first = static_cast<int>(a.low());
    Few<double> quotients;
    for (int number = first; number <= a.high(); ++number)
      quotients.push_back(std::floor(number / b.low()));
    return look_up(as_whole(a), first, quotients);
  }
  charge(Width::dword, kPassesToDivide);
  return run(Operation::divide, a, b, width_for(ir::hull(range, ir::hull(a.range(), b.range()))),
             range);
}

Column Columns::apply(Function function, const Column& a) {
  if (function != Function::square_root && !needs_doubles(a)) return a;
  const auto of = [&](double number) {
    switch (function) {
      case Function::square_root:
        return std::sqrt(number);
      case Function::floor:
        return std::floor(number);
      case Function::ceiling:
        return std::ceil(number);
      case Function::truncate:
        return std::trunc(number);
      case Function::nearest:
        break;
    }
    return std::nearbyint(number);
  };
  const Interval range = {of(a.low()), of(a.high())};
  if (range.is_point()) return range.low;
  Column out =
      fresh(Width::decimal, range, function == Function::square_root ? kPassesToDivide + 1 : 1);
  passes_.apply(function, out.row()->as<double>(),
                static_cast<const double*>(input(a, Width::decimal).lanes), length_);
  return out;
}

Column Columns::squared_distance(const std::array<const Column*, 4>& abcd, Interval range) {
  std::array<Input, 4> inputs;
  for (std::size_t i = 0; i < inputs.size(); ++i) inputs[i] = input(*abcd[i], Width::decimal);
  Column out = fresh(Width::decimal, range, 2);
  passes_.squared_distance(out.row()->as<double>(), inputs, length_);
  return out;
}

Column Columns::known_within(const Column& a, Interval range) {
  if (a.row() != nullptr) a.row()->range = ir::within(a.range(), range);
  return a;
}

Column Columns::as_whole(const Column& a) {
  if (a.row() == nullptr || a.row()->width != Width::decimal) return a;
  const Interval range = {std::trunc(a.low()), std::trunc(a.high())};
  if (range.is_point()) return range.low;
  const Width width = width_for(range);
  Column out = fresh(width, range);
  charge(Width::decimal);
  passes_[Width::decimal].convert[static_cast<int>(width)](out.row()->lanes, a.row()->lanes,
                                                           length_);
  return out;
}

Column Columns::both(const Column& a, const Column& b) {
  if (a.is_uniform()) return a.low() != 0 ? b : a;
  if (b.is_uniform()) return b.low() != 0 ? a : b;
  return a.row() == b.row() ? a : run(Operation::and_, a, b, Width::byte, {0, 1});
}

Column Columns::either(const Column& a, const Column& b) {
  if (a.is_uniform()) return a.low() != 0 ? a : b;
  if (b.is_uniform()) return b.low() != 0 ? b : a;
  return a.row() == b.row() ? a : run(Operation::or_, a, b, Width::byte, {0, 1});
}

Column Columns::unless(const Column& a, const Column& b) {
  if (b.is_uniform()) return b.low() != 0 ? 0 : a;
  if (a.is(0) || a.row() == b.row()) return 0;
  return run(Operation::and_not, a, b, Width::byte, {0, 1});
}

Column Columns::select(const Column& flags, const Column& yes, const Column& no) {
  if (flags.is_uniform()) return flags.low() != 0 ? yes : no;
  const Interval range = ir::hull(yes.range(), no.range());
  if (range.is_point() || yes.is_same_as(no)) return yes;
  if (yes.is(1) && no.is(0)) return flags;
  const Width width = needs_doubles(yes) || needs_doubles(no) ? Width::decimal : width_for(range);
  Column out = fresh(width, range);
  passes_[width].select(out.row()->lanes, static_cast<const Flag*>(input(flags, Width::byte).lanes),
                        input(yes, width), input(no, width), length_);
  return out;
}

void Columns::overwrite(const Column& flags, const Column& yes, Column& no) {
  Row* const row = no.row();
  const bool fits = row != nullptr && row->references == 1 && !flags.is_uniform() &&
                    (row->width == Width::decimal ||
                     (!needs_doubles(yes) && width_for(yes.range()) <= row->width));
  if (!fits) {
    no = select(flags, yes, no);
    return;
  }
  charge(row->width);
  passes_[row->width].put(row->lanes, static_cast<const Flag*>(input(flags, Width::byte).lanes), 1,
                          input(yes, row->width), length_);
  row->range = ir::hull(row->range, yes.range());
  row->forget();
}

bool Columns::measure(const Column& column) {
  Row* const row = column.row();
  if (row == nullptr || row->is_measured) return false;
  const int length = length_at(row->depth);
  work_ += length << static_cast<int>(row->width);
  row->range = passes_[row->width].extent(row->lanes, nullptr, length);
  row->is_measured = true;
  return true;
}

Interval Columns::extent(const Column& column, const Mask& mask) {
  if (column.is_uniform()) return column.range();
  const Row& row = *column.row();
  charge(row.width);
  return passes_[row.width].extent(row.lanes, mask.flags.row()->as<Flag>(), length_);
}

const void* Columns::convert(Row& row, Width width) {
  Row** last = &row.converted;
  for (; *last != nullptr; last = &(*last)->converted) {
    if ((*last)->width == width) return (*last)->lanes;
  }
  const int length = length_at(row.depth);
  const Column copy = make_row(width, row.range, row.depth);
  work_ += length << static_cast<int>(std::max(width, row.width));
  passes_[row.width].convert[static_cast<int>(width)](copy.row()->lanes, row.lanes, length);
  intrusive_ptr_add_ref(*last = copy.row());
  return copy.row()->lanes;
}

Column Columns::as_row(const Column& column, Width width) {
  Column row = column;
  if (row.row() == nullptr || row.row()->width != width) make_own(row, depth_, width, row.range());
  return row;
}

Width Columns::width_to_hold(const Column& column, const Column& incoming) {
  if (needs_doubles(column) || needs_doubles(incoming)) return Width::decimal;
  const Width own = std::max(row_width(column), width_for(column.range()));
  if (width_for(incoming.range()) > own) measure(incoming);
  return std::max(own, width_for(incoming.range()));
}

void Columns::make_own(Column& column, int depth, Width width, Interval incoming) {
  const Row* const old = column.row();
  if (old == nullptr || old->references > 1 || old->width != width) {
    const int length = length_at(depth);
    Column own = make_row(width, column.range(), depth);
    void* const lanes = own.row()->lanes;
    work_ += length << static_cast<int>(width);
    if (old == nullptr) {
      passes_[width].operate[static_cast<int>(Operation::add)](lanes, {nullptr, column.low()}, {},
                                                               length);
    } else if (old->width == width) {
      std::memcpy(lanes, old->lanes, length * bytes_in(width));
    } else {
      passes_[old->width].convert[static_cast<int>(width)](lanes, old->lanes, length);
    }
    column = std::move(own);
  }
  column.row()->range = ir::hull(column.range(), incoming);
  column.row()->forget();
}

}  // namespace killdice::vector::batch
