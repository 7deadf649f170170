#include "language/slips/extent.hpp"

#include <algorithm>
#include <cmath>

#include "language/checks/walks.hpp"

namespace killdice::language {
namespace {

constexpr double kEndless = std::numeric_limits<double>::infinity();
/// That of a word, or of an empty list.
constexpr Extent kNoNumber{kEndless, -kEndless, true, true};
constexpr Extent kYesOrNo{0, 1, true};
/// How far one number is followed. This also ends the following of one that feeds itself.
constexpr int kDeepestFollowed = 40;
constexpr int kMostFollowed = 1000;

Extent hull(const Extent& a, const Extent& b) {
  return {std::min(a.low, b.low), std::max(a.high, b.high), a.is_whole && b.is_whole,
          a.is_written && b.is_written};
}

/// For an operation whose least and greatest values are at the ends of its operands'.
template <class Operation>
Extent at_corners(const Extent& a, const Extent& b, bool is_whole, Operation operation) {
  Extent found{kEndless, -kEndless, is_whole};
  for (const double x : {a.low, a.high}) {
    for (const double y : {b.low, b.high}) {
      const double value = operation(x, y);
      if (std::isnan(value)) return {};
      found.low = std::min(found.low, value);
      found.high = std::max(found.high, value);
    }
  }
  return found;
}

Extent calculated(BinaryOp op, const Extent& a, Extent b) {
  if (a.low > a.high || b.low > b.high) return {};
  const bool is_whole = a.is_whole && b.is_whole;
  switch (op) {
    case BinaryOp::add:
      return {a.low + b.low, a.high + b.high, is_whole};
    case BinaryOp::subtract:
      return {a.low - b.high, a.high - b.low, is_whole};
    case BinaryOp::multiply:
      return at_corners(a, b, is_whole,
                        [](double x, double y) { return x == 0 || y == 0 ? 0 : x * y; });
    case BinaryOp::divide:
      if (b.is_whole && b.low == 0) b.low = 1;  // dividing by 0 is a fault
      return b.low > 0 ? at_corners(a, b, false, std::divides<>()) : Extent{};
    case BinaryOp::power:
      if (a.low < 0) return {};
      return at_corners(a, b, false, [](double x, double y) { return std::pow(x, y); });
    default:
      return {};
  }
}

/// Whether they are the same name, or the same field of one.
bool is_same_variable(const Expr& a, const Expr& b) {
  if (a.as<Name>() != nullptr && b.as<Name>() != nullptr)
    return a.as<Name>()->text == b.as<Name>()->text;
  const auto* x = a.as<Field>();
  const auto* y = b.as<Field>();
  return x != nullptr && y != nullptr && x->name == y->name &&
         is_same_variable(*x->object, *y->object);
}

bool is_term_of(const Expr& term, const Expr& sum) {
  const auto* binary = sum.as<Binary>();
  if (binary == nullptr || binary->op != BinaryOp::add) return is_same_variable(term, sum);
  return is_term_of(term, *binary->left) || is_term_of(term, *binary->right);
}

class ExtentFinder {
 public:
  explicit ExtentFinder(const Evidence& evidence) : evidence_(evidence) {}

  Extent of(const Expr& expr) {
    if (const std::optional<double> number = number_of(expr))
      return {*number, *number, *number == std::floor(*number), true};
    if (word_of(expr) != nullptr) return kNoNumber;
    if (evidence_.types.of(expr).only(TypeSet::flag)) return kYesOrNo;
    if (depth_ == kDeepestFollowed || ++followed_ > kMostFollowed || evidence_.changes.touch(expr))
      return {};
    ++depth_;
    const Extent found = worked_out(expr);
    --depth_;
    return found;
  }

 private:
  Extent of_all(const Exprs& all) {
    Extent found = kNoNumber;
    for (const ExprPtr& one : all) {
      if (++followed_ > kMostFollowed) return {};
      found = hull(found, of(*one));
    }
    return found;
  }

  Extent worked_out(const Expr& expr) {
    if (const std::vector<GivenValue>& sources = evidence_.flow.sources(expr); !sources.empty()) {
      followed_ += static_cast<int>(sources.size());
      Extent found = kNoNumber;
      for (const GivenValue& given : sources) found = hull(found, of_given(given));
      return found;
    }
    if (const auto* binary = expr.as<Binary>()) {
      if (evidence_.types.of(expr).only(TypeSet::list | TypeSet::tuple)) return {};
      if (is_share(*binary)) return {0, 1};
      const Extent left = of(*binary->left);
      return calculated(binary->op, left, of(*binary->right));
    }
    if (const auto* unary = expr.as<Unary>()) {
      return calculated(unary->op == UnaryOp::minus ? BinaryOp::subtract : BinaryOp::add,
                        {0, 0, true}, of(*unary->operand));
    }
    if (const auto* choice = expr.as<Conditional>()) {
      const Extent then = of(*choice->then);
      return hull(then, of(*choice->otherwise));
    }
    if (const auto* dice = expr.as<DiceLiteral>())
      return {1, static_cast<double>(dice->count) * dice->sides, true};
    if (const auto* list = expr.as<Sequence>()) return of_all(list->items);
    if (const auto* dict = expr.as<DictLiteral>()) return of_all(dict->values);
    if (const auto* each = expr.as<Comprehension>()) return of(*each->element);
    if (const auto* index = expr.as<Index>()) return of(*index->object);
    if (const auto* call = expr.as<Call>()) return of_call(*call);
    return {};
  }

  /// `ours / (ours + theirs)`, which intervals alone would let pass 1.
  bool is_share(const Binary& binary) {
    if (binary.op != BinaryOp::divide || !is_term_of(*binary.left, *binary.right)) return false;
    bool may_be_negative = false;
    for_each_child(*binary.right, [&](const Expr& term) {
      const double low = of(term).low;
      may_be_negative |= low < 0 && low > -model::kNoBound;
    });
    return !may_be_negative;
  }

  Extent of_given(const GivenValue& given) {
    if (given.value == nullptr) return {};
    if (const Update* update = given.update()) {
      if (evidence_.types.of(*given.target).only(TypeSet::list | TypeSet::tuple)) return {};
      const Extent change = of(*given.value);
      return calculated(update->op, of(*given.target), change);
    }
    if (const Declare* declare = given.declare()) {
      const model::Domain& domain = evidence_.rulebook.parameters[declare->parameter].domain;
      if (domain.ranges.empty()) return {};
      return {domain.ranges[0].low, domain.ranges[0].high, domain.ranges[0].whole};
    }
    // A loop over a dict gives its keys, which its extent leaves out.
    const bool is_listed = evidence_.types.of(*given.value).only(TypeSet::list | TypeSet::tuple) ||
                           as_call(*given.value, Builtin::range) != nullptr;
    return given.depth == 0 || is_listed ? of(*given.value) : Extent{};
  }

  /// Any call that is not known here may give any number, which only loses a warning.
  Extent of_call(const Call& call) {
    const Signature& signature = call.signature();
    if (signature.gives == Gives::face || signature.gives == Gives::faces)
      return of(*call.argument(signature.parameter_for(use::die)));
    if (signature.gives == Gives::count) {
      const Call* pool = as_call(*call.argument(0), Builtin::pool);
      return {0, pool != nullptr ? std::max(0.0, of(*pool->argument(0)).high) : kEndless, true};
    }
    if (call.builtin == Builtin::d) return {1, std::max(1.0, of(*call.argument(0)).high), true};
    if (call.builtin == Builtin::get) {
      const Extent entries = of(*call.argument(0));
      return call.argument(2) != nullptr ? hull(entries, of(*call.argument(2))) : entries;
    }
    if (call.builtin == Builtin::range && call.argument(2) == nullptr) {
      return {call.argument(0) != nullptr ? of(*call.argument(0)).low : 0,
              of(*call.argument(1)).high - 1, true};
    }
    return call.builtin == Builtin::max || call.builtin == Builtin::min ? picked(call) : Extent{};
  }

  Extent picked(const Call& call) {
    const auto* listed = call.argument(0)->as<Sequence>();
    if (listed == nullptr || call.arguments.size() > 1) return {};
    const bool is_max = call.builtin == Builtin::max;
    const auto pick = [&](double a, double b) { return is_max ? std::max(a, b) : std::min(a, b); };
    std::optional<Extent> found;
    for (const ExprPtr& item : listed->items) {
      const Extent next = of(*item);
      if (next.low > next.high || (evidence_.types.of(*item).is & TypeSet::numeric) == 0) return {};
      found = found ? Extent{pick(found->low, next.low), pick(found->high, next.high),
                             found->is_whole && next.is_whole}
                    : next;
    }
    return found.value_or(Extent{});
  }

  const Evidence& evidence_;
  int depth_ = 0;
  int followed_ = 0;
};

}  // namespace

Extent extent_of(const Expr& expr, const Evidence& evidence) {
  return ExtentFinder(evidence).of(expr);
}

std::optional<double> number_of(const Expr& expr) {
  if (const auto* unary = expr.as<Unary>(); unary != nullptr && unary->op == UnaryOp::minus) {
    const std::optional<double> number = number_of(*unary->operand);
    return number ? std::optional(-*number) : std::nullopt;
  }
  const auto* literal = expr.as<Literal>();
  if (literal == nullptr) return std::nullopt;
  if (const int* whole = std::get_if<int>(&literal->value)) return *whole;
  if (const double* decimal = std::get_if<double>(&literal->value)) return *decimal;
  return std::nullopt;
}

}  // namespace killdice::language
