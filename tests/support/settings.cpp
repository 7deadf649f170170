#include "support/settings.hpp"

#include <algorithm>
#include <sstream>
#include <stdexcept>

#include "language/expression/read.hpp"

namespace killdice::testing {
namespace {

model::Numbers numbers_in(std::string text) {
  std::replace_if(
      text.begin(), text.end(), [](char c) { return c == '[' || c == ']' || c == ','; }, ' ');
  std::istringstream words(text);
  model::Numbers numbers;
  for (double number = 0; words >> number;) numbers.push_back(number);
  return numbers;
}

model::Rows rows_in(const std::string& text) {
  std::istringstream items(text);
  model::Rows rows;
  for (std::string item; std::getline(items, item, ']');) {
    if (!numbers_in(item).empty()) rows.push_back(numbers_in(item));
  }
  return rows;
}

model::Value value_of(model::Type type, const std::string& text) {
  switch (type) {
    case model::Type::flag:
      return text == "true";
    case model::Type::whole:
      return std::stoi(text);
    case model::Type::decimal:
      return std::stod(text);
    case model::Type::word:
      return text;
    case model::Type::numbers:
      return numbers_in(text);
    case model::Type::rows:
      return rows_in(text);
  }
  return {};
}

std::size_t found(std::optional<std::size_t> place, const std::string& text) {
  if (!place) throw std::invalid_argument("unknown name in " + text);
  return *place;
}

}  // namespace

model::Settings settings_with(const model::Kind& kind, const std::string& changes) {
  model::Settings settings(kind);
  std::istringstream words(changes);
  for (std::string change; words >> change;) {
    const std::size_t equals = change.find('=');
    const std::size_t place = found(kind.find_parameter(change.substr(0, equals)), change);
    settings.set(place, value_of(kind.parameters[place].domain.type, change.substr(equals + 1)));
  }
  return settings;
}

model::Expression expression_of(const model::Kind& kind, const std::string& text) {
  using language::Meaning;
  const auto find = [&](const std::string& name) -> std::optional<Meaning> {
    if (const auto metric = kind.find_metric(name)) return Meaning{Meaning::Sort::metric, *metric};
    if (const auto index = kind.find_parameter(name))
      return Meaning{Meaning::Sort::parameter, *index};
    return std::nullopt;
  };
  model::Expression expression =
      language::read_expression(kind, text, language::tokenize(text, 0),
                                {find, [](const std::string& name) { return "unknown " + name; }});
  expression.identity = text;
  return expression;
}

model::Expression given_of(const model::Kind& kind, const std::string& text) {
  model::Expression test = expression_of(kind, text);
  test.is_given = true;
  return test;
}

int whole(const model::Settings& settings, const std::string& name) {
  return std::get<int>(settings.get(name));
}

}  // namespace killdice::testing
