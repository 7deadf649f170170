#include <fmt/core.h>

#include "language/compiler/evaluator/changes.hpp"
#include "language/compiler/evaluator/comparisons.hpp"
#include "language/compiler/evaluator/dice.hpp"
#include "language/compiler/evaluator/dicts.hpp"
#include "language/compiler/evaluator/evaluator.hpp"
#include "language/compiler/evaluator/numbers.hpp"
#include "language/syntax/overloaded.hpp"

namespace killdice::language::compiler {
namespace {

/// Calls, blocks and expressions inside one another. It keeps the stack within a browser's.
constexpr int kDeepestEvaluation = 300;

void set_entry(Machine& m, AbstractValue dict, AbstractValue key, AbstractValue value) {
  change_contents(m, dict, [&](const Contents& old) { return with_entry(m, old, key, value); });
}

}  // namespace

AbstractValue Evaluator::evaluate(const Expr& expr) {
  const Scoped deeper(depth_, depth_ + 1);
  if (depth_ > kDeepestEvaluation) {
    throw Declined{expr.at, "too many calls and blocks are inside one another here; flatten some",
                   false};
  }
  m_.at = expr.at;
  // Operands move the machine's place, and a fault of the operation itself is here.
  const auto operand = [&](const ExprPtr& part) {
    const AbstractValue value = evaluate_or_none(part);
    m_.at = expr.at;
    return value;
  };
  return std::visit(
      Overloaded{
          [&](const Literal& literal) { return value_of(literal); },
          [&](const Name& name) { return value_of(name); },
          [&](const Logical& logical) { return value_of(logical); },
          [&](const Comprehension& comprehension) { return value_of(comprehension, expr.at); },
          [&](const DiceLiteral& dice) { return plain_die(m_, spelt_die(dice.count, dice.sides)); },
          [&](const Compare& chain) { return AbstractValue::flag(compare(chain, expr.at)); },
          [&](const Call& called) { return call(called, expr.at); },
          [&](const Field& field) { return read_field(m_, operand(field.object), field.name); },
          [&](const Unary& unary) {
            if (unary.op == UnaryOp::not_) return AbstractValue::flag(condition(expr));
            const BinaryOp op = unary.op == UnaryOp::minus ? BinaryOp::subtract : BinaryOp::add;
            return arithmetic(m_, op, m_.whole(0), operand(unary.operand));
          },
          [&](const Binary& binary) {
            const AbstractValue left = operand(binary.left);
            return combine_as_written(binary.op, left, operand(binary.right));
          },
          [&](const Conditional& choice) {
            return m_.choose(
                condition(*choice.condition), [&] { return evaluate(*choice.then); },
                [&] { return evaluate(*choice.otherwise); });
          },
          [&](const Sequence& sequence) {
            std::vector<AbstractValue> items;
            items.reserve(sequence.items.size());
            for (const ExprPtr& item : sequence.items) items.push_back(operand(item));
            return make_sequence(m_, sequence.is_tuple ? Kind::tuple : Kind::list, items);
          },
          [&](const DictLiteral& entries) {
            const AbstractValue dict = make_sequence(m_, Kind::dict, {});
            for (std::size_t i = 0; i < entries.keys.size(); ++i) {
              const AbstractValue key = operand(entries.keys[i]);
              set_entry(m_, dict, key, operand(entries.values[i]));
            }
            return dict;
          },
          [&](const Index& index) {
            const AbstractValue object = operand(index.object);
            const Place place = place_of(index.index);
            m_.at = expr.at;
            return subscript(m_, object, place);
          },
          [&](const Slice& part) {
            const AbstractValue object = operand(part.object);
            const Place start = place_of(part.start);
            const Place stop = place_of(part.stop);
            return slice(m_, object, start, stop, operand(part.step));
          },
          // A lambda and an f-string stand only where they are not evaluated as values.
          [&](const auto& /*other*/) { return AbstractValue{kNone}; },
      },
      expr.node);
}

/// Only the truth of an operand is kept, so those of different kinds need no merging.
Id Evaluator::condition(const Expr& expr) {
  if (const auto* unary = expr.as<Unary>(); unary && unary->op == UnaryOp::not_) {
    return graph_.negate(condition(*unary->operand));
  }
  if (const auto* logical = expr.as<Logical>()) {
    const auto sense = [&](Id flag) { return logical->is_and ? flag : graph_.negate(flag); };
    Id goes_on = Graph::kTrue;
    for (const ExprPtr& operand : logical->operands) {
      goes_on = m_.flag_if(goes_on, [&] { return sense(condition(*operand)); });
    }
    return sense(goes_on);
  }
  const AbstractValue value = evaluate(expr);
  m_.at = expr.at;
  return m_.facts.settle(truth_of(m_, value));
}

AbstractValue Evaluator::value_of(const Literal& literal) {
  return std::visit(Overloaded{
                        [&](std::monostate) { return AbstractValue{kNone}; },
                        [&](bool flag) { return AbstractValue::flag(m_.constant(flag ? 1 : 0)); },
                        [&](int number) { return m_.whole(number); },
                        [&](double number) { return AbstractValue::decimal(m_.constant(number)); },
                        [&](const std::string& word) { return AbstractValue{heap_.word(word)}; },
                    },
                    literal.value);
}

AbstractValue Evaluator::value_of(const Name& name) {
  const AbstractValue value = name.scope == Scope::global
                                  ? heap_.import(setup_.globals[name.slot])
                                  : m_.settle(heap_.read(frame_->cells + name.slot));
  if (!heap_.may_be(value, {Kind::unset, Kind::unborn})) return value;
  const AbstractValue set =
      m_.require(value, ~Kinds(Kind::unset, Kind::unborn),
                 fmt::format("'{}' has no value yet; set it beforehand", name.text));
  if (name.scope == Scope::local) heap_.write(frame_->cells + name.slot, set);
  return set;
}

AbstractValue Evaluator::value_of(const Logical& logical) {
  AbstractValue value = evaluate(*logical.operands.front());
  for (std::size_t i = 1; i < logical.operands.size(); ++i) {
    const Id truth = truth_of(m_, value);
    const auto next = [&] { return evaluate(*logical.operands[i]); };
    const auto kept = [&] {
      if (value.atom == kFlag) return AbstractValue::flag(m_.constant(logical.is_and ? 0 : 1));
      return logical.is_and ? value : heap_.narrow(value, ~Kinds(Kind::none));
    };
    value = logical.is_and ? m_.choose(truth, next, kept) : m_.choose(truth, kept, next);
  }
  return value;
}

AbstractValue Evaluator::value_of(const Comprehension& comprehension, Position at) {
  Source source = {.form = Source::Form::generator, .generator = &comprehension};
  source.inner.push_back(source_of(*comprehension.clauses.front().items));
  m_.at = at;
  if (comprehension.makes != Comprehension::Makes::dict) {
    return make_collection(m_, Kind::list, gather(source));
  }
  const AbstractValue dict = make_sequence(m_, Kind::dict, {});
  LoopSite site = site_here();
  site.must_unroll = true;
  walk_clauses(comprehension, 0, source.inner.front(), site, [&] {
    const AbstractValue key = evaluate(*comprehension.key);
    const AbstractValue value = evaluate(*comprehension.element);
    m_.at = comprehension.key->at;
    set_entry(m_, dict, key, value);
  });
  return dict;
}

Id Evaluator::compare(const Compare& chain, Position at) {
  AbstractValue left = evaluate(*chain.operands.front());
  Id holds = Graph::kTrue;
  for (std::size_t i = 0; i < chain.ops.size(); ++i) {
    holds = m_.flag_if(holds, [&] {
      const Expr& next = *chain.operands[i + 1];
      if (is_lazy(next)) {
        const Id found =
            first_where(
                source_of(next), [&](AbstractValue item) { return equals(m_, item, left); },
                [](AbstractValue) { return AbstractValue::flag(Graph::kTrue); },
                [] { return AbstractValue::flag(Graph::kFalse); })
                .number;
        return chain.ops[i] == CompareOp::in ? found : graph_.negate(found);
      }
      const AbstractValue right = evaluate(next);
      m_.at = at;
      return compare(chain.ops[i], std::exchange(left, right), right);
    });
  }
  return holds;
}

Id Evaluator::compare(CompareOp op, AbstractValue left, AbstractValue right) {
  switch (op) {
    case CompareOp::equal:
      return equals_as_written(m_, left, right);
    case CompareOp::not_equal:
      return graph_.negate(equals_as_written(m_, left, right));
    case CompareOp::less:
    case CompareOp::at_most:
      return precedes(m_, left, right, op == CompareOp::at_most);
    case CompareOp::greater:
    case CompareOp::at_least:
      return precedes(m_, right, left, op == CompareOp::at_least);
    case CompareOp::in:
      return contains(m_, right, left);
    case CompareOp::not_in:
      return graph_.negate(contains(m_, right, left));
    case CompareOp::is:
      return is_same(m_, left, right);
    default:
      return graph_.negate(is_same(m_, left, right));
  }
}

/// Dice are added only by a `+` or a `-` that is written.
AbstractValue Evaluator::combine_as_written(BinaryOp op, AbstractValue left, AbstractValue right) {
  if (op > BinaryOp::subtract ||
      (!heap_.may_be(left, Kind::die) && !heap_.may_be(right, Kind::die)))
    return combine(op, left, right);
  return m_.by_kind(left, [&](Kind first, AbstractValue a) {
    return m_.by_kind(right, [&](Kind second, AbstractValue b) {
      return first == Kind::die || second == Kind::die ? sum_of_dice(m_, op, a, b)
                                                       : combine(op, a, b);
    });
  });
}

AbstractValue Evaluator::combine(BinaryOp op, AbstractValue left, AbstractValue right) {
  if (!heap_.may_be(left, kSequences) && !heap_.may_be(right, kSequences)) {
    return arithmetic(m_, op, left, right);
  }
  return m_.by_kind(left, [&](Kind first, AbstractValue a) {
    return m_.by_kind(right, [&](Kind second, AbstractValue b) {
      if (op == BinaryOp::add && first == second && kSequences.has(first)) {
        const Contents& front = view(m_, a);
        return make_collection(m_, first, joined(heap_, front, view(m_, b)));
      }
      if (op != BinaryOp::multiply || kSequences.has(first) == kSequences.has(second)) {
        return arithmetic(m_, op, a, b);
      }
      const bool is_first = kSequences.has(first);
      const Id times = integer_of(m_, is_first ? b : a);
      return make_collection(m_, is_first ? first : second,
                             repeated(m_, view(m_, is_first ? a : b), times));
    });
  });
}

}  // namespace killdice::language::compiler
