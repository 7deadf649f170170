// Calls, and what each built-in function is to the partial evaluator.
#include <fmt/core.h>

#include <stdexcept>

#include "language/compiler/evaluator/changes.hpp"
#include "language/compiler/evaluator/comparisons.hpp"
#include "language/compiler/evaluator/dice.hpp"
#include "language/compiler/evaluator/dicts.hpp"
#include "language/compiler/evaluator/evaluator.hpp"
#include "language/compiler/evaluator/numbers.hpp"
#include "language/compiler/evaluator/pools.hpp"

namespace killdice::language::compiler {

bool Evaluator::Arguments::has(int parameter) const {
  for (const Argument& argument : call.arguments) {
    if (argument.parameter == parameter) return true;
  }
  return false;
}

AbstractValue Evaluator::Arguments::at(int parameter, AbstractValue otherwise) const {
  for (std::size_t i = 0; i < given.size(); ++i) {
    if (call.arguments[i].parameter == parameter) return given[i].value_or(otherwise);
  }
  return otherwise;
}

Evaluator::Arguments Evaluator::arguments_of(const Call& call) {
  Arguments arguments = {call};
  arguments.given.reserve(call.arguments.size());
  const int walked = call.signature().parameter_for(use::walked);
  for (const Argument& argument : call.arguments) {
    std::optional<AbstractValue> value;
    if (const auto* lambda = argument.value->as<Lambda>()) {
      arguments.key = lambda;
    } else if (is_lazy(*argument.value)) {
      arguments.items = source_of(*argument.value);
    } else {
      value = evaluate(*argument.value);
    }
    arguments.given.push_back(value);
  }
  if (walked != kFurther && !arguments.items && arguments.has(walked)) {
    arguments.items = source_of(*call.argument(walked), arguments.at(walked));
  }
  return arguments;
}

AbstractValue Evaluator::call(const Call& call, Position at) {
  m_.spend();
  if (call.has(trait::logs)) return {kNone};  // a compiled form keeps no log
  if (call.builtin != Builtin::none) {
    const Arguments arguments = arguments_of(call);
    m_.at = at;
    return call_builtin(arguments);
  }
  std::vector<AbstractValue> arguments(program_.functions[call.function].parameters.size());
  for (const Argument& argument : call.arguments) {
    arguments[argument.parameter] = evaluate(*argument.value);
  }
  m_.at = at;
  return call_function(call.function, arguments);
}

AbstractValue Evaluator::make_dict(const Arguments& arguments) {
  const AbstractValue dict = make_dict_like(m_, arguments.at(0));
  const auto set = [&](AbstractValue key, AbstractValue value) {
    write_item(m_, dict, {key}, value);
  };
  const auto set_pairs = [&](const Source& pairs) {
    LoopSite site = site_here();
    site.must_unroll = true;
    walk(pairs, site, [&](AbstractValue pair) {
      const Contents& parts = view(m_, pair);
      m_.fault_if(graph_.negate(graph_.equal(parts.length, m_.constant(2))),
                  "dict(...) needs pairs of a key and a value");
      set(item_at(heap_, parts, Graph::kFalse), item_at(heap_, parts, Graph::kTrue));
    });
  };
  if (const AbstractValue first = arguments.at(0); heap_.may_be(first, Kind::dict)) {
    m_.by_kind(first, [&](Kind kind, AbstractValue part) {
      if (kind != Kind::dict) set_pairs(source_of(part));
      if (kind == Kind::dict)
        change_contents(m_, dict,
                        [&](const Contents&) { return heap_.store(entries_of(m_, part)); });
      return dict;
    });
  } else if (arguments.items) {
    set_pairs(*arguments.items);
  }
  for (std::size_t i = 0; i < arguments.given.size(); ++i) {
    const Argument& argument = arguments.call.arguments[i];
    if (argument.parameter != kFurther) continue;
    set({heap_.word(argument.keyword)}, arguments.given[i].value_or(AbstractValue{kNone}));
  }
  return dict;
}

AbstractValue Evaluator::make_range(const Arguments& arguments) {
  constexpr const char* kNotWhole = "range needs whole numbers";
  const Id start = integer_of(m_, arguments.at(0, m_.whole(0)), kNotWhole);
  const Id stop = integer_of(m_, arguments.at(1), kNotWhole);
  const Id step = integer_of(m_, arguments.at(2, m_.whole(1)), kNotWhole);
  m_.fault_if(graph_.equal(step, Graph::kFalse), "a range cannot have a step of 0");
  return compiler::make_range(m_, progression_to(graph_, start, stop, step));
}

AbstractValue Evaluator::call_builtin(const Arguments& arguments) {
  const AbstractValue first = arguments.at(0, m_.whole(0));
  const AbstractValue second = arguments.at(1);
  const Source nothing = {.form = Source::Form::range,
                          .numbers = {Graph::kFalse, Graph::kTrue, Graph::kFalse}};
  const Source& items = arguments.items ? *arguments.items : nothing;
  const auto flag = [&](bool truth) {
    return AbstractValue::flag(truth ? Graph::kTrue : Graph::kFalse);
  };
  // The thing before a method's dot.
  const auto self = [&](Kinds owners) {
    if (heap_.is_only(first, owners)) return first;
    return m_.require(first, owners, fmt::format("this has no .{}(...)", arguments.call.name));
  };
  constexpr Kinds kOrdered = {Kind::list, Kind::tuple, Kind::range};
  switch (const Builtin builtin = arguments.call.builtin) {
    case Builtin::abs:
      return absolute(m_, first);
    case Builtin::all:
    case Builtin::any: {
      const bool any = builtin == Builtin::any;
      const auto decides = [&](AbstractValue item) {
        return any ? truth_of(m_, item) : graph_.negate(truth_of(m_, item));
      };
      return first_where(
          items, decides, [&](AbstractValue) { return flag(any); }, [&] { return flag(!any); });
    }
    case Builtin::bell:
      return bell_die(m_, first, second);
    case Builtin::bool_:
      return AbstractValue::flag(truth_of(m_, first));
    case Builtin::ceil:
      return rounded(m_, first, Rounding::up);
    case Builtin::chance:
      return chance(m_, first);
    case Builtin::choose:
      return choose(arguments);
    case Builtin::d:
      return die_of_sides(m_, first);
    case Builtin::dict:
      return make_dict(arguments);
    case Builtin::die:
      return die_of_faces(m_, first, gather(items));
    case Builtin::divmod: {
      const AbstractValue quotient = arithmetic(m_, BinaryOp::floor_divide, first, second);
      return make_sequence(m_, Kind::tuple,
                           {quotient, arithmetic(m_, BinaryOp::modulo, first, second)});
    }
    case Builtin::explode:
      return exploding_die(m_, first, second);
    case Builtin::floor:
      return rounded(m_, first, Rounding::down);
    case Builtin::int_:
      return rounded(m_, first, Rounding::towards_zero);
    case Builtin::len:
      return AbstractValue::whole(length_of(m_, first));
    case Builtin::list:
      return make_collection(m_, Kind::list, gather(items));
    case Builtin::max:
    case Builtin::min:
      return extreme(arguments, builtin == Builtin::max);
    case Builtin::next:
      return first_where(
          items, [](AbstractValue) { return Graph::kTrue; },
          [](AbstractValue item) { return item; },
          [&] {
            if (!arguments.has(1)) m_.fail("next(...) has found nothing; give it a default");
            return second;
          });
    case Builtin::pick:
      return pick_one(m_, heap_.open(gather(items)));
    case Builtin::pool:
    case Builtin::rolls:
      return make_pool(m_, first, second, builtin == Builtin::pool);
    case Builtin::range:
      return make_range(arguments);
    case Builtin::record: {
      std::vector<std::string> names;
      std::vector<AbstractValue> fields;
      for (const Argument& argument : arguments.call.arguments) names.push_back(argument.keyword);
      for (const auto& field : arguments.given)
        fields.push_back(field.value_or(AbstractValue{kNone}));
      return make_object(m_, Kind::record, heap_.layout_of(names), fields);
    }
    case Builtin::reroll:
      return rerolled_die(m_, first, second);
    case Builtin::result:
      return make_result(arguments);
    case Builtin::roll:
      return roll(m_, first);
    case Builtin::round:
      return rounded_to(m_, first, second);
    case Builtin::shuffled:
      return make_collection(m_, Kind::list, shuffled(m_, heap_.open(gather(items))));
    case Builtin::sorted:
      return make_collection(m_, Kind::list,
                             sorted(heap_.open(gather(items)), arguments.key, arguments.at(2)));
    case Builtin::sqrt:
      return square_root(m_, first);
    case Builtin::sum:
      return sum(items, arguments.at(1, m_.whole(0)));

    case Builtin::append:
      extend(m_, self(Kind::list), {{{Graph::kTrue, second}}, Graph::kTrue});
      break;
    case Builtin::at_least:
    case Builtin::at_most:
      return count_within(self(kSequences), second, builtin == Builtin::at_least);
    case Builtin::copy:
      return copy_of(self({Kind::list, Kind::dict, Kind::record}));
    case Builtin::count:
      return AbstractValue::whole(count_of(m_, self(kOrdered), second));
    case Builtin::extend: {
      const AbstractValue list = self(Kind::list);
      extend(m_, list, heap_.open(gather(items)));
      break;
    }
    case Builtin::get: {
      const Entry entry = entry_in(m_, self(Kind::dict), second);
      return m_.settle(heap_.merge(entry.found, entry.value, arguments.at(2)));
    }
    case Builtin::index:
      return index_of(arguments, self(kOrdered));
    case Builtin::insert:
      insert(m_, self(Kind::list), arguments.place(1), arguments.at(2));
      break;
    case Builtin::items:
      return make_object(m_, Kind::items, kNoId, {self(Kind::dict)});
    case Builtin::keys:
      return make_object(m_, Kind::keys, kNoId, {self(Kind::dict)});
    case Builtin::pop: {
      const AbstractValue list = self(Kind::list);
      return pop(m_, list, arguments.has(1) ? arguments.place(1) : Place{m_.whole(-1), true});
    }
    case Builtin::remove:
      remove(m_, self(Kind::list), second);
      break;
    case Builtin::reverse:
      change_contents(m_, self(Kind::list),
                      [&](const Contents& list) { return reversed(heap_, list); });
      break;
    case Builtin::sort:
      change_contents(m_, self(Kind::list), [&](const Contents& list) {
        return sorted(list, arguments.key, arguments.at(2));
      });
      break;
    case Builtin::values:
      return make_object(m_, Kind::values, kNoId, {self(Kind::dict)});

    // The lazy ones are only walked, through source_of, and the rest are statements.
    case Builtin::enumerate:
    case Builtin::reversed:
    case Builtin::zip:
    case Builtin::none:
    case Builtin::army:
    case Builtin::include:
    case Builtin::param:
    case Builtin::print:
    case Builtin::rows:
    case Builtin::sheet:
    case Builtin::tally:
    case Builtin::track:
      throw std::logic_error("a built-in function has no value where it stands");
  }
  return {kNone};
}

}  // namespace killdice::language::compiler
