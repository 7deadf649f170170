#include "ir/arithmetic.hpp"

#include <fmt/core.h>

#include <initializer_list>
#include <locale>
#include <sstream>

#include "model/key.hpp"

namespace killdice::ir {
namespace {

double held(double value, double limit) { return std::min(std::max(value, -limit), limit); }

/// Exact, because a quotient of whole numbers below 2^31 is never rounded across a whole number.
double whole_quotient(double a, double b) {
  const double quotient = a / b;
  const auto cut = static_cast<double>(static_cast<std::int32_t>(quotient));
  return cut > quotient ? cut - 1 : cut;
}

double by_multiplying(double base, double times, double limit) {
  if (std::abs(base) == 1) return std::fmod(times, 2) == 0 ? 1 : base;
  const auto steps = static_cast<std::int64_t>(std::min<double>(times, kMostSteps));
  double product = 1;
  for (std::int64_t step = 0; step < steps && product != 0 && std::abs(product) < limit; ++step) {
    product *= base;
  }
  return product;
}

/// Python's `%` and `//` of decimals.
double decimal_remainder(double a, double b) {
  const double cut = std::fmod(a, b);
  return cut != 0 && (b < 0) != (cut < 0) ? cut + b : cut;
}

double decimal_quotient(double a, double b) {
  const double cut = std::fmod(a, b);
  const double nearly = (a - cut) / b - (cut == decimal_remainder(a, b) ? 0 : 1);
  return std::floor(nearly) + (nearly - std::floor(nearly) > 0.5 ? 1 : 0);
}

double to_digits(double number, double digits) {
  constexpr double kMostDigits = 330;
  if (digits <= 0) {
    const double unit = by_multiplying(10, -digits, kBeyondDecimal);
    return std::isfinite(unit) ? std::nearbyint(number / unit) * unit : 0;
  }
  // By way of the exact decimal digits, as Python does.
  std::istringstream text(
      fmt::format("{:.{}f}", number, static_cast<int>(std::min(digits, kMostDigits))));
  text.imbue(std::locale::classic());
  text >> number;
  return number;
}

/// Calls `use` with the operation as a function, so that a loop in `use` has no switch in it.
template <class Use>
auto with_function(Op op, bool decimal, const Use& use) {
  using N = double;
  const double limit = beyond(decimal);
  switch (op) {
    case Op::add:
      return use([=](N a, N b, N) { return held(a + b, limit); });
    case Op::subtract:
      return use([=](N a, N b, N) { return held(a - b, limit); });
    case Op::multiply:
      return use([=](N a, N b, N) { return held(a * b, limit); });
    case Op::divide:
      return use([=](N a, N b, N) { return b == 0 ? 0 : held(a / b, limit); });
    case Op::floor_divide:
      if (!decimal) return use([](N a, N b, N) { return b == 0 ? 0 : whole_quotient(a, b); });
      return use([=](N a, N b, N) { return b == 0 ? 0 : held(decimal_quotient(a, b), limit); });
    case Op::modulo:
      if (decimal) return use([](N a, N b, N) { return b == 0 ? 0 : decimal_remainder(a, b); });
      return use([](N a, N b, N) { return b == 0 ? 0 : a - b * whole_quotient(a, b); });
    case Op::power:
      return use([=](N a, N b, N) { return held(by_multiplying(a, b, limit), limit); });
    case Op::minimum:
      return use([](N a, N b, N) { return std::min(a, b); });
    case Op::maximum:
      return use([](N a, N b, N) { return std::max(a, b); });
    case Op::round:
      return use([=](N a, N b, N) { return held(to_digits(a, b), limit); });
    case Op::absolute:
      return use([](N a, N, N) { return std::abs(a); });
    case Op::floor:
      return use([=](N a, N, N) { return held(std::floor(a), limit); });
    case Op::square_root:
      return use([](N a, N, N) { return std::sqrt(std::max(a, 0.0)); });
    case Op::with_item:
      return use([](N a, N b, N) {
        return model::number_of(model::with_item(model::key_of(a), model::key_of(b)));
      });
    case Op::less:
      return use([](N a, N b, N) { return a < b ? 1.0 : 0.0; });
    case Op::equal:
      return use([](N a, N b, N) { return a == b ? 1.0 : 0.0; });
    case Op::and_:
      return use([](N a, N b, N) { return a * b; });
    case Op::not_:
      return use([](N a, N, N) { return 1 - a; });
    default:
      return use([](N a, N b, N c) { return a != 0 ? b : c; });
  }
}

/// For an operation that only rises or only falls in each operand.
Interval at_corners(Op op, bool decimal, Interval a, Interval b) {
  return with_function(op, decimal, [&](const auto& function) {
    const auto corners = {function(a.low, b.low, 0), function(a.low, b.high, 0),
                          function(a.high, b.low, 0), function(a.high, b.high, 0)};
    return Interval{std::min(corners), std::max(corners)};
  });
}

Interval sizes_of(Interval a) {
  return {std::max({a.low, -a.high, 0.0}), std::max(-a.low, a.high)};
}

Interval quotients(Op op, bool decimal, Interval a, Interval b) {
  if (b.low > 0 || b.high < 0) {
    const Interval corners = at_corners(op, decimal, a, b);
    if (op == Op::divide || !decimal) return corners;
    // A decimal's floor division is rounded twice.
    return hull(at_corners(Op::multiply, true, corners, {0, 2}), {-1, 1});
  }
  if (decimal) return any_number(true);
  Interval all = {0, 0};
  if (b.high > 0) all = hull(all, at_corners(op, false, a, {1, b.high}));
  if (b.low < 0) all = hull(all, at_corners(op, false, a, {b.low, -1}));
  return all;
}

Interval remainders(bool decimal, Interval a, Interval b) {
  const double gap = decimal ? 0 : 1;
  Interval all = {std::min(b.low + gap, 0.0), std::max(b.high - gap, 0.0)};
  if (a.low >= 0) all.high = std::min(all.high, a.high);
  return all;
}

Interval powers(bool decimal, Interval a, Interval b) {
  const double most = apply(Op::power, decimal, std::max(sizes_of(a).high, 1.0), b.high);
  return {a.low >= 0 ? 0 : -most, most};
}

Interval truth(bool always, bool never) { return {always ? 1.0 : 0.0, never ? 0.0 : 1.0}; }

}  // namespace

double Table::at(double row, double column) const {
  const auto down = static_cast<int>(std::clamp<double>(row - first_row, 0, rows() - 1));
  const auto across = static_cast<int>(std::clamp<double>(column - first_column, 0, columns - 1));
  return entries[down * columns + across];
}

double apply(Op op, bool decimal, double a, double b, double c) {
  return with_function(op, decimal, [&](const auto& function) { return function(a, b, c); });
}

void apply(Op op, bool decimal, const double* a, const double* b, const double* c, double* out,
           std::size_t count) {
  with_function(op, decimal, [&](const auto function) {
    for (std::size_t i = 0; i < count; ++i) out[i] = function(a[i], b[i], c[i]);
  });
}

Interval apply(Op op, bool decimal, Interval a, Interval b, Interval c) {
  const double limit = beyond(decimal);
  switch (op) {
    case Op::add:
      return {held(a.low + b.low, limit), held(a.high + b.high, limit)};
    case Op::subtract:
      return {held(a.low - b.high, limit), held(a.high - b.low, limit)};
    case Op::divide:
    case Op::floor_divide:
      return quotients(op, decimal, a, b);
    case Op::modulo:
      return remainders(decimal, a, b);
    case Op::power:
      return powers(decimal, a, b);
    case Op::round:
      // Rounding to any place at most doubles a number.
      return b.is_point() ? at_corners(op, decimal, a, b)
                          : at_corners(Op::multiply, decimal, a, {0, 2});
    case Op::absolute:
      return sizes_of(a);
    case Op::with_item:
      return {-1, 1};
    case Op::less:
      return truth(a.high < b.low, a.low >= b.high);
    case Op::equal:
      return truth(a.is_point() && a == b, a.high < b.low || b.high < a.low);
    case Op::and_:
      return {a.low * b.low, a.high * b.high};
    case Op::not_:
      return {1 - a.high, 1 - a.low};
    case Op::select:
      if (a.is_point()) return a.low != 0 ? b : c;
      return hull(b, c);
    default:
      return at_corners(op, decimal, a, b);
  }
}

}  // namespace killdice::ir
