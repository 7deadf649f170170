#include "support/settings.hpp"

#include <algorithm>
#include <array>
#include <sstream>
#include <stdexcept>

namespace killdice::testing {
namespace {

/// In the order of `model::Relation`.
constexpr std::array<std::string_view, 6> kRelations = {"==", "!=", "<", "<=", ">", ">="};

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

model::Test test_of(const model::Kind& kind, const std::string& text) {
  model::Test test{text, {}};
  std::istringstream words(text);
  for (std::string word; words >> word;) {
    if (word == "and") continue;
    const std::size_t sign = word.find_first_of("=!<>");
    const std::size_t number = word.find_last_of("=!<>") + 1;
    const auto relation =
        std::find(kRelations.begin(), kRelations.end(), word.substr(sign, number - sign));
    test.comparisons.push_back({found(kind.find_metric(word.substr(0, sign)), word),
                                static_cast<model::Relation>(relation - kRelations.begin()),
                                std::stoll(word.substr(number))});
  }
  return test;
}

int whole(const model::Settings& settings, const std::string& name) {
  return std::get<int>(settings.get(name));
}

}  // namespace killdice::testing
