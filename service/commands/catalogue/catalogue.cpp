#include "service/commands/catalogue/catalogue.hpp"

#include <fmt/core.h>

#include <utility>

#include "formats/scenario_editor.hpp"
#include "formats/text.hpp"
#include "formats/values.hpp"
#include "games/kinds.hpp"
#include "model/display.hpp"
#include "model/wording.hpp"
#include "service/reading/read_scenario.hpp"

namespace killdice::service {
namespace {

model::SharedKind kind_named(const Request& request) {
  const ScenarioInput& input = request.scenarios.at(0);
  const bool is_scenario = games::find_kind(input.name) == nullptr &&
                           (input.file || formats::find_built_in(input.name) != nullptr ||
                            formats::is_rules_name(input.name) ||
                            request.front.look_up(input.name) == FrontEnd::Entry::file);
  if (is_scenario) return load_scenario(request).settings.kind().shared_from_this();
  return formats::parse_kind(input.name).shared_from_this();
}

std::string readings_of(const model::Parameter& parameter) {
  std::vector<std::string> readings;
  readings.reserve(parameter.readings.size());
  for (const model::Value& value : parameter.readings) readings.push_back(model::to_text(value));
  return model::list_of(readings, "or");
}

/// For a program to offer, with a | between them.
std::string words_of(const model::Parameter& parameter) {
  if (parameter.domain.type == model::Type::flag) return "false|true";
  std::string words;
  for (const std::string& word : parameter.domain.words) words += (words.empty() ? "" : "|") + word;
  return words;
}

/// Its name and default, and indented under them its help.
std::string entry_of(const model::Parameter& parameter) {
  const std::string& unit = parameter.domain.unit;
  std::string detail = parameter.help;
  if (!detail.empty() && std::string_view(".!?").find(detail.back()) == std::string::npos)
    detail += ".";
  if (!parameter.readings.empty()) detail += " Plausible readings: " + readings_of(parameter) + ".";
  if (const auto& condition = parameter.only_when) {
    detail += fmt::format(" Only when {} = {}.", condition->name, model::to_text(condition->value));
  }
  detail = model::harmless(formats::trim(detail));
  return fmt::format("  {} = {}  ({}; allowed: {}{})\n", parameter.name,
                     model::to_text(parameter.default_value), model::to_text(parameter.source),
                     model::describe_allowed(parameter), unit.empty() ? "" : "; in " + unit) +
         (detail.empty() ? "" : "      " + detail + "\n");
}

Passage parameters_passage(const Request& request, const model::Kind& kind) {
  const char* sources =
      kind.is_built_in()
          ? "A printed default is in the published rules; an assumed one fills a gap in them."
          : "An assumed one has readings, which 'sensitivity' tries; any other is as written.";
  Passage passage{
      .title =
          kind.parameters.empty()
              ? "It has no parameters. A line such as men = param(8, 1, 30) makes one."
              : fmt::format("Parameters and their defaults, for {} and {}. {}",
                            request.name_of(Field::set), request.name_of(Field::vary), sources),
      .is_prose = true};
  std::optional<std::string> section;
  for (const model::Parameter& parameter : kind.parameters) {
    const std::string own = parameter.name.substr(0, parameter.name.find('.') + 1);
    if (std::exchange(section, own) != own) passage.text += '\n';
    passage.text += entry_of(parameter);
  }
  if (!kind.unlisted) return passage;
  if (kind.parameters.empty()) passage.title = "Parameters";
  passage.text += '\n';
  for (const auto& [names, meaning] : kind.unlisted->families())
    passage.text += fmt::format("  {}\n      {}\n", names, model::harmless(meaning));
  return passage;
}

WordedTable metrics_listing(const Request& request, const model::Kind& kind) {
  WordedTable metrics{fmt::format("Metrics, for {} and {}. The first is the default.",
                                  request.name_of(Field::metric), request.name_of(Field::sort)),
                      std::vector<WordedColumn>(3, {.words = true})};
  for (const model::Metric& metric : kind.metrics) {
    metrics.add({metric.name,
                 metric.is_yes_no()    ? "yes/no"
                 : metric.unit.empty() ? "number"
                                       : metric.unit,
                 metric.help});
  }
  return metrics;
}

formats::Table records_of(const model::Kind& kind) {
  formats::Table table{{"name", "role", "default", "allowed", "unit", "source", "readings", "label",
                        "help", "words"}};
  constexpr std::monostate none;
  for (const model::Parameter& parameter : kind.parameters) {
    table.records.push_back({parameter.name, std::string("parameter"), parameter.default_value,
                             model::describe_allowed(parameter), parameter.domain.unit,
                             model::to_text(parameter.source), readings_of(parameter),
                             parameter.label, parameter.help, words_of(parameter)});
  }
  for (const model::Metric& metric : kind.metrics) {
    table.records.push_back({metric.name, std::string("metric"), none, none,
                             metric.is_yes_no() ? std::string("yes/no") : metric.unit, none, none,
                             metric.label, metric.help, none});
  }
  return table;
}

}  // namespace

Listed list_built_ins() {
  formats::Table records{{"name", "kind", "title"}};
  WordedTable scenarios{.columns = {{"Scenario", true}, {"Kind", true}, {"Title", true}}};
  for (const formats::BuiltIn& built_in : formats::built_ins()) {
    const formats::ScenarioFile scenario = formats::parse_scenario(built_in.toml, built_in.name);
    const std::vector<std::string> row = {std::string(built_in.name), scenario.settings.kind().name,
                                          scenario.title};
    records.records.emplace_back(row.begin(), row.end());
    scenarios.add(row);
  }
  WordedTable kinds{.columns = {{"Kind", true}, {"What is played", true}}};
  for (const model::Kind* kind : games::all_kinds()) kinds.add({kind->name, kind->summary});
  return {{.tables = {std::move(scenarios), std::move(kinds)}},
          {.tables = {{"scenarios.csv", std::move(records)}}}};
}

Listed describe_kind(const Request& request) {
  const model::SharedKind kind = kind_named(request);
  return {{.title = kind->summary.empty() ? kind->name : kind->name + ": " + kind->summary,
           .sentence = kind->description,
           .passages = {parameters_passage(request, *kind)},
           .tables = {metrics_listing(request, *kind)}},
          {.tables = {{"params.csv", records_of(*kind)}}}};
}

std::string scenario_to_edit(const Request& request, const Renaming& as_seen_from_file,
                             bool in_place) {
  Request asked = request;
  ScenarioInput& input = asked.scenarios.at(0);
  if (const model::Kind* kind = games::find_kind(input.name); kind != nullptr && !input.file) {
    input.file = {model::Settings(*kind)};
  }
  ChangedScenario scenario = load_scenario(asked);
  if (!scenario.changes.empty() && !scenario.expectations.empty()) {
    request.front.note("the title and the [[expect]] entries are still those of " + input.name +
                       "; edit them to suit");
  }
  const model::Kind& kind = scenario.settings.kind();
  if (in_place && (kind.is_built_in() || kind.sources.front().name != input.name)) {
    const formats::ReadRules read = reader_of(request.front);
    return formats::edit_scenario(read(input.name), input.name, scenario, read);
  }
  if (!scenario.extends.empty()) {
    request.front.note("all that it takes from " + scenario.extends +
                       " is written out, so it no longer extends that file");
  }
  for (auto& [sheet, file] : scenario.swaps) file = as_seen_from_file(file);
  return formats::write_scenario(
      scenario, kind.is_built_in() ? "" : as_seen_from_file(kind.sources.front().name));
}

}  // namespace killdice::service
