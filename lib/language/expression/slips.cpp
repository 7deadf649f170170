#include "language/expression/slips.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "language/slips/extent.hpp"
#include "language/syntax/mistake.hpp"

namespace killdice::language {
namespace {

constexpr const char* kValuesJoined =
    "'or' and 'and' join whole questions, and not values; for either value write x in [5, 6], for "
    "neither x not in [5, 6], or for a value to fall back on write a if test else b";

bool is_a_number(const ExprPtr& part) { return number_of(*part).has_value(); }

void check_chain(const Logical& chain) {
  for (std::size_t i = 1; i < chain.operands.size(); ++i) {
    const auto* before = chain.operands[i - 1]->as<Compare>();
    if (before == nullptr || !is_a_number(before->operands.back())) continue;
    // `turns > 3 and 2` is a value in Python.
    const bool is_value = chain.is_and && before->ops.back() != CompareOp::not_equal;
    if (is_a_number(chain.operands[i]) && !is_value)
      throw Mistake(chain.operands[i]->at, kValuesJoined);
  }
}

void check_compared(const Expr& value) {
  const auto* chain = value.as<Logical>();
  if (chain != nullptr && !chain->is_and &&
      std::all_of(chain->operands.begin(), chain->operands.end(), is_a_number))
    throw Mistake(value.at, kValuesJoined);
  const auto* dash = value.as<Binary>();
  if (dash == nullptr || dash->op != BinaryOp::subtract) return;
  const std::optional<double> from = number_of(*dash->left);
  const std::optional<double> to = number_of(*dash->right);
  if (!from || !to || *from >= *to || dash->right->at.column != value.at.column + 1) return;
  throw Mistake(value.at, fmt::format("{0}-{1} is {0} minus {1}; for {0} to {1} write {0} <= x <= "
                                      "{1}, or if {2} is meant, write {2}",
                                      *from, *to, *from - *to));
}

}  // namespace

void check_expression_slips(const Expr& tree) {
  for_each_expr(tree, [](const Expr& part) {
    if (const auto* chain = part.as<Logical>()) check_chain(*chain);
    if (const auto* compare = part.as<Compare>()) {
      for (std::size_t i = 1; i < compare->operands.size(); ++i)
        check_compared(*compare->operands[i]);
    }
  });
}

}  // namespace killdice::language
