#include "service/wording/terms.hpp"

#include <algorithm>

#include "model/wording.hpp"

namespace killdice::service {
namespace {

bool is_capital(char letter) { return letter >= 'A' && letter <= 'Z'; }

char small_letter(char letter) {
  return is_capital(letter) ? static_cast<char>(letter - 'A' + 'a') : letter;
}

}  // namespace

std::string with_unit(const std::string& label, const std::string& unit) {
  const auto alike = [](char a, char b) { return small_letter(a) == small_letter(b); };
  const bool said = unit.empty() || std::search(label.begin(), label.end(), unit.begin(),
                                                unit.end(), alike) != label.end();
  return said ? label : label + " (" + unit + ")";
}

std::string heading_of(const model::Parameter& parameter) {
  return with_unit(parameter.label, parameter.domain.unit);
}

std::string heading_of(const model::Metric& metric) { return with_unit(metric.label, metric.unit); }

std::string mean_heading(const model::Metric& metric) {
  return metric.is_yes_no() ? metric.label + " (chance)" : heading_of(metric) + ", average";
}

std::string value_words(const model::Value& value) {
  if (const auto* flag = std::get_if<bool>(&value)) return *flag ? "yes" : "no";
  const std::string text = model::to_text(value);
  return text == "[]" ? "none" : text;
}

std::string changes_text(const model::Kind& kind, const std::vector<model::Change>& changes) {
  std::vector<std::string> parts;
  parts.reserve(changes.size());
  for (const model::Change& change : changes) {
    parts.push_back(kind.parameter(change.parameter).name + "=" + model::to_text(change.value));
  }
  return model::list_of(parts, "and");
}

std::string in_running_text(std::string label) {
  if (label.size() > 1 && !is_capital(label[1])) label[0] = small_letter(label[0]);
  return label;
}

std::string in_quotes(const std::string& label) { return "“" + label + "”"; }

std::string spaced(std::initializer_list<std::string_view> words) {
  std::string text;
  for (const std::string_view word : words) {
    if (!text.empty() && !word.empty()) text += ' ';
    text += word;
  }
  return text;
}

}  // namespace killdice::service
