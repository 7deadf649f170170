#include "formats/values.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "formats/names.hpp"
#include "formats/numeral.hpp"
#include "formats/sheets/shelf.hpp"
#include "formats/text.hpp"
#include "model/errors.hpp"

namespace killdice::formats {
namespace {

using model::InputError;
using model::Parameter;
using model::Type;
using model::Value;

/// Excel writes TRUE and FALSE in the language of its menus.
constexpr std::pair<std::string_view, std::string_view> kYesAndNo[] = {
    {"true", "false"},      {"yes", "no"},     {"y", "n"},         {"t", "f"},
    {"on", "off"},          {"1", "0"},        {"1.0", "0.0"},     {"wahr", "falsch"},
    {"ja", "nein"},         {"vrai", "faux"},  {"oui", "non"},     {"waar", "onwaar"},
    {"verdadero", "falso"}, {"vero", "falso"}, {"sant", "falskt"}, {"verdadeiro", "falso"}};

[[noreturn]] void refuse(const Parameter& parameter, std::string_view text, std::string_view why) {
  throw InputError(fmt::format("{} = {} {}", parameter.name, shown(text), why));
}

/// Refuses with the cause, and what the parameter allows as the fix.
[[noreturn]] void refuse_as(const Parameter& parameter, std::string_view text,
                            std::string_view cause) {
  refuse(parameter, text, fmt::format("{}; give {}", cause, describe_allowed(parameter)));
}

[[noreturn]] void refuse_non_number(const Parameter& parameter, std::string_view text) {
  if (looks_like_date(text)) {
    refuse(parameter, text,
           "looks like a date, which a spreadsheet may have made of a number; format the column "
           "as numbers and type it again");
  }
  if (contains(text, "..") || text.starts_with('[') || split(text, ',').size() > 2) {
    throw InputError(fmt::format("{} = {} is not one number", parameter.name, shown(text)),
                     {model::Advice::Action::vary});
  }
  refuse_as(parameter, text, "is not a number");
}

double read_number(const Parameter& parameter, std::string_view text, char usual_mark) {
  const std::optional<Numeral> numeral = read_numeral(text);
  if (!numeral) refuse_non_number(parameter, text);
  if (numeral->doubtful_mark != 0) check_mark(parameter, text, usual_mark);
  const double number = numeral->value();
  const bool is_percentage = parameter.domain.unit == "%";
  if (numeral->percent && !is_percentage) {
    refuse(parameter, text, "is not a percentage; take the % off");
  }
  if (is_percentage && !numeral->percent && number > 0 && number < 1) {
    const double percent = std::round(numeral->times_ten_to(kPercentDigits).value());
    refuse(parameter, text,
           fmt::format("looks like a fraction, but chances are whole percentages, so write {}",
                       percent));
  }
  return number;
}

Value read_whole(const Parameter& parameter, std::string_view text, char usual_mark) {
  const double number = read_number(parameter, text, usual_mark);
  if (number != std::floor(number)) refuse_as(parameter, text, "is not a whole number");
  if (std::abs(number) > std::numeric_limits<int>::max()) {
    refuse_as(parameter, text, "is not allowed");
  }
  return static_cast<int>(number);
}

bool is_bracketed(std::string_view text) { return text.starts_with('[') && text.ends_with(']'); }

/// The items of a list. Its outer brackets may be left out, and it may end with a comma.
std::vector<std::string_view> items_of(std::string_view text) {
  std::vector<std::string_view> items = split(text, ',');
  if (items.size() == 1 && is_bracketed(text)) items = split(text.substr(1, text.size() - 2), ',');
  if (items.back().empty()) items.pop_back();
  return items;
}

model::Numbers read_numbers(const Parameter& parameter, std::string_view text) {
  model::Numbers numbers;
  for (const std::string_view item : items_of(text)) {
    if (!read_numeral(item)) {
      refuse_as(parameter, text, "is not a list of numbers with commas between them");
    }
    numbers.push_back(read_number(parameter, item, '.'));
  }
  return numbers;
}

model::Rows read_rows(const Parameter& parameter, std::string_view text) {
  model::Rows rows;
  for (const std::string_view item : items_of(text)) {
    if (!is_bracketed(item)) {
      refuse_as(parameter, text, "needs brackets round each item and round the whole list");
    }
    rows.push_back(read_numbers(parameter, item));
  }
  return rows;
}

/// An accent may be a character of its own, after its letter. Two words then look alike and differ.
void check_accents(const Parameter& parameter, std::string_view text) {
  // It is the first byte of U+0300 to U+033F, the usual combining marks.
  const auto has_one = [](std::string_view word) { return contains(word, "\xCC"); };
  const std::vector<std::string>& words = parameter.domain.words;
  if (has_one(text) == std::any_of(words.begin(), words.end(), has_one)) return;
  refuse_as(
      parameter, text,
      fmt::format("is not allowed ({} an accent that is saved apart from its letter, as a Mac "
                  "may save it: type that letter again)",
                  has_one(text) ? "it has" : "a choice has"));
}

Value read_value(const Parameter& parameter, std::string_view text, char usual_mark) {
  const model::Domain& domain = parameter.domain;
  switch (domain.type) {
    case Type::flag:
      if (const std::optional<bool> flag = read_flag(text)) return *flag;
      break;
    case Type::word:
      if (const auto place = match_word(text, domain.words)) return domain.words[*place];
      check_accents(parameter, text);
      break;
    case Type::whole:
      if (const auto place = match_word(text, domain.words)) return domain.words[*place];
      return read_whole(parameter, text, usual_mark);
    case Type::decimal:
      return read_number(parameter, text, usual_mark);
    case Type::numbers:
      return read_numbers(parameter, text);
    case Type::rows:
      return read_rows(parameter, text);
  }
  refuse_as(parameter, text, "is not allowed");
}

}  // namespace

void check_mark(const Parameter& parameter, std::string_view text, char usual_mark) {
  const Numeral numeral = read_numeral(text).value_or(Numeral{});
  if (numeral.doubtful_mark == 0 || !parameter.domain.ranges[0].whole) {
    if (numeral.doubtful_mark != ',' || usual_mark == ',') return;
  }
  const double thousands = numeral.times_ten_to(kGroupDigits).value();
  if (numeral.doubtful_mark == usual_mark && thousands > parameter.domain.ranges[0].high) return;
  refuse(parameter, text,
         fmt::format("could be {0} or {1}; write {0} or {1}", numeral.value(), thousands));
}

std::optional<bool> read_flag(std::string_view text) {
  const std::string word = lower_case(unquote(text));
  for (const auto& [yes, no] : kYesAndNo) {
    if (word == yes || word == no) return word == yes;
  }
  return std::nullopt;
}

Value parse_value(const Parameter& parameter, std::string_view text, char usual_mark) {
  // A rules file's word may hold anything, even quotes.
  const std::vector<std::string>& words = parameter.domain.words;
  if (std::find(words.begin(), words.end(), text) != words.end()) return std::string(text);
  if (!parameter.domain.read || text.starts_with('"') || text.starts_with('\''))
    text = unquote(text);
  if (parameter.domain.read) {
    text = trim(text);
    if (parameter.domain.is_bracketed && is_bracketed(text)) text = text.substr(1, text.size() - 2);
    return model::at_place(parameter.name, [&] { return parameter.domain.read(text); });
  }
  if (text.empty()) {
    throw InputError(fmt::format("{} has no value; give {}{}", parameter.name,
                                 describe_allowed(parameter),
                                 parameter.domain.may_be_empty ? ", or [] for none" : ""));
  }
  Value value = read_value(parameter, text, usual_mark);
  check_allowed(parameter, value);
  return value;
}

model::Change parse_change(const model::Kind& kind, std::string_view text) {
  text = unquote(text);
  const std::size_t equals = text.find('=');
  if (equals == std::string_view::npos) {
    throw InputError(
        fmt::format("{} has no '='; write NAME=VALUE, with no spaces round it", shown(text)));
  }
  const std::size_t place = parse_parameter(kind, text.substr(0, equals));
  const Parameter& parameter = kind.parameter(place);
  if (parameter.domain.names_a_sheet && is_sheet_name(unquote(text.substr(equals + 1))))
    return {place, parameter.default_value};
  return {place, parse_value(parameter, text.substr(equals + 1))};
}

}  // namespace killdice::formats
