#include "model/value.hpp"

#include <fmt/core.h>

namespace killdice::model {
namespace {

std::string text_of(const std::string& word) { return word; }
std::string text_of(bool flag) { return flag ? "true" : "false"; }
std::string text_of(int whole) { return std::to_string(whole); }
std::string text_of(double decimal) { return decimal == 0 ? "0" : fmt::format("{}", decimal); }

template <class Item>
std::string text_of(const std::vector<Item>& items) {
  std::string text = "[";
  for (const Item& item : items) {
    if (text.size() > 1) text += ',';
    text += text_of(item);
  }
  return text + "]";
}

}  // namespace

std::optional<double> number_in(const Value& value) {
  if (const auto* whole = std::get_if<int>(&value)) return *whole;
  if (const auto* decimal = std::get_if<double>(&value)) return *decimal;
  return std::nullopt;
}

std::string to_text(const Value& value) {
  return std::visit([](const auto& held) { return text_of(held); }, value);
}

}  // namespace killdice::model
