#include <algorithm>

#include "bridge.hpp"
#include "formats/values.hpp"

namespace killdice {
namespace {

template <class Named>
std::vector<std::string> names_in(const std::vector<Named>& declared) {
  std::vector<std::string> names(declared.size());
  std::transform(declared.begin(), declared.end(), names.begin(),
                 [](const Named& item) { return std::string(item.name); });
  return names;
}

}  // namespace

Scenario::Scenario(std::shared_ptr<const api::ScenarioState> state) : state_(std::move(state)) {}

Scenario Scenario::built_in(std::string_view name) {
  return api::translating_errors([&] {
    const std::vector<formats::BuiltIn>& all = formats::built_ins();
    const auto& found = all[formats::parse_choice(name, names_in(all), "built-in scenario")];
    return from_toml(found.toml, found.name);
  });
}

Scenario Scenario::from_toml(std::string_view contents, std::string_view name) {
  return api::translating_errors([&] {
    return Scenario(std::make_shared<const api::ScenarioState>(
        api::ScenarioState{std::string(name), formats::parse_scenario(contents, name)}));
  });
}

Scenario& Scenario::set(std::string_view parameter, std::string_view value) {
  state_ = api::translating_errors([&] {
    auto changed = std::make_shared<api::ScenarioState>(*state_);
    model::Settings& settings = changed->file.settings;
    const std::size_t place = formats::parse_parameter(settings.kind(), parameter);
    settings.set(place, formats::parse_value(settings.kind().parameters[place], value));
    return changed;
  });
  return *this;
}

Scenario& Scenario::set(std::string_view parameter, double value) {
  return set(parameter, model::to_text(value));
}

std::string Scenario::get(std::string_view parameter) const {
  return api::translating_errors([&] {
    const model::Settings& settings = state_->file.settings;
    return model::to_text(settings.values()[formats::parse_parameter(settings.kind(), parameter)]);
  });
}

std::string Scenario::kind() const { return state_->file.settings.kind().name; }

std::vector<std::string> Scenario::parameters() const {
  return names_in(state_->file.settings.kind().parameters);
}

std::vector<std::string> Scenario::metrics() const {
  return names_in(state_->file.settings.kind().metrics);
}

std::string Scenario::to_toml() const { return formats::write_scenario(state_->file); }

}  // namespace killdice
