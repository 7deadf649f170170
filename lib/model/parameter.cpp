#include "model/parameter.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "model/errors.hpp"
#include "model/wording.hpp"

namespace killdice::model {
namespace {

std::string describe_range(const Range& range) {
  return fmt::format("{} to {}", range.low, range.high);
}

/// "a whole number from 1 to 6", "any number".
std::string describe_number(const Range& range) {
  const char* noun = range.whole ? "whole number" : "number";
  if (range.is_bounded()) return fmt::format("a {} from {}", noun, describe_range(range));
  if (range.low > -kNoBound) return fmt::format("a {} from {} up", noun, range.low);
  if (range.high < kNoBound) return fmt::format("a {} up to {}", noun, range.high);
  return fmt::format("any {}", noun);
}

std::string describe_any_shape(const Domain& domain) {
  const Range& range = domain.ranges[0];
  const bool is_open = range.low <= -kNoBound && range.high >= kNoBound;
  return fmt::format("a list of {}numbers{}", domain.type == Type::rows ? "lists of " : "",
                     is_open ? "" : ", each " + describe_number(range));
}

std::string describe_length(const Domain& domain) {
  if (domain.fewest == domain.most) return fmt::format("none, or {}", domain.most);
  if (domain.may_be_empty) return fmt::format("up to {}", domain.most);
  return fmt::format("{} to {}", domain.fewest, domain.most);
}

std::string describe_row(const Domain& domain) {
  std::string names;
  for (const Range& column : domain.ranges) names += (names.empty() ? "" : ", ") + column.name;
  return "[" + names + "]";
}

bool holds(const Range& range, double number) {
  return number >= range.low && number <= range.high &&
         (!range.whole || number == std::floor(number));
}

void check_length(const Parameter& parameter, std::size_t items) {
  const Domain& domain = parameter.domain;
  const auto length = static_cast<std::ptrdiff_t>(items);
  if (length == 0 ? domain.may_be_empty : length >= domain.fewest && length <= domain.most) return;
  throw InputError(fmt::format("{} has {}; give {}", parameter.name, count_of(length, "item"),
                               describe_allowed(parameter)));
}

void check_item(const Parameter& parameter, const Range& range, double number, const Value& item) {
  if (holds(range, number)) return;
  throw InputError(fmt::format("{} holds {}, but {} must be a {}number from {}", parameter.name,
                               to_text(item), "each " + range.name, range.whole ? "whole " : "",
                               describe_range(range)));
}

void check_numbers(const Parameter& parameter, const Numbers& numbers) {
  const Domain& domain = parameter.domain;
  check_length(parameter, numbers.size());
  for (const double number : numbers) check_item(parameter, domain.ranges[0], number, number);
  if (domain.last && numbers.back() != *domain.last) {
    throw InputError(fmt::format("{} = {} ends with {}; make its last number {}", parameter.name,
                                 to_text(numbers), numbers.back(), *domain.last));
  }
}

void check_rows(const Parameter& parameter, const Rows& items) {
  const Domain& domain = parameter.domain;
  check_length(parameter, items.size());
  for (const Numbers& row : items) {
    if (domain.any_shape) {
      check_numbers(parameter, row);
      continue;
    }
    if (row.size() != domain.ranges.size()) {
      throw InputError(fmt::format("{} holds {}; write each item as {}", parameter.name,
                                   to_text(row), describe_row(domain)));
    }
    for (std::size_t i = 0; i < row.size(); ++i) {
      check_item(parameter, domain.ranges[i], row[i], row);
    }
  }
}

bool allows_single(const Domain& domain, const Value& value) {
  if (!domain.choices.empty()) {
    return std::find(domain.choices.begin(), domain.choices.end(), value) != domain.choices.end();
  }
  if (const auto* number = std::get_if<int>(&value)) return holds(domain.ranges[0], *number);
  if (const auto* number = std::get_if<double>(&value)) return holds(domain.ranges[0], *number);
  if (const auto* word = std::get_if<std::string>(&value)) {
    return std::find(domain.words.begin(), domain.words.end(), *word) != domain.words.end();
  }
  return true;
}

}  // namespace

Domain flag() { return {.type = Type::flag}; }

Domain whole(int low, int high, std::string unit) {
  const Range range{static_cast<double>(low), static_cast<double>(high)};
  return {.type = Type::whole, .unit = std::move(unit), .ranges = {range}};
}

Domain percent() { return whole(0, 100, "%"); }

Domain inches(double low, double high) {
  const Range range{low, high, false};
  return {.type = Type::decimal, .unit = "inches", .ranges = {range}};
}

Domain one_of(std::vector<std::string> words) {
  return {.type = Type::word, .words = std::move(words)};
}

Domain rows(std::vector<Range> columns, int fewest, int most, std::string unit) {
  return {.type = Type::rows,
          .unit = std::move(unit),
          .ranges = std::move(columns),
          .fewest = fewest,
          .most = most,
          .may_be_empty = true};
}

std::string to_text(Source source) {
  if (source == Source::written) return "written";
  return source == Source::printed ? "printed" : "assumed";
}

std::string describe_allowed(const Parameter& parameter) {
  const Domain& domain = parameter.domain;
  if (domain.read) return domain.allowed;
  if (!domain.choices.empty()) {
    std::vector<std::string> texts;
    texts.reserve(domain.choices.size());
    for (const Value& choice : domain.choices) texts.push_back(to_text(choice));
    return list_of(texts, "or");
  }
  if (domain.any_shape) return describe_any_shape(domain);
  if (domain.ranges.size() == 1 && !domain.ranges[0].is_bounded()) {
    return describe_number(domain.ranges[0]);
  }
  switch (domain.type) {
    case Type::flag:
      return "true or false";
    case Type::whole:
      return describe_range(domain.ranges[0]) +
             (domain.words.empty() ? "" : ", or " + list_of(domain.words, "or"));
    case Type::decimal:
      return describe_range(domain.ranges[0]) + ", decimals too";
    case Type::word:
      return list_of(domain.words, "or");
    case Type::numbers:
      return fmt::format("{} numbers from {}{}", describe_length(domain),
                         describe_range(domain.ranges[0]),
                         domain.last ? fmt::format(", the last {}", *domain.last) : "");
    case Type::rows:
      return fmt::format("{} of {}", describe_length(domain), describe_row(domain));
  }
  return {};
}

std::string as_alternative(const Parameter& parameter, const Value& value) {
  return parameter.domain.is_bracketed ? "[" + to_text(value) + "]" : to_text(value);
}

void check_allowed(const Parameter& parameter, const Value& value) {
  if (parameter.domain.read) return;
  const bool right_type = value.index() == static_cast<std::size_t>(parameter.domain.type);
  const bool is_word = std::holds_alternative<std::string>(value);
  if (!(right_type || is_word) || !allows_single(parameter.domain, value)) {
    throw InputError(fmt::format("{} = {} is not allowed; give {}", parameter.name, to_text(value),
                                 describe_allowed(parameter)));
  }
  if (const auto* numbers = std::get_if<Numbers>(&value)) check_numbers(parameter, *numbers);
  if (const auto* items = std::get_if<Rows>(&value)) check_rows(parameter, *items);
}

}  // namespace killdice::model
