#include "rules/settings.hpp"

#include <fmt/core.h>

#include <utility>

#include "rules/errors.hpp"

namespace killdice::rules {

Settings::Settings(const Kind& kind) : kind_(&kind) {
  for (const Parameter& parameter : kind.parameters) values_.push_back(parameter.default_value);
}

void Settings::set(std::size_t parameter, Value value) {
  check_allowed(kind_->parameters[parameter], value);
  values_[parameter] = std::move(value);
}

void Settings::set(std::string_view name, Value value) { set(place_of(name), std::move(value)); }

void Settings::apply(const std::vector<Change>& changes) {
  for (const Change& change : changes) {
    check_allowed(kind_->parameters[change.parameter], change.value);
  }
  for (const Change& change : changes) values_[change.parameter] = change.value;
}

bool Settings::in_effect(const Parameter& parameter) const {
  return !parameter.only_when || get(parameter.only_when->name) == parameter.only_when->value;
}

std::size_t Settings::place_of(std::string_view name) const {
  if (const auto place = kind_->find_parameter(name)) return *place;
  throw InputError(
      fmt::format("unknown parameter '{}'; 'killdice params {}' lists them", name, kind_->name));
}

}  // namespace killdice::rules
