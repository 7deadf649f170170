// Making dice in a trial.
#include "language/values/dice.hpp"

#include "language/advice.hpp"
#include "language/limits.hpp"
#include "language/values/comparing.hpp"
#include "language/values/dicts.hpp"
#include "language/values/lists.hpp"
#include "vector/batch/library/cases.hpp"
#include "vector/batch/library/dicts.hpp"
#include "vector/batch/library/numbers.hpp"
#include "vector/batch/library/throws.hpp"

namespace killdice::vector::batch {
namespace {

/// One of a value's Cases, as the interpreter has it.
Value exported(Machine& m, const Wide& value) {
  if (value.is_number()) {
    const double number = value.number().low();
    if (value.is(Type::flag)) return Value::of_flag(number != 0);
    return value.is_integer() ? Value::of_whole(static_cast<int>(number))
                              : Value::of_decimal(number);
  }
  if (!value.is_thing()) return value.fixed();
  language::List& tuple = language::new_list(m.heap, 0);
  if (!value.is(Type::tuple)) {
    auto* const record = m.heap.make<language::Record>(value.thing().shape, 0U, false);
    m.exported.emplace(record, value);
    return Value::of(Type::record, record);
  }
  for (const Slot& slot : items_in(m, value).slots) push(m.heap, tuple, exported(m, slot.item));
  return Value::of(Type::tuple, &tuple);
}

/// A die for each case of the tuple, which the interpreter makes.
Wide die_for_each(Machine& m, const Wide& tuple, Callback<Value(const language::List&)> make) {
  return by_case(m, cases_of(m, tuple), [&](const Wide& one) {
    m.heap.steps_left = language::kMostSteps;
    constexpr int kScalarLanesToADie = 2000;
    m.columns.charge_scalar(kScalarLanesToADie);
    return Wide::of(make(exported(m, one).list()));
  });
}

}  // namespace

Wide numbered_die(Machine& m, const Wide& sides) {
  const Column count = whole_of(m, sides);
  m.fault_if(
      m.columns.either(m.columns.less(count, 1), m.columns.less(language::kMostFaces, count)),
      "a die must have from 1 to 10,000 sides");
  Wide die = m.make(Type::die, 1);
  die.thing().cells[0].value = Wide::whole(m.columns.clamp(count, {1, language::kMostFaces}));
  return die;
}

Wide listed_die(Machine& m, const Wide& faces) {
  return by_type(m, faces, [&](const Wide& typed) {
    if (typed.types() != Type::dict) {
      return die_for_each(m, make_list(m, Type::tuple, items_in(m, typed)),
                          [&](const language::List& list) { return die_of_faces(m.heap, list); });
    }
    const Wide pairs = make_list(m, Type::tuple, items_in(m, make_view(m, Type::items, typed)));
    return die_for_each(m, pairs, [&](const language::List& list) {
      language::Dict& weights = new_dict(m.heap);
      for (const Value pair : list.items())
        language::set_entry(m.heap, weights, pair.list().data[0], pair.list().data[1]);
      return die_of_weights(m.heap, weights);
    });
  });
}

Wide bell_die(Machine& m, const Wide& spread, const Wide& limit) {
  return die_for_each(m, make_tuple(m, {numeric(m, spread), numeric(m, limit)}),
                      [&](const language::List& pair) {
                        return language::bell_die(m.heap, pair.data[0], pair.data[1]);
                      });
}

Wide sum_of_dice(Machine& m, language::BinaryOp op, const Wide& left, const Wide& right) {
  constexpr Types kAdded = kIntegers | Type::die;
  const Wide first = require(m, left, kAdded, language::advice::kAddedToDie);
  const Wide second = require(m, right, kAdded, language::advice::kAddedToDie);
  return die_for_each(m, make_tuple(m, {first, second}), [&](const language::List& pair) {
    return language::sum_of_dice(m.heap, op, pair.data[0], pair.data[1]);
  });
}

Wide rerolled_die(Machine& m, const Wide& die, const Wide& faces) {
  const Wide thrown = require(m, die, Type::die, language::advice::kRerollNeedsDie);
  const Wide again =
      make_list(m, Type::tuple,
                items_in(m, require(m, faces, kSequences, language::advice::kRerollNeedsDie)));
  return die_for_each(m, make_tuple(m, {thrown, again}), [&](const language::List& pair) {
    return language::rerolled_die(m.heap, pair.data[0], pair.data[1]);
  });
}

Wide exploding_die(Machine& m, const Wide& die, const Wide& times) {
  return die_for_each(m, make_tuple(m, {die, times}), [&](const language::List& pair) {
    return language::exploding_die(m.heap, pair.data[0], pair.data[1]);
  });
}

Column same_dice(Machine& m, const Wide& a, const Wide& b) {
  const Cases others = cases_of(m, b);
  return by_case(m, cases_of(m, a),
                 [&](const Wide& one) {
                   return Wide::flag(tabulate(m, others, [&](const Wide& other) {
                     return language::equal(m.heap, one.fixed(), other.fixed());
                   }));
                 })
      .number();
}

Handful handful_of(Machine& m, const Wide& count, const Wide& die) {
  Wide thrown = require(m, die, Type::die, language::advice::kPoolNeedsDie);
  const Column dice = m.tightened(m.columns.maximum(whole_of(m, count), 0));
  if (dice.high() > language::kMostPoolDice) m.fail("a pool may have 10,000 dice at most");
  m.spend(static_cast<std::int64_t>(dice.low()));
  return {std::move(thrown), dice};
}

}  // namespace killdice::vector::batch
