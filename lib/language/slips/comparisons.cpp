// Several faces, written as a rulebook would say them: "5 or 6", "1-3".
#include <fmt/core.h>

#include <algorithm>

#include "language/advice.hpp"
#include "language/checks/checks.hpp"
#include "language/checks/house_rules.hpp"
#include "language/checks/walks.hpp"
#include "language/slips/evidence.hpp"
#include "language/slips/extent.hpp"
#include "language/slips/slips.hpp"
#include "language/syntax/mistake.hpp"

namespace killdice::language {
namespace {

constexpr const char* kBareAfterOr =
    "this is not compared with anything, since 'or' joins whole questions; for either value write "
    "x in [5, 6] or x == 5 or x == 6, or for a value to fall back on write a if test else b";
constexpr const char* kBareAfterAnd =
    "this is not compared with anything, since 'and' joins whole questions; for neither value "
    "write x not in [1, 2], or ask each question in full, as in 5 in dice and 6 in dice";
constexpr const char* kBareBefore =
    "'or' and 'and' join whole questions, so only one of these values is looked at; for either "
    "value write x in [5, 6], to count both write dice.at_least(5) or dice.count(5) + "
    "dice.count(6), or ask each question in full, as in a == 6 or b == 6";
constexpr const char* kValuesJoined =
    "'or' and 'and' join whole questions, and not values; for either value write x in [5, 6], for "
    "neither x not in [5, 6], or for a value to fall back on write a if test else b";

bool is_written(const Expr& expr) { return word_of(expr) != nullptr || number_of(expr); }

bool is_equality(CompareOp op) { return op == CompareOp::equal || op == CompareOp::not_equal; }

/// `1-3`. With spaces it is taken for a sum, unless what it is held `against` is never so low. An
/// expression has no `evidence` of that, and no pools.
void check_dash(const Expr& value, const Expr* against = nullptr,
                const Evidence* evidence = nullptr) {
  const auto* binary = value.as<Binary>();
  if (binary == nullptr || binary->op != BinaryOp::subtract) return;
  const std::optional<double> from = number_of(*binary->left);
  const std::optional<double> to = number_of(*binary->right);
  if (!from || !to || *from < 0 || *from >= *to) return;
  const bool is_tight = binary->right->at.column == value.at.column + 1;
  if (!is_tight && (against == nullptr || extent_of(*against, *evidence).low < 0)) return;
  const std::string count =
      *from <= 1 ? fmt::format(".at_most({})", *to)
                 : fmt::format("dice.at_least({}) - dice.at_least({})", *from, *to + 1);
  throw Mistake(
      value.at,
      fmt::format("{0}-{1} is {0} minus {1}; for {0} to {1} write {0} <= x <= {1}{3}, or list each "
                  "number; or if {2} is meant, write {2}",
                  *from, *to, *from - *to,
                  evidence != nullptr ? ", count a pool with " + count : ""));
}

class Comparisons {
 public:
  explicit Comparisons(const Evidence& evidence) : evidence_(evidence) {}

  void expr(const Expr& one) const {
    if (const auto* logical = one.as<Logical>()) joined(*logical, evidence_.flow.is_tested(one));
    if (const auto* compare = one.as<Compare>()) {
      for (std::size_t i = 0; i < compare->ops.size(); ++i)
        compared(compare->ops[i], *compare->operands[i], *compare->operands[i + 1]);
    }
    if (const auto* dict = one.as<DictLiteral>()) {
      for (const ExprPtr& key : dict->keys) dash(*key, nullptr);
    }
    if (const auto* call = one.as<Call>()) arguments(*call);
  }

 private:
  bool only(const Expr& value, unsigned types) const {
    return evidence_.types.of(value).only(types);
  }

  /// Whether it is a throw as it fell, of a die that has no 0.
  bool is_face(const Expr& value) const {
    const std::vector<GivenValue> origins = evidence_.flow.origins(value);
    return std::all_of(origins.begin(), origins.end(),
                       [](const GivenValue& given) {
                         return given.is_plain() && as_call(*given.value, Builtin::roll) != nullptr;
                       }) &&
           extent_of(value, evidence_).low > 0;
  }

  /// Whether it is a top-level name for a face or a word. A 0 or a 1 may be a switch.
  bool is_named_face(const Expr& value) const {
    const auto* name = value.as<Name>();
    if (name == nullptr || name->scope != Scope::global) return false;
    if (only(value, TypeSet::word)) return true;
    const Extent extent = extent_of(value, evidence_);
    return !only(value, TypeSet::list | TypeSet::tuple) && extent.low > 0 && extent.high > 1;
  }

  void joined(const Logical& logical, bool is_tested) const {
    for (std::size_t i = 0; i + 1 < logical.operands.size(); ++i) {
      const Expr& left = *logical.operands[i];
      const Expr& right = *logical.operands[i + 1];
      const auto* before = left.as<Compare>();
      if (before == nullptr) {
        if (number_of(left) && number_of(left) == number_of(right)) continue;  // nothing is lost
        if ((is_written(left) || is_face(left)) &&
            (right.as<Compare>() != nullptr || is_written(right) || is_face(right)))
          throw Mistake(left.at, kBareBefore);
        continue;
      }
      // `charging and 2` is a value in Python, and so is `hits > 3 or roll(d6)`.
      const bool is_bare =
          is_written(right) ? is_tested || !logical.is_and : is_tested && is_face(right);
      if (is_bare || (!logical.is_and && is_equality(before->ops[0]) && is_named_face(right)))
        throw Mistake(right.at, logical.is_and ? kBareAfterAnd : kBareAfterOr);
    }
  }

  void compared(CompareOp op, const Expr& left, const Expr& right) const {
    dash(left, &right);
    dash(right, &left);
    if (op == CompareOp::in || op == CompareOp::not_in) {
      if (right.as<Sequence>() != nullptr)
        for_each_child(right, [&](const Expr& item) { dash(item, &left); });
      if (is_several(left) && has_single_items(right)) {
        throw Mistake(left.at,
                      "this looks for the whole list as one item, and never finds it; for either "
                      "value write 5 in dice or 6 in dice, or for both join them with 'and'");
      }
    }
    if (!is_equality(op)) return;
    for (const auto& [one, several] : {std::pair(&left, &right), std::pair(&right, &left)}) {
      if (!is_several(*several) || !only(*one, TypeSet::numeric | TypeSet::word)) continue;
      throw Mistake(several->at, kOneAgainstSeveral);
    }
  }

  bool is_several(const Expr& value) const {
    return only(value, TypeSet::list | TypeSet::tuple) || as_call(value, Builtin::range) != nullptr;
  }

  bool has_single_items(const Expr& list) const {
    return TypeSet{evidence_.types.of(list).items}.only(TypeSet::numeric | TypeSet::word) &&
           !evidence_.changes.touch(list);
  }

  void dash(const Expr& value, const Expr* against) const {
    check_dash(value, against, &evidence_);
  }

  void refuse_list(const Expr& value, const char* message) const {
    if (only(value, TypeSet::list | TypeSet::tuple))
      throw mistake_in_value(evidence_.program, value, message);
  }

  void arguments(const Call& call) const {
    for (const Argument& argument : call.arguments) {
      const Expr& value = *argument.value;
      if (call.uses(argument, use::single)) {
        dash(value, nullptr);
        refuse_list(value, advice::kListAsNumber);
      }
      if (call.uses(argument, use::sought)) {
        dash(value, call.argument(0));
        if (is_several(value) && has_single_items(*call.argument(0)))
          throw Mistake(value.at, advice::kListAmongNumbers);
      }
      if (call.uses(argument, use::faces) && value.as<Sequence>() != nullptr)
        for_each_child(value, [&](const Expr& face) { dash(face, nullptr); });
      if (call.uses(argument, use::result)) {
        refuse_list(value, advice::kListAsResult);
        const auto* logical = value.as<Logical>();
        const auto* first = logical != nullptr ? logical->operands[0]->as<Compare>() : nullptr;
        if (first != nullptr && first->ops[0] == CompareOp::not_equal) joined(*logical, true);
      }
    }
  }

  const Evidence& evidence_;
};

}  // namespace

void check_comparisons(const Evidence& evidence) {
  const Comparisons comparisons(evidence);
  for_each_expr(evidence.program, Reach::in_force, [&](const Expr& one) { comparisons.expr(one); });
}

void check_expression_slips(const Expr& tree) {
  const auto is_a_number = [](const ExprPtr& part) { return number_of(*part).has_value(); };
  for_each_expr(tree, [&](const Expr& part) {
    if (const auto* compare = part.as<Compare>()) {
      for (const ExprPtr& side : compare->operands) {
        check_dash(*side);
        if (side->as<Sequence>() != nullptr)
          for_each_child(*side, [](const Expr& item) { check_dash(item); });
        const auto* values = side != compare->operands[0] ? side->as<Logical>() : nullptr;
        if (values != nullptr && !values->is_and &&
            std::all_of(values->operands.begin(), values->operands.end(), is_a_number))
          throw Mistake(side->at, kValuesJoined);
      }
    }
    const auto* chain = part.as<Logical>();
    for (std::size_t i = 1; chain != nullptr && i < chain->operands.size(); ++i) {
      const auto* before = chain->operands[i - 1]->as<Compare>();
      // `turns > 3 and 2` is a value in Python.
      if (before != nullptr && is_a_number(before->operands.back()) &&
          is_a_number(chain->operands[i]) &&
          (!chain->is_and || before->ops.back() == CompareOp::not_equal))
        throw Mistake(chain->operands[i]->at, kValuesJoined);
    }
  });
}

}  // namespace killdice::language
