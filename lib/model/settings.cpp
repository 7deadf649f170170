#include "model/settings.hpp"

#include <fmt/core.h>

#include <utility>

#include "model/errors.hpp"

namespace killdice::model {

Settings::Settings(const Kind& kind) : kind_(kind.shared_from_this()) {
  for (const Parameter& parameter : kind.parameters) values_.push_back(parameter.default_value);
}

void Settings::set(std::size_t parameter, Value value) {
  check_allowed(kind_->parameters[parameter], value);
  values_[parameter] = std::move(value);
}

void Settings::set(std::string_view name, Value value) { set(index_of(name), std::move(value)); }

void Settings::apply(const std::vector<Change>& changes) {
  for (const Change& change : changes) {
    check_allowed(kind_->parameters[change.parameter], change.value);
  }
  for (const Change& change : changes) values_[change.parameter] = change.value;
}

bool Settings::in_effect(const Parameter& parameter) const {
  return !parameter.only_when || get(parameter.only_when->name) == parameter.only_when->value;
}

std::size_t Settings::index_of(std::string_view name) const {
  if (const auto index = kind_->find_parameter(name)) return *index;
  throw InputError(fmt::format("unknown parameter '{}'", name),
                   {Advice::Action::list_parameters, kind_->name});
}

}  // namespace killdice::model
