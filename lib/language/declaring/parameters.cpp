#include "language/declaring/declaring.hpp"

#include <algorithm>
#include <cmath>

#include "language/errors.hpp"
#include "language/interpreter/script.hpp"
#include "language/values/lists.hpp"
#include "language/values/showing.hpp"

namespace killdice::language {
namespace {

/// The parameters of Builtin::param.
enum ParamArgument { kDefault, kLow, kHigh, kChoices, kReadings, kHelp };

constexpr std::size_t kMostAlternatives = 1000;
constexpr std::size_t kLongestHelp = 500;

class ParameterReader {
 public:
  ParameterReader(Heap& heap, const Declare& declare, const ParamArguments& arguments)
      : heap_(heap), call_(*declare.call->as<Call>()), given_(arguments.values) {
    parameter_.name = declare.target->as<Name>()->text;
    parameter_.label = label_of(parameter_.name);
    parameter_.file = declare.target->at.file;
  }

  model::Parameter read() {
    model::Domain& domain = parameter_.domain;
    domain.type = type_of_default();
    parameter_.default_value = convert(argument(kDefault));
    read_bounds();
    read_choices();
    check(kDefault, parameter_.default_value);
    parameter_.readings = alternatives(kReadings);
    for (const model::Value& reading : parameter_.readings) check(kReadings, reading);
    parameter_.source =
        parameter_.readings.empty() ? model::Source::written : model::Source::assumed;
    if (has(kHelp)) {
      if (!argument(kHelp).is(Type::word)) heap_.fault("help is a few words in quotes");
      parameter_.help = printable(given_[kHelp].word(), kLongestHelp);
    }
    return std::move(parameter_);
  }

 private:
  bool has(ParamArgument which) const {
    return !given_[which].is_unset() && !given_[which].is(Type::none);
  }

  /// It takes the blame for what follows.
  Value argument(ParamArgument which) {
    heap_.at = &call_.argument(which)->at;
    return given_[which];
  }

  model::Type type_of_default() {
    const Value value = argument(kDefault);
    if (value.is(Type::flag)) return model::Type::flag;
    if (value.is(Type::whole)) return model::Type::whole;
    if (value.is_decimal()) return model::Type::decimal;
    if (value.is(Type::word)) return model::Type::word;
    if (value.is(Type::die))
      heap_.fault("a parameter cannot be a die; write sides = param(6), and throw d(sides)");
    if (!value.is(Type::list)) {
      heap_.fault(
          "a parameter is a number, True or False, a word, or a list of numbers, and this is {}",
          describe(value));
    }
    return value.list().size > 0 && value.list().data[0].is(Type::list) ? model::Type::rows
                                                                        : model::Type::numbers;
  }

  model::Numbers numbers_of(Value list) {
    if (!list.is(Type::list))
      heap_.fault("a list in square brackets is needed here, and this is {}", describe(list));
    heap_.spend(list.list().size);
    model::Numbers numbers;
    for (const Value item : list.list().items()) {
      if (!item.is_number()) {
        heap_.fault("a parameter's list holds numbers, or lists of numbers, and this one has {}",
                    describe(item));
      }
      numbers.push_back(item.number());
    }
    return numbers;
  }

  model::Value convert(Value value) {
    const model::Type type = parameter_.domain.type;
    if (type == model::Type::flag && value.is(Type::flag)) return value.whole() != 0;
    if (type == model::Type::whole && value.is(Type::whole)) return value.whole();
    if (type == model::Type::decimal && value.is_number()) return value.number();
    if (type == model::Type::numbers) return numbers_of(value);
    if (type == model::Type::word && value.is(Type::word)) {
      const std::string& word = value.word();
      if (word.empty() || printable(word, kMostNameBytes) != word)
        heap_.fault("a choice is a word or a few, on one line");
      return word;
    }
    if (type == model::Type::rows && value.is(Type::list)) {
      model::Rows rows;
      heap_.spend(value.list().size);
      for (const Value row : value.list().items()) rows.push_back(numbers_of(row));
      return rows;
    }
    heap_.fault("{} is not of the same sort as the default, {}{}", describe(value),
                brief(given_[kDefault]),
                value.is_decimal() && type == model::Type::whole
                    ? "; to allow decimals, write the default with .0"
                    : "");
  }

  double bound(ParamArgument which, double none) {
    if (!has(which)) return none;
    const Value value = argument(which);
    const model::Type type = parameter_.domain.type;
    if (type == model::Type::flag || type == model::Type::word) {
      heap_.fault(
          "only numbers have a lowest and a highest value; name what else you give, as in "
          "choices=[...] or help=\"...\"");
    }
    if (!value.is_number()) {
      heap_.fault(
          "after the default come the lowest and the highest number, and this is {}; name "
          "anything else, as in help=\"...\"",
          describe(value));
    }
    if (type == model::Type::whole && value.number() != std::floor(value.number())) convert(value);
    return std::clamp(value.number(), -model::kNoBound, model::kNoBound);
  }

  void read_bounds() {
    model::Domain& domain = parameter_.domain;
    const model::Range range{bound(kLow, -model::kNoBound), bound(kHigh, model::kNoBound),
                             domain.type == model::Type::whole, "number"};
    if (range.low > range.high) {
      heap_.fault(
          "the highest value, {}, is below the lowest, {}; the order is param(default, low, high)",
          range.high, range.low);
    }
    if (domain.type == model::Type::flag || domain.type == model::Type::word) return;
    domain.ranges = {range};
    if (domain.type == model::Type::whole || domain.type == model::Type::decimal) return;
    domain.any_shape = domain.may_be_empty = true;
    domain.most = kMostItems;
  }

  void read_choices() {
    model::Domain& domain = parameter_.domain;
    std::vector<model::Value> choices = alternatives(kChoices);
    if (domain.type == model::Type::word) {
      if (choices.empty()) {
        heap_.fault(
            "a parameter that is a word needs its choices, as in param({0}, choices=[{0}, "
            "'other'])",
            brief(argument(kDefault)));
      }
      for (const model::Value& choice : choices)
        domain.words.push_back(std::get<std::string>(choice));
      return;
    }
    for (const model::Value& choice : choices) check(kChoices, choice);
    if (!choices.empty() && !domain.ranges.empty() && !domain.any_shape) {
      const auto [least, greatest] = std::minmax_element(choices.begin(), choices.end());
      const auto number = [](const model::Value& value) {
        return std::holds_alternative<int>(value) ? std::get<int>(value) : std::get<double>(value);
      };
      domain.ranges[0].low = number(*least);
      domain.ranges[0].high = number(*greatest);
    }
    domain.choices = std::move(choices);
  }

  std::vector<model::Value> alternatives(ParamArgument which) {
    std::vector<model::Value> values;
    if (!has(which)) return values;
    const Value list = argument(which);
    for (const Value item : collect(heap_, walk_of(heap_, list)).items()) {
      model::Value value = convert(item);
      heap_.spend(std::ssize(values));
      if (std::find(values.begin(), values.end(), value) == values.end())
        values.push_back(std::move(value));
      if (values.size() > kMostAlternatives)
        heap_.fault("this has more than {} values; give fewer", kMostAlternatives);
    }
    return values;
  }

  void check(ParamArgument which, const model::Value& value) {
    argument(which);
    try {
      model::check_allowed(parameter_, value);
    } catch (const InputError& error) {
      const bool out_of_order = which == kDefault && has(kHigh) && !has(kChoices);
      heap_.fault("{}{}", printable(error.what(), kLongestHelp),
                  out_of_order ? " (the order is param(default, low, high))" : "");
    }
  }

  Heap& heap_;
  const Call& call_;
  std::span<const Value> given_;
  model::Parameter parameter_{};
};

Value list_in_file(Heap& heap, const model::Numbers& numbers) {
  List& list = new_list(heap, 0);
  for (const double number : numbers) {
    push(heap, list,
         number == std::floor(number) ? Value::of_whole(static_cast<int>(number))
                                      : Value::of_decimal(number));
  }
  return Value::of(Type::list, &list);
}

}  // namespace

model::Parameter read_parameter(Heap& heap, const Declare& declare,
                                const ParamArguments& arguments) {
  return ParameterReader(heap, declare, arguments).read();
}

bool allow_the_same(const model::Parameter& a, const model::Parameter& b) {
  const auto same_range = [](const model::Range& x, const model::Range& y) {
    return x.low == y.low && x.high == y.high;
  };
  const model::Domain& x = a.domain;
  const model::Domain& y = b.domain;
  return a.default_value == b.default_value && a.readings == b.readings && x.words == y.words &&
         x.choices == y.choices &&
         std::equal(x.ranges.begin(), x.ranges.end(), y.ranges.begin(), y.ranges.end(), same_range);
}

Value value_in_file(Machine& machine, const model::Value& value) {
  if (const auto* flag = std::get_if<bool>(&value)) return Value::of_flag(*flag);
  if (const auto* whole = std::get_if<int>(&value)) return Value::of_whole(*whole);
  if (const auto* decimal = std::get_if<double>(&value)) return Value::of_decimal(*decimal);
  if (const auto* word = std::get_if<std::string>(&value)) return machine.script.word(*word);
  if (const auto* numbers = std::get_if<model::Numbers>(&value))
    return list_in_file(machine, *numbers);
  List& rows = new_list(machine, 0);
  for (const model::Numbers& row : std::get<model::Rows>(value))
    push(machine, rows, list_in_file(machine, row));
  return Value::of(Type::list, &rows);
}

std::string label_of(std::string name) {
  std::replace(name.begin(), name.end(), '_', ' ');
  if (name[0] >= 'a' && name[0] <= 'z') name[0] = static_cast<char>(name[0] - 'a' + 'A');
  return name;
}

}  // namespace killdice::language
