// A probability where `chance` takes a percentage.
#include <fmt/core.h>

#include "language/checks/walks.hpp"
#include "language/slips/evidence.hpp"
#include "language/slips/extent.hpp"
#include "language/syntax/mistake.hpp"

namespace killdice::language {
namespace {

/// "0.5" or "1 / 6", if it is written as plainly as that.
std::optional<std::string> fraction_text(const Expr& expr) {
  if (const std::optional<double> number = number_of(expr)) return fmt::format("{}", *number);
  const auto* division = expr.as<Binary>();
  if (division == nullptr || division->op != BinaryOp::divide) return std::nullopt;
  const std::optional<double> top = number_of(*division->left);
  const std::optional<double> bottom = number_of(*division->right);
  if (!top || !bottom) return std::nullopt;
  return fmt::format("{} / {}", *top, *bottom);
}

std::string fraction_advice(const Expr& fraction) {
  const std::optional<std::string> text = fraction_text(fraction);
  if (!text) {
    return "chance takes a percentage, and this is never more than 1, which is one time in a "
           "hundred; if 1 means always, write chance(100 * (...)), or if it means one per cent, "
           "write chance(percent=...)";
  }
  const std::optional<double> number = number_of(fraction);
  return fmt::format(
      "chance takes a percentage, so this is {0} of one per cent; for {0} of the time write "
      "chance({1}), or if it is meant to be so rare write chance(percent={0})",
      *text, number ? fmt::format("{:.12g}", 100 * *number) : "100 * " + *text);
}

}  // namespace

void check_chances(const Evidence& evidence) {
  // Rounding may leave a sum of fractions just over 1.
  constexpr double kOne = 1 + 1e-9;
  for_each_expr(evidence.program, Reach::in_force, [&](const Expr& expr) {
    const Call* chance = as_call(expr, Builtin::chance);
    if (chance == nullptr || !chance->arguments[0].keyword.empty()) return;
    const Expr& percent = *chance->argument(0);
    const Extent extent = extent_of(percent, evidence);
    if (extent.high <= 0 || extent.high > kOne || (extent.is_written && extent.is_whole)) return;
    throw Mistake(percent.at, fraction_advice(percent));
  });
}

}  // namespace killdice::language
