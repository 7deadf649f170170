// What each built-in function is in a batch.
#include "language/checks/walks.hpp"
#include "language/interpreter/library.hpp"
#include "language/interpreter/script.hpp"
#include "language/watching/trial_log.hpp"
#include "vector/batch/library/comparing.hpp"
#include "vector/batch/library/dicts.hpp"
#include "vector/batch/library/numbers.hpp"
#include "vector/batch/library/ranges.hpp"
#include "vector/batch/player/player.hpp"

namespace killdice::vector::batch {
namespace {

using language::Builtin;

Wide view_of(Machine& m, Type type, const Wide& dict) {
  return make_view(m, type, require(m, dict, Type::dict, "this belongs to a dict"));
}

}  // namespace

Wide Player::call(const Expr& expr, const Call& call) {
  if (call.builtin == Builtin::none) return call_own(expr, call);
  if (call.builtin == Builtin::record) return make_record(expr, call);
  if (call.builtin == Builtin::choose) return choose(expr, call);
  if (call.builtin == Builtin::result) return make_result(call);
  if (call.has(language::trait::logs)) {
    if (notes_.keeps_a_log()) write_to_log(expr, call);
    return Wide::none();
  }
  if (call.has(language::trait::lazy)) {
    Source source = source_of(expr);
    return make_list(m_, Type::list, collect(source));
  }
  if (!call.arguments.empty()) {
    if (Wide answer = shortcut(expr, call); !answer.is_unset()) return answer;
  }
  Arguments arguments = {expr, call};
  arguments.is_used = unused_ != &expr;
  for (const language::Argument& argument : call.arguments) {
    if (argument.parameter == language::kFurther) continue;
    if (const auto* lambda = argument.value->as<language::Lambda>()) {
      arguments.key = lambda;
    } else if (language::is_walked(call, argument)) {
      arguments.items = source_of(*argument.value);
    } else {
      arguments.values[argument.parameter] = evaluate(*argument.value);
    }
  }
  m_.blame(expr.at);
  return call_builtin(arguments);
}

void Player::write_to_log(const Expr& expr, const Call& call) {
  if (call.builtin == Builtin::tally) {
    const Wide amount = call.argument(1) != nullptr ? evaluate(*call.argument(1)) : Wide::whole(1);
    const Wide by = call.argument(2) != nullptr ? evaluate(*call.argument(2)) : Wide::none();
    m_.blame(expr.at);
    return log_.tally(call.function, amount, by);
  }
  const Wide step = evaluate(*call.argument(0));
  for (const language::Argument& argument : call.arguments) {
    if (argument.parameter != language::kFurther) continue;
    const Wide value = evaluate(*argument.value);
    m_.blame(expr.at);
    log_.track(language::place_in_timeline(program_, argument), step, value);
  }
}

Wide Player::make_record(const Expr& expr, const Call& call) {
  Wide record = m_.make(Type::record, call.arguments.size());
  record.thing().shape = notes_[expr].shape;
  for (std::size_t i = 0; i < call.arguments.size(); ++i) {
    Wide value = evaluate(*call.arguments[i].value);
    record.thing().cells[i].value = std::move(value);
  }
  return record;
}

Wide Player::make_dict(Arguments& arguments) {
  constexpr const char* kPairs = "dict takes pairs of a key and a value";
  const Position& at = arguments.expr.at;
  const auto of_pairs = [&](Source& source) {
    Wide dict = batch::make_dict(m_);
    walk_all(source, arguments.expr, [&](const Wide& item) {
      const Wide pair = require(m_.blame(at), item, kSequences, kPairs);
      m_.fault_if(m_.columns.differ(length_of(m_, pair), 2), kPairs);
      const Wide key = item_at(m_, pair, 0);
      set_entry(m_, dict, key, item_at(m_, pair, 1));
    });
    return dict;
  };
  Wide dict = arguments.items ? of_pairs(*arguments.items) : batch::make_dict(m_);
  if (arguments.has(0)) {
    dict = by_type(m_, arguments.values[0], [&](const Wide& typed) {
      if (typed.types() == Type::dict) return copy_of_dict(m_, typed);
      Source source = source_of(arguments.expr, typed);
      return of_pairs(source);
    });
  }
  for (const language::Argument& argument : arguments.call.arguments) {
    if (argument.parameter != language::kFurther) continue;
    const Wide value = evaluate(*argument.value);
    set_entry(m_.blame(at), dict, Wide::of(setup_.rulebook->script->word(argument.keyword)), value);
  }
  return dict;
}

Wide Player::length(const Wide& value) {
  if (!value.types().meets(Type::word)) return checked_whole(m_, size_of(m_, value));
  return by_type(m_, value, [&](const Wide& typed) {
    if (typed.types() != Type::word) return length(typed);
    return Wide::whole(tabulate(m_, typed, [&](const Wide& word) {
      m_.heap.steps_left = language::kMostSteps;
      return static_cast<double>(language::length_of(m_.heap, word.fixed()));
    }));
  });
}

Wide Player::call_builtin(Arguments& arguments) {
  const Wide& first = arguments.values[0];
  const Wide& second = arguments.values[1];
  const Builtin builtin = arguments.call.builtin;
  const auto whole_or = [&](int parameter, double usual) {
    return arguments.has(parameter) ? whole_of(m_, arguments.values[parameter]) : usual;
  };
  const auto listed = [&] {
    Items items = arguments.items ? collect(*arguments.items) : Items{};
    return checked_list(m_.blame(arguments.expr.at), std::move(items));
  };
  switch (builtin) {
    case Builtin::abs:
      return absolute(m_, first);
    case Builtin::all:
    case Builtin::any:
      return any_or_all(arguments, builtin == Builtin::any);
    case Builtin::bell:
      return bell_die(m_, first, second);
    case Builtin::bool_:
      return Wide::flag(arguments.has(0) ? truth_of(m_, first) : 0);
    case Builtin::ceil:
      return rounded(m_, Function::ceiling, first);
    case Builtin::chance:
      return Wide::flag(thrower_.chance(first));
    case Builtin::d:
      return numbered_die(m_, first);
    case Builtin::dict:
      return make_dict(arguments);
    case Builtin::die:
      return listed_die(m_, arguments.items ? listed() : first);
    case Builtin::divmod:
      return make_tuple(m_, {calculate(m_, BinaryOp::floor_divide, first, second),
                             calculate(m_, BinaryOp::modulo, first, second)});
    case Builtin::explode:
      return exploding_die(m_, first, arguments.has(1) ? second : Wide::none());
    case Builtin::floor:
      return rounded(m_, Function::floor, first);
    case Builtin::int_:
      return arguments.has(0) ? rounded(m_, Function::truncate, first) : Wide::whole(0);
    case Builtin::len:
      return length(first);
    case Builtin::list:
      return listed();
    case Builtin::max:
    case Builtin::min:
      return extreme(arguments, builtin == Builtin::max);
    case Builtin::next:
      return next(arguments);
    case Builtin::pick:
      return thrower_.pick(listed());
    case Builtin::shuffled:
      return thrower_.shuffled(listed());
    case Builtin::pool:
    case Builtin::rolls:
      return thrower_.pool(handful_of(m_, first, second), builtin == Builtin::pool);
    case Builtin::range:
      return make_range(m_, {whole_or(0, 0), whole_or(1, 0), whole_or(2, 1)});
    case Builtin::reroll:
      return rerolled_die(m_, first, second);
    case Builtin::roll:
      return thrower_.roll(first);
    case Builtin::round:
      return by_type(m_, arguments.has(1) ? second : Wide::none(), [&](const Wide& places) {
        return places.is(Type::none) ? rounded(m_, Function::nearest, first)
                                     : rounded_to(m_, first, places);
      });
    case Builtin::sorted: {
      const bool key_acts = arguments.key != nullptr && notes_[*arguments.key->body].effects.acts;
      if (!key_acts && !notes_[*arguments.items->expr].effects.acts)
        return sorted(*arguments.items, arguments);
      // All the items come before any key.
      Source all = source_of(arguments.expr, listed());
      return sorted(all, arguments);
    }
    case Builtin::sqrt:
      return square_root(m_, first);
    case Builtin::sum:
      return sum(arguments);
    case Builtin::at_least:
    case Builtin::at_most:
    case Builtin::count:
      return count(first, builtin, second);
    case Builtin::copy:
      return copy_of(first);
    case Builtin::get:
      return entry_or_default(arguments);
    case Builtin::index:
      return index_of(arguments);
    case Builtin::items:
      return view_of(m_, Type::items, first);
    case Builtin::keys:
      return view_of(m_, Type::keys, first);
    case Builtin::values:
      return view_of(m_, Type::values, first);
    case Builtin::pop:
      return pop(arguments);
    case Builtin::append:
    case Builtin::extend:
    case Builtin::insert:
    case Builtin::remove:
    case Builtin::reverse:
    case Builtin::sort:
      change_list(arguments);
      return Wide::none();
    case Builtin::army:
    case Builtin::choose:
    case Builtin::enumerate:
    case Builtin::include:
    case Builtin::none:
    case Builtin::param:
    case Builtin::print:
    case Builtin::record:
    case Builtin::result:
    case Builtin::reversed:
    case Builtin::rows:
    case Builtin::sheet:
    case Builtin::tally:
    case Builtin::track:
    case Builtin::zip:
      break;
  }
  throw std::logic_error(
      "a built-in function that has a way of its own was called as the rest are");
}

}  // namespace killdice::vector::batch
