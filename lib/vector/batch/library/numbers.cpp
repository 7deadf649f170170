#include "vector/batch/library/numbers.hpp"

#include <cmath>

#include "language/limits.hpp"
#include "language/values/arithmetic.hpp"
#include "vector/batch/library/lists.hpp"

namespace killdice::vector::batch {
namespace {

constexpr double kLargestDecimal = std::numeric_limits<double>::max();
constexpr Interval kWholes = {-language::kLargestWhole, language::kLargestWhole};
constexpr Interval kDecimals = {-kLargestDecimal, kLargestDecimal};
constexpr int kMostMultiplied = 8;
constexpr int kScalarLanesToACall = 20;

/// The type codes of a sum or a product.
Column codes_of_answer(Machine& m, const Wide& a, const Wide& b) {
  if (!a.is_choice() && !b.is_choice())
    return a.is_integer() && b.is_integer() ? kWholeCode : kDecimalCode;
  static_assert(kWholeCode == 0 && kDecimalCode == 1);
  const Column first = m.columns.equal(type_codes(a), kDecimalCode);
  return m.columns.either(first, m.columns.equal(type_codes(b), kDecimalCode));
}

Column is_beyond(Machine& m, const Column& number, Interval limits) {
  return m.columns.either(m.columns.less(number, limits.low), m.columns.less(limits.high, number));
}

/// The number with these types, after a check that none is too large for its own.
Wide checked(Machine& m, Column codes, Column number) {
  const Interval limits = codes.low() < kDecimalCode ? kWholes : kDecimals;
  if (!limits.holds(number.range())) [[unlikely]] {
    m.columns.measure(number);
    const Column is_whole = m.columns.negate(codes);
    m.fault_if(m.columns.either(is_beyond(m, number, kDecimals),
                                m.columns.both(is_whole, is_beyond(m, number, kWholes))),
               "this number is too large; hold it down with min(...)");
    number = m.columns.clamp(number, kDecimals);
  }
  if (codes.is(kDecimalCode)) return Wide::decimal(std::move(number));
  return choice_of(m, std::move(codes), nullptr, std::move(number));
}

Value value_in_lane(const Wide& value, int lane) {
  const double number = value.number().in_lane(lane);
  return type_codes(value).in_lane(lane) == kDecimalCode
             ? Value::of_decimal(number)
             : Value::of_whole(static_cast<int>(number));
}

/// What is rare is left to the interpreter's own arithmetic, a lane at a time.
Wide lane_by_lane(Machine& m, const Wide& a, const Wide& b, Callback<Value(Value, Value)> of) {
  const auto in_lane = [&](int lane) {
    m.heap.steps_left = language::kMostSteps;
    return of(value_in_lane(a, lane), value_in_lane(b, lane));
  };
  if (!a.has_rows() && !b.has_rows()) return Wide::of(in_lane(0));
  std::vector<double> numbers;
  std::vector<double> codes;
  for (const Lane lane : m.columns.lanes_of(m.active())) {
    const Value answer = in_lane(lane);
    numbers.resize(lane + 1, answer.number());
    codes.resize(lane + 1, answer.is_decimal() ? kDecimalCode : kWholeCode);
  }
  m.columns.charge_scalar(m.active().count * kScalarLanesToACall);
  Column types = m.columns.of_numbers(codes);
  return choice_of(m, std::move(types), nullptr, m.columns.of_numbers(numbers));
}

/// With 1 in the idle lanes that have 0.
Column divisor_of(Machine& m, const Column& number) {
  if (number.low() > 0 || number.high() < 0) return number;
  const Column is_zero = m.columns.equal(number, 0);
  m.fault_if(is_zero, "this divides by zero; test for 0 first, with an if");
  return m.columns.select(is_zero, 1, number);
}

Column remainder_of(Machine& m, const Column& a, const Column& b) {
  Columns& columns = m.columns;
  if (a.low() >= 0 && a.high() < b.low()) return a;
  if (b.is_uniform() && b.low() > 0 && std::has_single_bit(static_cast<unsigned>(b.low())))
    return columns.operate(Operation::and_, a, b.low() - 1);
  const Column left = columns.subtract(a, columns.multiply(columns.floor_divide(a, b), b));
  // The subtraction cannot know that its answer is smaller than the divisor.
  return columns.as_whole(
      columns.known_within(left, {std::min(b.low() + 1, 0.0), std::max(b.high() - 1, 0.0)}));
}

Wide calculate_numbers(Machine& m, BinaryOp op, const Wide& a, const Wide& b) {
  Columns& columns = m.columns;
  const Column& x = a.number();
  const Column& y = b.number();
  const bool are_whole = a.types().are_all(kIntegers) && b.types().are_all(kIntegers);
  const auto typed = [&](Column number) {
    return checked(m, codes_of_answer(m, a, b), std::move(number));
  };
  switch (op) {
    case BinaryOp::add:
      return typed(columns.add(x, y));
    case BinaryOp::subtract:
      return typed(columns.subtract(x, y));
    case BinaryOp::multiply:
      return typed(columns.multiply(x, y));
    case BinaryOp::divide:
      return checked(m, kDecimalCode, columns.divide(x, divisor_of(m, y)));
    case BinaryOp::floor_divide:
    case BinaryOp::modulo: {
      if (!are_whole) break;
      const Column dividend = whole_of(m, a);
      const Column divisor = divisor_of(m, whole_of(m, b));
      return Wide::whole(op == BinaryOp::modulo ? remainder_of(m, dividend, divisor)
                                                : columns.floor_divide(dividend, divisor));
    }
    case BinaryOp::power: {
      if (!b.is_integer() || !y.is_uniform() || y.low() < 0 || y.low() > kMostMultiplied) break;
      const Column codes = codes_of_answer(m, a, b);
      Wide product = checked(m, codes, 1);
      for (int times = 0; times < y.low(); ++times)
        product = checked(m, codes, columns.multiply(product.number(), x));
      return product;
    }
  }
  return lane_by_lane(
      m, a, b, [&](Value left, Value right) { return language::operate(m.heap, op, left, right); });
}

}  // namespace

Column whole_of(Machine& m, const Wide& value) {
  if (value.is_integer()) return value.number();
  const Wide integer = require(m, value, kIntegers, "a whole number is needed here");
  return choice_of(m, kWholeCode, nullptr, integer.number()).number();
}

Wide checked_whole(Machine& m, Column number) { return checked(m, kWholeCode, std::move(number)); }

Wide calculate(Machine& m, BinaryOp op, const Wide& left, const Wide& right) {
  if (left.is_integer() && right.is_integer() && op <= BinaryOp::multiply) {
    static_assert(static_cast<int>(BinaryOp::multiply) == static_cast<int>(Operation::multiply));
    Column answer = m.columns.operate(static_cast<Operation>(op), left.number(), right.number());
    return kWholes.holds(answer.range()) ? Wide::whole(std::move(answer))
                                         : checked_whole(m, std::move(answer));
  }
  if (is_numeric(left) && is_numeric(right)) return calculate_numbers(m, op, left, right);
  return by_type(m, left, [&](const Wide& a) {
    return by_type(m, right, [&](const Wide& b) {
      if (is_numeric(a) && is_numeric(b)) return calculate_numbers(m, op, a, b);
      const bool is_sequence = a.types().are_all(kSequences);
      if (op == BinaryOp::add && is_sequence && a.types() == b.types()) return joined(m, a, b);
      if (op != BinaryOp::multiply || !(is_sequence || b.types().are_all(kSequences)))
        m.fail("this needs two numbers");
      return is_sequence ? repeated(m, a, whole_of(m, b)) : repeated(m, b, whole_of(m, a));
    });
  });
}

Wide with_sign(Machine& m, const Wide& value, bool is_minus) {
  const Wide number = numeric(m, value);
  Column codes = codes_of_answer(m, number, number);
  return choice_of(m, std::move(codes), nullptr,
                   is_minus ? m.columns.subtract(0, number.number()) : number.number());
}

Wide distance(Machine& m, const Wide& left, const Wide& right) {
  const Column& a = left.number();
  const Column& b = right.number();
  if (!is_numeric(left) || !is_numeric(right) ||
      !kWholes.holds({a.low() - b.high(), a.high() - b.low()}))
    return {};
  Column size = m.columns.operate(Operation::distance, a, b);
  if (left.is_integer() && right.is_integer()) return Wide::whole(std::move(size));
  return choice_of(m, codes_of_answer(m, left, right), nullptr, std::move(size));
}

Wide distance(Machine& m, const std::array<Wide, 4>& abcd) {
  // No whole number on the way can then be too large.
  constexpr Interval kNear = {-15'000, 15'000};
  for (const Wide& part : abcd) {
    if (!is_numeric(part)) return {};
    const Interval allowed = part.types() == Type::decimal ? Interval{-1e100, 1e100} : kNear;
    if (!allowed.holds(part.number().range())) m.columns.measure(part.number());
    if (!allowed.holds(part.number().range())) return {};
  }
  const auto is_uniform = [](const Wide& part) { return part.number().is_uniform(); };
  if (std::all_of(abcd.begin(), abcd.end(), is_uniform)) return {};
  const auto& [a, b, c, d] = abcd;
  const auto furthest = [](const Column& x, const Column& y) {
    return std::max(x.high() - y.low(), y.high() - x.low());
  };
  // With room for rounding.
  const double most = 2 * (furthest(a.number(), b.number()) + furthest(c.number(), d.number()));
  return Wide::decimal(
      m.columns.distance({&a.number(), &b.number(), &c.number(), &d.number()}, {0, most}));
}

Wide absolute(Machine& m, const Wide& value) {
  const Wide number = numeric(m, value);
  Column codes = codes_of_answer(m, number, number);
  return choice_of(m, std::move(codes), nullptr,
                   m.columns.operate(Operation::distance, number.number(), 0));
}

Wide square_root(Machine& m, const Wide& value) {
  const Column number = numeric(m, value).number();
  m.fault_if(m.columns.less(number, 0), "this is below 0, so it has no square root");
  return Wide::decimal(m.columns.apply(Function::square_root, m.columns.maximum(number, 0)));
}

Wide rounded(Machine& m, Function how, const Wide& value) {
  return checked_whole(m, m.columns.apply(how, numeric(m, value).number()));
}

Wide rounded_to(Machine& m, const Wide& value, const Wide& places) {
  const Wide number = numeric(m, value);
  return lane_by_lane(m, number, Wide::whole(whole_of(m, places)), [&](Value one, Value digits) {
    return language::round_to(m.heap, one, digits.whole());
  });
}

}  // namespace killdice::vector::batch
