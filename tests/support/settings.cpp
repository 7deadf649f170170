#include "support/settings.hpp"

#include <algorithm>
#include <array>
#include <sstream>
#include <stdexcept>

namespace killdice::testing {
namespace {

/// In the order of `rules::Relation`.
constexpr std::array<std::string_view, 6> kRelations = {"==", "!=", "<", "<=", ">", ">="};

rules::Numbers numbers_in(std::string text) {
  std::replace_if(
      text.begin(), text.end(), [](char c) { return c == '[' || c == ']' || c == ','; }, ' ');
  std::istringstream words(text);
  rules::Numbers numbers;
  for (double number = 0; words >> number;) numbers.push_back(number);
  return numbers;
}

rules::Rows rows_in(const std::string& text) {
  std::istringstream items(text);
  rules::Rows rows;
  for (std::string item; std::getline(items, item, ']');) {
    if (!numbers_in(item).empty()) rows.push_back(numbers_in(item));
  }
  return rows;
}

rules::Value value_of(rules::Type type, const std::string& text) {
  switch (type) {
    case rules::Type::flag:
      return text == "true";
    case rules::Type::whole:
      return std::stoi(text);
    case rules::Type::decimal:
      return std::stod(text);
    case rules::Type::word:
      return text;
    case rules::Type::numbers:
      return numbers_in(text);
    case rules::Type::rows:
      return rows_in(text);
  }
  return {};
}

std::size_t found(std::optional<std::size_t> place, const std::string& text) {
  if (!place) throw std::invalid_argument("unknown name in " + text);
  return *place;
}

}  // namespace

rules::Settings settings_with(const rules::Kind& kind, const std::string& changes) {
  rules::Settings settings(kind);
  std::istringstream words(changes);
  for (std::string change; words >> change;) {
    const std::size_t equals = change.find('=');
    const std::size_t place = found(kind.find_parameter(change.substr(0, equals)), change);
    settings.set(place, value_of(kind.parameters[place].domain.type, change.substr(equals + 1)));
  }
  return settings;
}

rules::Test test_of(const rules::Kind& kind, const std::string& text) {
  rules::Test test{text, {}};
  std::istringstream words(text);
  for (std::string word; words >> word;) {
    if (word == "and") continue;
    const std::size_t sign = word.find_first_of("=!<>");
    const std::size_t number = word.find_last_of("=!<>") + 1;
    const auto relation =
        std::find(kRelations.begin(), kRelations.end(), word.substr(sign, number - sign));
    test.comparisons.push_back({found(kind.find_metric(word.substr(0, sign)), word),
                                static_cast<rules::Relation>(relation - kRelations.begin()),
                                std::stoll(word.substr(number))});
  }
  return test;
}

int whole(const rules::Settings& settings, const std::string& name) {
  return std::get<int>(settings.get(name));
}

}  // namespace killdice::testing
