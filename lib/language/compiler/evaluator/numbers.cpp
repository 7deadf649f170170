#include "language/compiler/evaluator/numbers.hpp"

#include "language/advice.hpp"

namespace killdice::language::compiler {
namespace {

/// A power up to this is written out as multiplications.
constexpr int kMostFactors = 4;

/// The node as a value, with a fault if it has run into the end of its kind of number.
AbstractValue checked(Machine& m, Id node, bool decimal) {
  m.fault_if(overflows(m.graph, node, decimal),
             decimal ? "this decimal is too large to work with"
                     : "this whole number is beyond 2,000,000,000 on one side of 0");
  return decimal ? AbstractValue::decimal(node) : AbstractValue::whole(node);
}

/// Works on whole nodes where all the values are whole, and on decimals elsewhere.
AbstractValue by_type(Machine& m, AbstractValue a, AbstractValue b,
                      Callback<AbstractValue(bool decimal, Id, Id)> work) {
  Graph& graph = m.graph;
  const Id x = number_of(m, a);
  const Id y = number_of(m, b);
  return m.choose(
      graph.either(m.heap.is(a, kDecimal), m.heap.is(b, kDecimal)),
      [&] { return work(true, x, y); },
      [&] { return work(false, as_whole(graph, x), as_whole(graph, y)); });
}

/// These have advice of their own, wherever a number is needed.
void refuse_dice_and_lists(Machine& m, AbstractValue value) {
  m.refuse(value, Kind::die, advice::kDieAsNumber);
  m.refuse(value, kSequences, advice::kListAsNumber);
}

void check_divisor(Machine& m, Id divisor) {
  m.fault_if(m.graph.equal(divisor, Graph::kFalse), "this divides by zero");
}

Id multiplied(Graph& graph, bool decimal, Id base, Id times) {
  if (!graph.is_constant(times) || graph.value(times) > kMostFactors) {
    return graph.make(Op::power, decimal, base, graph.maximum(times, Graph::kFalse));
  }
  Id product = Graph::kTrue;
  for (int i = 0; i < graph.value(times); ++i) {
    product = graph.make(Op::multiply, decimal, product, base);
  }
  return product;
}

AbstractValue raised(Machine& m, bool decimal, Id base, Id power) {
  Graph& graph = m.graph;
  const Id times = as_whole(graph, power);
  m.fault_if(graph.negate(graph.equal(times, power)),
             "** needs a whole power; sqrt(...) is a root");
  return m.choose(
      graph.less(times, Graph::kFalse),
      [&] {
        const Id divisor = multiplied(graph, true, base, graph.subtract(Graph::kFalse, times));
        check_divisor(m, divisor);
        const Id is_endless =
            graph.equal(graph.make(Op::absolute, true, divisor), m.constant(ir::kBeyondDecimal));
        const Id inverse = graph.make(Op::divide, true, Graph::kTrue, divisor);
        return checked(m, graph.select(is_endless, Graph::kFalse, inverse), true);
      },
      [&] { return checked(m, multiplied(graph, decimal, base, times), decimal); });
}

}  // namespace

Id number_of(Machine& m, AbstractValue value, std::string_view fault) {
  refuse_dice_and_lists(m, value);
  return m.require(value, Kind::number, fault).number;
}

Id integer_of(Machine& m, AbstractValue value, std::string_view fault) {
  if (!value.is_integer()) {
    refuse_dice_and_lists(m, value);
    const auto is_other = [](Atom atom) { return atom != kWhole && atom != kFlag; };
    m.fault_if(m.heap.test(value, is_other), fault);
  }
  return as_whole(m.graph, value.number);
}

AbstractValue arithmetic(Machine& m, BinaryOp op, AbstractValue a, AbstractValue b) {
  Graph& graph = m.graph;
  if (op == BinaryOp::divide) {
    const Id top = number_of(m, a);
    const Id divisor = number_of(m, b);
    check_divisor(m, divisor);
    return checked(m, graph.make(Op::divide, true, top, divisor), true);
  }
  return by_type(m, a, b, [&](bool decimal, Id x, Id y) {
    if (op == BinaryOp::power) return raised(m, decimal, x, y);
    if (divides(op)) check_divisor(m, y);
    return checked(m, graph.make(op_of(op), decimal, x, y), decimal);
  });
}

AbstractValue absolute(Machine& m, AbstractValue a) {
  return by_type(m, a, a, [&](bool decimal, Id x, Id /*same*/) {
    const Id size = m.graph.make(Op::absolute, decimal, x);
    return decimal ? AbstractValue::decimal(size) : AbstractValue::whole(size);
  });
}

AbstractValue square_root(Machine& m, AbstractValue a) {
  const Id x = number_of(m, a);
  m.fault_if(m.graph.less(x, Graph::kFalse), "a negative number has no square root");
  return AbstractValue::decimal(m.graph.make(Op::square_root, true, x));
}

AbstractValue rounded(Machine& m, AbstractValue a, Rounding rounding) {
  return checked(m, round_to_whole(m.graph, number_of(m, a), rounding), false);
}

AbstractValue rounded_to(Machine& m, AbstractValue a, AbstractValue digits) {
  return m.choose(
      m.heap.is(digits, kNone), [&] { return rounded(m, a, Rounding::nearest); },
      [&] {
        const Id places = integer_of(m, m.heap.narrow(digits, ~Kinds(Kind::none)));
        return by_type(m, a, a, [&](bool decimal, Id x, Id /*same*/) {
          return checked(m, m.graph.make(Op::round, decimal, x, places), decimal);
        });
      });
}

Id exactly(Graph& graph, Op op, Id a, Id b) { return graph.make(op, true, a, b); }

}  // namespace killdice::language::compiler
