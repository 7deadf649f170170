#pragma once

// Numbers of about 32 digits, each the sum of two doubles, by the methods of Dekker and Knuth. They
// are many times faster than a general multiprecision type, and the same on every processor as long
// as the compiler fuses no multiplication with an addition.
namespace killdice::exact {

struct Wide {
  /// The nearest double, and what it leaves over.
  double high = 0;
  double low = 0;
};

/// The most that one addition or multiplication is out by, as a share of its operands' size.
inline constexpr double kWideRounding = 0x1p-103;

inline Wide exact_sum(double a, double b) {
  const double sum = a + b;
  const double from_b = sum - a;
  return {sum, (a - (sum - from_b)) + (b - from_b)};
}

/// The first 26 bits of a double.
inline double upper_half(double a) {
  constexpr double kSplitter = 0x1p27 + 1;
  const double scaled = kSplitter * a;
  return scaled - (scaled - a);
}

inline Wide exact_product(double a, double b) {
  const double product = a * b;
  const double a1 = upper_half(a);
  const double b1 = upper_half(b);
  const double a2 = a - a1;
  const double b2 = b - b1;
  return {product, ((a1 * b1 - product) + a1 * b2 + a2 * b1) + a2 * b2};
}

inline Wide operator+(const Wide& a, const Wide& b) {
  const Wide sum = exact_sum(a.high, b.high);
  return exact_sum(sum.high, sum.low + (a.low + b.low));
}

inline Wide operator-(const Wide& a, const Wide& b) { return a + Wide{-b.high, -b.low}; }

inline Wide operator*(const Wide& a, const Wide& b) {
  const Wide product = exact_product(a.high, b.high);
  const double rest = product.low + (a.high * b.low + a.low * b.high);
  const double high = product.high + rest;
  return {high, rest - (high - product.high)};
}

inline Wide operator/(const Wide& a, double b) {
  const double rough = a.high / b;
  return exact_sum(rough, (a - exact_product(rough, b)).high / b);
}

/// `exponent` is 1 or more.
inline Wide power(const Wide& base, int exponent) {
  if (exponent == 1) return base;
  const Wide root = power(base, exponent / 2);
  const Wide square = root * root;
  return exponent % 2 == 0 ? square : square * base;
}

}  // namespace killdice::exact
