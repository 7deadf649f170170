#include "model/settings.hpp"

#include <fmt/core.h>

#include <utility>

#include "model/errors.hpp"
#include "model/wording.hpp"

namespace killdice::model {

Settings::Settings(const Kind& kind)
    : kind_(kind.shared_from_this()), values_(defaults_of(kind.parameters), kind.unlisted) {}

void Settings::set(std::size_t parameter, Value value) {
  check_allowed(kind_->parameter(parameter), value);
  values_.set(parameter, std::move(value));
}

void Settings::set(std::string_view name, Value value) { set(index_of(name), std::move(value)); }

void Settings::apply(const std::vector<Change>& changes) {
  for (const Change& change : changes) {
    check_allowed(kind_->parameter(change.parameter), change.value);
  }
  for (const Change& change : changes) values_.set(change.parameter, change.value);
}

bool Settings::in_effect(const Parameter& parameter) const {
  return !parameter.only_when || get(parameter.only_when->name) == parameter.only_when->value;
}

Scenario Settings::resolve() const {
  try {
    Scenario scenario = kind_->resolve(*kind_, values_);
    scenario.values = values_;
    scenario.play = play_;
    return scenario;
  } catch (const Fault& fault) {
    throw placed(fault);
  }
}

std::vector<ArmyInPlay> Settings::armies() const {
  try {
    return kind_->unlisted ? resolve().armies : std::vector<ArmyInPlay>{};
  } catch (const InputError&) {
    return {};
  } catch (const Fault&) {
    return {};
  }
}

Fault Settings::placed(const Fault& fault) const {
  std::vector<std::string> changes;
  for (const std::size_t index : values_.to_list()) {
    const Parameter& parameter = kind_->parameter(index);
    if (index < kind_->parameters.size() && values_[index] == parameter.default_value) continue;
    changes.push_back(parameter.name + " = " + to_text(values_[index]));
  }
  if (values_.to_list().empty()) return fault;
  return Fault(
      fmt::format("{}\nThis happened with {}.", fault.what(),
                  changes.empty() ? "every parameter at its default" : list_of(changes, "and")));
}

std::size_t Settings::index_of(std::string_view name) const {
  if (const auto index = kind_->find_parameter(name)) return *index;
  throw InputError(fmt::format("unknown parameter '{}'", name),
                   {Advice::Action::list_parameters, kind_->name});
}

}  // namespace killdice::model
