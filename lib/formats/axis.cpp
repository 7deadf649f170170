#include "formats/axis.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>

#include "formats/limits.hpp"
#include "formats/names.hpp"
#include "formats/numeral.hpp"
#include "formats/text.hpp"
#include "formats/values.hpp"
#include "model/errors.hpp"

namespace killdice::formats {
namespace {

using model::InputError;
using model::Parameter;
using model::Type;
using model::Value;

/// A range, in whole units of its last decimal place so that no step is lost to rounding.
struct Steps {
  Wide first = 0;
  Wide stride = 0;
  Wide count = 0;
  int unit = 0;
  /// The numbers as they were typed.
  std::string_view from;
  std::string_view to;
  std::string_view step;
};

[[noreturn]] void refuse_range(std::string_view text, std::string_view why) {
  throw InputError(fmt::format("the range {} {}", shown(text), why));
}

bool is_word(const Parameter& parameter, std::string_view text) {
  return match_word(text, parameter.domain.words).has_value();
}

bool is_range(const Parameter& parameter, std::string_view text) {
  return contains(text, "..") && !text.starts_with('[') && !is_word(parameter, text);
}

Steps read_range(std::string_view text) {
  const std::size_t dots = text.find("..");
  const std::string_view rest = text.substr(dots + 2);
  const std::size_t colon = rest.find(':');
  const auto from = read_numeral(text.substr(0, dots));
  const std::string_view typed_step = colon == kNone ? "1" : rest.substr(colon + 1);
  const auto to = read_numeral(rest.substr(0, colon));
  const auto step = read_numeral(typed_step);
  if (!from || !to || !step || rest.starts_with('.')) {
    refuse_range(text, "cannot be read; write FROM..TO or FROM..TO:STEP, as in 0..100:10");
  }
  const int unit = std::min({from->exponent, to->exponent, step->exponent});
  const auto first = from->in_units(unit);
  const auto last = to->in_units(unit);
  const auto stride = step->in_units(unit);
  if (!first || !last || !stride) refuse_range(text, "needs too many digits; use rounder numbers");
  if (*stride <= 0) refuse_range(text, "never gets to its end; give a step above 0");
  if (*last < *first) {
    refuse_range(text, "runs backwards; put the lower end first, and write decimals with a point");
  }
  if (colon == kNone && (*last - *first) % *stride != 0) {
    refuse_range(text, "does not end on a step of 1; give a step, as in 0.5..2:0.25");
  }
  return {*first,
          *stride,
          (*last - *first) / *stride + 1,
          unit,
          text.substr(0, dots),
          rest.substr(0, colon),
          typed_step};
}

/// The parameter's value at one step of a range.
Value value_at(const Parameter& parameter, const Steps& steps, Wide step) {
  if (step == 0) return parse_value(parameter, steps.from);
  const double number = nearest_double(steps.first + step * steps.stride, steps.unit);
  if (parameter.domain.type != Type::decimal || parameter.domain.read) {
    return parse_value(parameter, fmt::format("{}", number));
  }
  check_allowed(parameter, number);
  return number;
}

void add_range(const model::Kind& kind, model::Axis& axis, std::string_view text) {
  const Steps steps = read_range(text);
  for (const std::size_t place : axis.parameters) {
    const Parameter& parameter = kind.parameter(place);
    if (parameter.domain.type != Type::whole && parameter.domain.type != Type::decimal) {
      refuse_range(text, fmt::format("does not suit {}, which is no number; list its values with "
                                     "commas between them",
                                     parameter.name));
    }
    if (contains(text, "%") && parameter.domain.unit != "%") {
      refuse_range(text, fmt::format("has a %, but {} is no percentage", parameter.name));
    }
    for (const std::string_view number : {steps.to, steps.step}) check_mark(parameter, number);
    value_at(parameter, steps, steps.count - 1);  // a bad end is refused before the rest is made
  }
  for (Wide step = 0; step < steps.count; ++step) {
    for (const std::size_t place : axis.parameters) {
      axis.values.push_back(value_at(kind.parameter(place), steps, step));
    }
  }
}

/// Refuses the ways of writing several values that other programs use.
void check_one_value(const Parameter& parameter, std::string_view text) {
  const Type type = parameter.domain.type;
  const bool is_list = type == Type::numbers || type == Type::rows;
  if (text.empty()) {
    throw InputError(
        fmt::format("a value of {} is missing; write values as 1..6, 0..100:10 or "
                    "0,2,4, with nothing empty",
                    parameter.name));
  }
  if (is_list && !text.starts_with('[')) {
    throw InputError(
        fmt::format("each value of {} is a list, and {} is not; give each its own brackets, as in "
                    "[1,2],[3,4], or [[1,2],[3,4]] under [vary]",
                    parameter.name, shown(text)));
  }
  const bool is_number = type == Type::whole || type == Type::decimal;
  if (is_number && !parameter.domain.read && !read_numeral(text) &&
      text.find_first_of(";:-[ ", 1) != kNone) {
    throw InputError(
        fmt::format("{} is not a value of {}; write values as 1..6, 0..100:10 or "
                    "0,2,4, and decimals with a point",
                    shown(text), parameter.name));
  }
}

/// Refuses 1,000 where it could be one value. Two values are not written so, with zeros in front.
void check_no_thousands(const Parameter& parameter,
                        const std::vector<std::string_view>& alternatives) {
  if (parameter.domain.type != Type::whole && parameter.domain.type != Type::decimal) return;
  for (std::size_t i = 1; i < alternatives.size(); ++i) {
    const std::string_view next = alternatives[i].substr(0, alternatives[i].find_first_of(".:"));
    if (next.size() != kGroupDigits || !next.starts_with('0')) continue;
    const std::string_view last =
        alternatives[i - 1].substr(alternatives[i - 1].find_last_of(".:") + 1);
    const std::optional<Numeral> both = read_numeral(fmt::format("{},{}", last, next));
    if (!both || both->doubtful_mark == 0) continue;
    const double thousands = both->times_ten_to(kGroupDigits).value();
    if (thousands > parameter.domain.ranges[0].high) continue;
    throw InputError(
        fmt::format("{0},{1} could be one value of {2} or two; write {0}{1}, or {0},{3}", last,
                    next, parameter.name, std::stoi(std::string(next))));
  }
}

/// The pieces between commas, but for the commas that belong to a choice.
std::vector<std::string_view> split_words(const Parameter& parameter, std::string_view values,
                                          std::size_t most_commas) {
  const auto is_one = [&](std::string_view text) { return is_word(parameter, text); };
  const std::vector<std::string_view> pieces = split(values, ',');
  std::vector<std::string_view> words;
  for (auto piece = pieces.begin(); piece != pieces.end(); ++piece) {
    words.push_back(*piece);
    for (auto last = piece + std::min<std::ptrdiff_t>(static_cast<std::ptrdiff_t>(most_commas),
                                                      pieces.end() - piece - 1);
         last != piece; --last) {
      const std::string_view run(piece->data(), last->data() + last->size() - piece->data());
      if (!is_one(run) || std::all_of(piece, last + 1, is_one)) continue;
      words.back() = run;
      piece = last;
      break;
    }
  }
  return words;
}

/// An army has commas of its own.
std::vector<std::string_view> bracketed_values(const Parameter& parameter,
                                               std::string_view values) {
  std::vector<std::string_view> all = split(unquote(values), ',');
  for (const std::string_view one : all) {
    if (all.size() == 1 || one.starts_with('[')) continue;
    throw InputError(
        fmt::format("a value of {} may have commas, so put each in square brackets, as in [first, "
                    "second],[third]",
                    parameter.name));
  }
  return all;
}

std::vector<std::size_t> read_names(const model::Kind& kind, std::string_view names) {
  // A unit may have a + in its own name.
  if (const auto whole = contains(names, "+") ? match_parameter(kind, names) : std::nullopt)
    return {*whole};
  std::vector<std::size_t> places;
  for (const std::string_view name : split(names, '+')) {
    const std::size_t place = parse_parameter(kind, name);
    if (std::find(places.begin(), places.end(), place) != places.end()) {
      throw InputError(fmt::format("{} is named twice; name it once", kind.parameter(place).name));
    }
    places.push_back(place);
  }
  return places;
}

/// Whether it stands for every value, and is not itself one.
bool means_every_value(const Parameter& parameter, std::string_view text) {
  return lower_case(text) == "all" && !is_word(parameter, text);
}

void add_every_value(const model::Kind& kind, model::Axis& axis) {
  const Parameter& first = kind.parameter(axis.parameters.front());
  std::vector<Value> values = first.domain.choices;
  if (first.domain.type == Type::flag) values = {false, true};
  if (first.domain.type == Type::word)
    values.assign(first.domain.words.begin(), first.domain.words.end());
  if (values.empty()) {
    throw InputError(
        fmt::format("'all' is for a parameter with choices, and {} allows {}; list its "
                    "values, as in 1..6 or 0,2,4",
                    first.name, describe_allowed(first)));
  }
  for (const Value& value : values) {
    for (const std::size_t place : axis.parameters) {
      axis.values.push_back(parse_value(kind.parameter(place), model::to_text(value)));
    }
  }
}

[[noreturn]] void refuse_too_many_cells() {
  throw InputError(
      fmt::format("these values make more than {} cells, which is the most; vary fewer "
                  "parameters or take longer steps",
                  kMostCells));
}

void check_size(const Parameter& first, const std::vector<std::string_view>& alternatives,
                std::size_t names, std::size_t most) {
  Wide count = 0;
  for (const std::string_view text : alternatives) {
    count += is_range(first, text) ? read_range(text).count : 1;
    if (count > most) refuse_too_many_cells();
  }
  if (count * names <= kMostValues) return;
  throw InputError(fmt::format(
      "these names and steps make more than {} values, which is the most; take longer steps",
      kMostValues));
}

}  // namespace

std::vector<std::string_view> split_values(std::string_view values) {
  std::vector<std::string_view> alternatives = split(values, ',');
  // Quotes may be round each value, or round them all.
  if (unquote(alternatives[0]) == alternatives[0] || alternatives.size() == 1) {
    alternatives = split(unquote(values), ',');
  }
  for (std::string_view& text : alternatives) text = unquote(text);
  return alternatives;
}

std::vector<std::string_view> split_values(const model::Kind& kind, std::string_view names,
                                           std::string_view values) {
  const Parameter& first = kind.parameter(read_names(kind, names).front());
  if (first.domain.is_bracketed) return bracketed_values(first, values);
  std::size_t most_commas = 0;
  for (const std::string& word : first.domain.words) {
    most_commas = std::max<std::size_t>(most_commas, std::count(word.begin(), word.end(), ','));
  }
  if (most_commas == 0) return split_values(values);
  std::vector<std::string_view> words = split_words(first, values, most_commas);
  // Quotes may be round each value, or round them all.
  return is_word(first, words.front()) ? words : split_words(first, unquote(values), most_commas);
}

model::Axis make_axis(const model::Kind& kind, std::string_view names,
                      const std::vector<std::string_view>& alternatives, std::size_t most_steps) {
  model::Axis axis{read_names(kind, names), {}};
  const Parameter& first = kind.parameter(axis.parameters.front());
  check_no_thousands(first, alternatives);
  check_size(first, alternatives, axis.parameters.size(), most_steps);
  for (const std::string_view text : alternatives) {
    if (means_every_value(first, text)) {
      add_every_value(kind, axis);
      if (axis.steps() > most_steps) refuse_too_many_cells();
      continue;
    }
    if (is_range(first, text)) {
      add_range(kind, axis, text);
      continue;
    }
    for (const std::size_t place : axis.parameters) {
      check_one_value(kind.parameter(place), text);
      axis.values.push_back(parse_value(kind.parameter(place), text));
    }
  }
  return axis;
}

model::Axis parse_axis(const model::Kind& kind, std::string_view text) {
  text = unquote(text);
  const std::size_t equals = text.find('=');
  if (equals == kNone) {
    throw InputError(
        fmt::format("{} has no '='; write NAME=VALUES, with VALUES such as 1..6, "
                    "0..100:10 or 0,2,4",
                    shown(text)));
  }
  const std::string_view names = text.substr(0, equals);
  return make_axis(kind, names, split_values(kind, names, text.substr(equals + 1)), kMostCells);
}

}  // namespace killdice::formats
