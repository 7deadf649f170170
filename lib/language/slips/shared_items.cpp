// `[thing] * 5` holds one thing five times.
#include <algorithm>

#include "language/checks/walks.hpp"
#include "language/slips/evidence.hpp"
#include "language/slips/extent.hpp"
#include "language/syntax/mistake.hpp"

namespace killdice::language {
namespace {

constexpr int kDeepestNaming = 3;

/// Whether it is a record, a list or a dict that is made for this place alone. One that has another
/// use, as in `[hero, troll] * 3` for their turns, may well be shared on purpose.
bool is_made_for_here(const Expr& value, const Evidence& evidence, int depth) {
  if (const std::vector<GivenValue>& sources = evidence.flow.sources(value); !sources.empty()) {
    const bool is_unshared = value.as<Call>() != nullptr ||
                             (value.as<Name>() != nullptr && evidence.flow.is_only_read(value));
    return is_unshared && depth < kDeepestNaming &&
           std::all_of(sources.begin(), sources.end(), [&](const GivenValue& given) {
             return given.is_plain() && is_made_for_here(*given.value, evidence, depth + 1);
           });
  }
  if (is_fresh(value))
    return value.as<Literal>() == nullptr && !evidence.types.of(value).only(TypeSet::numeric);
  return value.as<Call>() != nullptr && value.as<Call>()->signature().gives == Gives::faces;
}

}  // namespace

void check_shared_items(const Evidence& evidence) {
  const auto check = [&](const Expr& list, const Expr& times, Position at) {
    const auto* listed = list.as<Sequence>();
    if (listed == nullptr || extent_of(times, evidence).high <= 1) return;
    for (const ExprPtr& item : listed->items) {
      if (evidence.changes.of(*item) == 0 || !is_made_for_here(*item, evidence, 0)) continue;
      throw Mistake(at,
                    "this repeats the very same thing, so a change to one is a change to all; for "
                    "separate ones write [record(...) for _ in range(5)], or if they are meant to "
                    "be one, name it and write [unit for _ in range(5)]");
    }
  };
  for_each_expr(evidence.program, Reach::in_force, [&](const Expr& expr) {
    const auto* binary = expr.as<Binary>();
    if (binary == nullptr || binary->op != BinaryOp::multiply) return;
    check(*binary->left, *binary->right, expr.at);
    check(*binary->right, *binary->left, expr.at);
  });
}

}  // namespace killdice::language
