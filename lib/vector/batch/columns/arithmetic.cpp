// Operations on each lane by itself, with the interval arithmetic that chooses their lanes.
#include <algorithm>
#include <cmath>
#include <cstring>

#include "vector/batch/columns/columns.hpp"

namespace killdice::vector::batch {
namespace {

constexpr int kPassesToDivide = 3;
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
      return {std::max(a.low, b.low), std::max(a.high, b.high)};
    case Operation::distance:
      return {std::max({0.0, a.low - b.high, b.low - a.high}),
              std::max(a.high - b.low, b.high - a.low)};
    case Operation::and_:  // `b` is not negative
      if (!a.is_point() || !b.is_point()) return {0, b.high};
      a.low = static_cast<int>(a.low) & static_cast<int>(b.low);
      return {a.low, a.low};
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

}  // namespace

/// Flags are kept with the row that they came from, and other answers once they are asked for
/// twice.
Column Columns::run(Operation operation, const Column& a, const Column& b, Width width,
                    Interval range) {
  const bool gives_flags = operation >= Operation::less;
  Row* const source = b.is_uniform() ? a.row() : a.is_uniform() ? b.row() : nullptr;
  const bool may_recur = source != nullptr && source->references > 1 &&
                         (gives_flags || (width == Width::byte && operation != Operation::divide));
  const int how = static_cast<int>(operation) + (source == a.row() ? 0 : int{kOnRight});
  const double with = source == a.row() ? b.low() : a.low();
  const Row::Derived* const known = may_recur ? recall(*source, how, with) : nullptr;
  // The source may have been measured since, and a table that the answer indexes made to fit that.
  if (known != nullptr && known->row != nullptr) return known_within(Column(known->row), range);
  const Input first = input(a, width);
  const Input second = input(b, width);
  work_ += gives_flags ? work_of(width) * 3 / 4 : work_of(width);
  Column out = make_row(gives_flags ? Width::bit : width, range, depth_);
  passes_[width].operate[static_cast<int>(operation)](out.row()->lanes, first, second, length_);
  if (may_recur) remember(*source, how, with, gives_flags || known != nullptr ? out : Column());
  return out;
}

Column Columns::operate(Operation operation, const Column& a, const Column& b) {
  const Interval x = a.range();
  const Interval y = b.range();
  Interval range = range_of(operation, x, y);
  if (range.is_point()) return range.low;
  if (const Column* same = unchanged(operation, a, b)) return *same;
  if (operation >= Operation::less && is_in_bits(a) && is_in_bits(b)) {
    if (operation == Operation::less) return unless(b, a);
    if (operation == Operation::at_most) return select_flags(a, b, 1);
    if (b.is_uniform()) return b.is(1) == (operation == Operation::equal) ? a : negate(a);
    const Column opposite = negate(b);
    return operation == Operation::equal ? select_flags(a, b, opposite)
                                         : select_flags(a, opposite, b);
  }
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

Column Columns::distance(const std::array<const Column*, 4>& abcd, Interval range) {
  Distance made;
  std::transform(abcd.begin(), abcd.end(), made.between.begin(), [](const Column* part) {
    return std::pair(part->row(), part->row() != nullptr ? part->row()->stamp : part->low());
  });
  for (const Distance& known : distances_) {
    if (known.between == made.between && known.answer.row() != nullptr) return known.answer;
  }
  Distance& oldest = distances_[distances_made_++ % distances_.size()] = made;
  std::array<Input, 4> inputs;
  for (std::size_t i = 0; i < inputs.size(); ++i) inputs[i] = input(*abcd[i], Width::decimal);
  oldest.answer = fresh(Width::decimal, range, kPassesToDivide);
  passes_.distance(oldest.answer.row()->as<double>(), inputs, length_);
  return oldest.answer;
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

}  // namespace killdice::vector::batch
