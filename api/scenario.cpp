#include <algorithm>
#include <array>

#include "bridge.hpp"
#include "formats/names.hpp"
#include "formats/sheets/shelf.hpp"
#include "formats/values.hpp"
#include "language/syntax/source.hpp"

namespace killdice {
namespace {

using formats::names_of;

ParameterDeclaration declaration_of(const model::Parameter& own) {
  // In the order of `model::Type`.
  constexpr std::array kTypes = {"flag", "whole", "decimal", "word", "numbers", "rows"};
  const model::Domain& domain = own.domain;
  ParameterDeclaration parameter{.name = own.name,
                                 .type = kTypes.at(static_cast<std::size_t>(domain.type)),
                                 .default_value = model::to_text(own.default_value),
                                 .allowed = model::describe_allowed(own),
                                 .words = domain.words,
                                 .unit = domain.unit,
                                 .source = model::to_text(own.source),
                                 .label = own.label,
                                 .help = own.help};
  if (domain.ranges.size() == 1) {
    const model::Range& range = domain.ranges[0];
    if (range.low > -model::kNoBound) parameter.low = range.low;
    if (range.high < model::kNoBound) parameter.high = range.high;
  }
  for (const model::Value& reading : own.readings)
    parameter.readings.push_back(model::to_text(reading));
  return parameter;
}

formats::ReadRules reader_of(const Scenario::ReadFile& read) {
  return [&read](const std::string& name) {
    std::optional<std::string> contents = read ? read(name) : std::nullopt;
    if (!contents)
      throw model::InputError("there is no file " + name + "; give a ReadFile that has it");
    return std::move(*contents);
  };
}

}  // namespace

Scenario::Scenario(std::shared_ptr<const api::ScenarioState> state) : state_(std::move(state)) {}

Scenario Scenario::built_in(std::string_view name) {
  return api::translating_errors([&] {
    const std::vector<formats::BuiltIn>& all = formats::built_ins();
    const auto& found = all[formats::parse_choice(name, names_of(all), "built-in scenario")];
    return from_toml(found.toml, found.name);
  });
}

Scenario Scenario::from_toml(std::string_view contents, std::string_view name) {
  return api::translating_errors([&] {
    return Scenario(std::make_shared<const api::ScenarioState>(
        api::ScenarioState{std::string(name), formats::parse_scenario(contents, name)}));
  });
}

Scenario Scenario::from_rules(std::string_view contents, std::string_view name,
                              const ReadFile& read) {
  return api::translating_errors([&] {
    const model::SharedKind kind =
        formats::parse_rules(contents, std::string(name), reader_of(read));
    return Scenario(std::make_shared<const api::ScenarioState>(
        api::ScenarioState{std::string(name), {model::Settings(*kind), kind->summary}}));
  });
}

Scenario Scenario::from_file(const std::string& name, const ReadFile& read) {
  return api::translating_errors([&] {
    const formats::ReadRules reader = reader_of(read);
    return Scenario(std::make_shared<const api::ScenarioState>(
        api::ScenarioState{name, formats::parse_scenario(reader(name), name, {}, reader)}));
  });
}

Scenario& Scenario::set(std::string_view parameter, std::string_view value) {
  state_ = api::translating_errors([&] {
    auto changed = std::make_shared<api::ScenarioState>(*state_);
    model::Settings& settings = changed->file.settings;
    const std::size_t index = formats::parse_parameter(settings.kind(), parameter);
    const model::Change change{index,
                               formats::parse_value(settings.kind().parameter(index), value)};
    settings.apply({change});
    std::erase_if(changed->changes,
                  [&](const model::Change& old) { return old.parameter == index; });
    changed->changes.push_back(change);
    return changed;
  });
  return *this;
}

Scenario& Scenario::set(std::string_view parameter, double value) {
  return set(parameter, model::to_text(value));
}

Scenario& Scenario::swap_sheet(std::string_view sheet, const std::string& file,
                               std::string_view contents) {
  state_ = api::translating_errors([&] {
    formats::ScenarioFile old = state_->file;
    const model::Kind& kind = old.settings.kind();
    const model::Parameter& swapped = kind.parameter(formats::parse_parameter(kind, sheet));
    if (!swapped.domain.names_a_sheet || !formats::is_sheet_name(file))
      throw model::InputError(
          "give the name of a sheet, and of a file that ends in .csv, .tsv or .xlsx");
    // The new file may have the name of one that another sheet still reads.
    const std::string path = "swapped/" + file;
    const auto read = [&, kept = language::reader_of(kind.sources)](const std::string& name) {
      return name == path ? std::string(contents) : kept(name);
    };
    old.swaps.clear();
    auto changed = std::make_shared<api::ScenarioState>(api::ScenarioState{
        state_->name, formats::parse_scenario(formats::write_scenario(old), "scenario",
                                              {swapped.name + "=" + path}, read)});
    changed->file.swaps = state_->file.swaps;
    changed->file.swaps[model::loose_key(swapped.name)] = file;
    for (const model::Change& change : state_->changes) {
      const auto index =
          changed->file.settings.kind().find_parameter(kind.parameter(change.parameter).name);
      if (index) changed->changes.push_back({*index, change.value});
    }
    return changed;
  });
  return *this;
}

std::vector<ArmyInPlay> Scenario::armies() const {
  return api::translating_errors([&] {
    std::vector<ArmyInPlay> all;
    for (const model::ArmyInPlay& army : state_->file.settings.resolve().armies)
      all.push_back({army.name, army.list, army.cost});
    return all;
  });
}

std::string Scenario::get(std::string_view parameter) const {
  return api::translating_errors([&] {
    const model::Settings& settings = state_->file.settings;
    return model::to_text(settings.values()[formats::parse_parameter(settings.kind(), parameter)]);
  });
}

std::string Scenario::kind() const { return state_->file.settings.kind().name; }

std::string Scenario::description() const {
  const formats::ScenarioFile& file = state_->file;
  return file.description.empty() ? file.settings.kind().description : file.description;
}

std::vector<std::string> Scenario::own_metrics() const { return names_of(state_->file.metrics); }

std::vector<std::string> Scenario::parameters() const {
  return names_of(state_->file.settings.kind().parameters);
}

std::vector<std::string> Scenario::metrics() const {
  return names_of(state_->file.settings.kind().metrics);
}

std::vector<ParameterDeclaration> Scenario::parameter_declarations() const {
  const std::vector<model::Parameter>& own = state_->file.settings.kind().parameters;
  std::vector<ParameterDeclaration> all(own.size());
  std::transform(own.begin(), own.end(), all.begin(), declaration_of);
  return all;
}

std::vector<MetricDeclaration> Scenario::metric_declarations() const {
  std::vector<MetricDeclaration> all;
  for (const model::Metric& own : state_->file.settings.kind().metrics) {
    all.push_back({own.name, own.is_yes_no(), own.type == model::MetricType::ending,
                   own.bounds.least, own.bounds.greatest, own.unit, own.label, own.help});
  }
  return all;
}

std::string Scenario::to_toml() const {
  return api::translating_errors([&] { return formats::write_scenario(state_->file); });
}

}  // namespace killdice
