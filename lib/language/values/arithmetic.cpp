#include "language/values/arithmetic.hpp"

#include <algorithm>
#include <cmath>
#include <locale>
#include <sstream>

#include "language/advice.hpp"
#include "language/values/lists.hpp"
#include "language/values/showing.hpp"

namespace killdice::language {
namespace {

/// No double has a digit further from the point than this.
constexpr int kMostPlaces = 330;
constexpr int kStepsToRound = 100;

[[noreturn]] void refuse_size(Heap& heap, BinaryOp op, Value left, Value right) {
  heap.fault("{} {} {} is too large; {}", brief(left), symbol_of(op), brief(right),
             left.is_integer() && right.is_integer()
                 ? "whole numbers go up to 2,000,000,000, so hold this one down with min(...)"
                 : "hold it down with min(...)");
}

[[noreturn]] void refuse_operands(Heap& heap, BinaryOp op, Value left, Value right) {
  const auto either = [&](Type type) { return left.is(type) || right.is(type); };
  if (either(Type::die))
    heap.fault(op == BinaryOp::multiply ? advice::kDieMultiplied : advice::kDieAsNumber);
  if (either(Type::word)) heap.fault(advice::kWordsBuilt);
  const char* fix = "it needs two numbers";
  if (either(Type::list))
    fix = "take sum(...) or len(...) of a list, or add an item with .append(...)";
  if (either(Type::record)) fix = "pick one of its fields, as in unit.men";
  if (either(Type::none)) fix = "None is what a function gives when it ends without a return";
  heap.fault("{} cannot work on {} and {}; {}", symbol_of(op), describe(left), describe(right),
             fix);
}

/// Python's `divmod` of two doubles, whose parts always fit together.
std::pair<double, double> divide_down(double a, double b) {
  double remainder = std::fmod(a, b);
  double quotient = (a - remainder) / b;
  if (remainder != 0 && (b < 0) != (remainder < 0)) {
    remainder += b;
    quotient -= 1;
  }
  const double below = std::floor(quotient);
  return {quotient - below > 0.5 ? below + 1 : below,
          remainder == 0 ? std::copysign(0.0, b) : remainder};
}

/// By multiplying from 1, which gives the same on every processor where `pow` may not.
double power_of(Heap& heap, double base, double exponent) {
  if (exponent != std::floor(exponent))
    heap.fault("** takes a whole power; for a square root write sqrt(...)");
  double times = std::abs(exponent);
  if (std::abs(base) == 1) times = std::fmod(times, 2);
  double product = 1;
  for (; times > 0 && product != 0 && std::isfinite(product); --times) {
    heap.spend(1);
    product *= base;
  }
  return exponent < 0 ? 1 / product : product;
}

double operate_on_doubles(Heap& heap, BinaryOp op, double a, double b) {
  switch (op) {
    case BinaryOp::add:
      return a + b;
    case BinaryOp::subtract:
      return a - b;
    case BinaryOp::multiply:
      return a * b;
    case BinaryOp::divide:
      return a / b;
    case BinaryOp::floor_divide:
      return divide_down(a, b).first;
    case BinaryOp::modulo:
      return divide_down(a, b).second;
    case BinaryOp::power:
      return power_of(heap, a, b);
  }
  return 0;
}

}  // namespace

Value operate(Heap& heap, BinaryOp op, Value left, Value right) {
  if (!left.is_number() || !right.is_number()) {
    if (op == BinaryOp::add && left.is_sequence() && left.type() == right.type())
      return join(heap, left, right);
    if (op == BinaryOp::multiply && (left.is_sequence() ? right : left).is_number() &&
        (left.is_sequence() || right.is_sequence())) {
      if (right.is_sequence()) std::swap(left, right);
      return repeat(heap, left, whole_for(heap, right, "repeating a list"));
    }
    refuse_operands(heap, op, left, right);
  }
  const double a = left.number();
  const double b = right.number();
  const bool divides =
      op == BinaryOp::divide || op == BinaryOp::floor_divide || op == BinaryOp::modulo;
  if (divides ? b == 0 : op == BinaryOp::power && a == 0 && b < 0) {
    heap.fault("{} {} {} divides by zero; test for 0 first, with an if", brief(left), symbol_of(op),
               brief(right));
  }
  // A double holds every whole number that is in range exactly, so one calculation does for both.
  const double answer = operate_on_doubles(heap, op, a, b);
  const bool is_whole = left.is_integer() && right.is_integer() && op != BinaryOp::divide &&
                        (op != BinaryOp::power || b >= 0);
  if (!std::isfinite(answer) || (is_whole && std::abs(answer) > kLargestWhole))
    refuse_size(heap, op, left, right);
  return is_whole ? Value::of_whole(static_cast<int>(answer)) : Value::of_decimal(answer);
}

double number_for(Heap& heap, Value value, const char* what) {
  if (value.is_number()) return value.number();
  if (value.is(Type::die)) heap.fault(advice::kDieAsNumber);
  if (value.is_sequence()) heap.fault(advice::kListAsNumber);
  heap.fault("{} needs a number, and this is {}", what, describe(value));
}

void refuse_as_whole(Heap& heap, Value value, const char* what) {
  if (value.is(Type::die)) heap.fault(advice::kDieAsNumber);
  if (value.is_sequence()) heap.fault(advice::kListAsNumber);
  heap.fault(
      "{} needs a whole number, and this is {}{}", what, describe(value),
      value.is_decimal() ? "; divide with // in place of /, or use floor, ceil or round" : "");
}

Value to_whole(Heap& heap, double number) {
  if (std::abs(number) > kLargestWhole) {
    heap.fault("{} is too large; whole numbers go up to 2,000,000,000", number);
  }
  return Value::of_whole(static_cast<int>(number));
}

Value round_to(Heap& heap, Value number, int places) {
  const double value = number_for(heap, number, "round");
  places = std::clamp(places, -kMostPlaces, kMostPlaces);
  double rounded = value;
  if (places < 0) {
    const double unit = power_of(heap, 10, -places);
    rounded = std::isfinite(unit) ? std::nearbyint(value / unit) * unit : 0;
  } else if (number.is_decimal()) {
    // As in Python, by way of the exact decimal digits: 2.675 is really a little less.
    heap.spend(kStepsToRound);
    std::istringstream digits(fmt::format("{:.{}f}", value, places));
    digits.imbue(std::locale::classic());
    digits >> rounded;
  }
  return number.is_decimal() && std::isfinite(rounded) ? Value::of_decimal(rounded)
                                                       : to_whole(heap, rounded);
}

}  // namespace killdice::language
