#include <fmt/core.h>

#include "formats/scenario_file.hpp"
#include "formats/values.hpp"
#include "games/kinds.hpp"
#include "model/wording.hpp"
#include "sim/cli/print_result.hpp"
#include "sim/commands/commands.hpp"
#include "sim/terminal/table.hpp"

namespace killdice::sim {
namespace {

constexpr std::size_t kDetailIndent = 6;

/// A built-in scenario's name stands for its kind.
const model::Kind& kind_named(const std::string& name) {
  const formats::BuiltIn* built_in = formats::find_built_in(name);
  if (built_in == nullptr) return formats::parse_kind(name);
  return formats::parse_scenario(built_in->toml, built_in->name).settings.kind();
}

std::string readings_of(const model::Parameter& parameter) {
  std::vector<std::string> readings;
  readings.reserve(parameter.readings.size());
  for (const model::Value& value : parameter.readings) readings.push_back(model::to_text(value));
  return model::list_of(readings, "or");
}

std::string parameter_text(const model::Parameter& parameter) {
  const std::string& unit = parameter.domain.unit;
  std::string detail = parameter.help;
  if (!parameter.readings.empty()) detail += " Plausible readings: " + readings_of(parameter) + ".";
  if (const auto& condition = parameter.only_when) {
    detail += fmt::format(" Only when {} = {}.", condition->name, model::to_text(condition->value));
  }
  return paragraph(
             fmt::format("{} = {}  ({}; allowed: {}{})", parameter.name,
                         model::to_text(parameter.default_value), model::to_text(parameter.source),
                         model::describe_allowed(parameter), unit.empty() ? "" : "; in " + unit),
             2) +
         paragraph(detail, kDetailIndent);
}

std::string text_of(const model::Kind& kind) {
  std::string text = fmt::format("{}: {}\n\n", kind.name, kind.summary);
  text += paragraph(
      "Parameters and their defaults, for --set and --vary. A printed default is in the published "
      "rules; an assumed one fills a gap in them.");
  std::string_view section;
  for (const model::Parameter& parameter : kind.parameters) {
    const auto own = std::string_view(parameter.name).substr(0, parameter.name.find('.'));
    if (std::exchange(section, own) != own) text += '\n';
    text += parameter_text(parameter);
  }
  TextTable metrics({{}, {}, {}});
  for (const model::Metric& metric : kind.metrics) {
    metrics.add({metric.name, metric.is_yes_no() ? "yes/no" : metric.unit, metric.help});
  }
  return text + "\nMetrics, for --metric and --sort. The first is the default.\n\n" +
         metrics.text();
}

formats::Table records_of(const model::Kind& kind) {
  formats::Table table{
      {"name", "role", "default", "allowed", "unit", "source", "readings", "label", "help"}};
  constexpr std::monostate none;
  for (const model::Parameter& parameter : kind.parameters) {
    table.records.push_back({parameter.name, std::string("parameter"), parameter.default_value,
                             model::describe_allowed(parameter), parameter.domain.unit,
                             model::to_text(parameter.source), readings_of(parameter),
                             parameter.label, parameter.help});
  }
  for (const model::Metric& metric : kind.metrics) {
    table.records.push_back({metric.name, std::string("metric"), none, none,
                             metric.is_yes_no() ? std::string("yes/no") : metric.unit, none, none,
                             metric.label, metric.help});
  }
  return table;
}

ExitCode params(const Arguments& arguments, const std::stop_token& /*stop*/) {
  const model::Kind& kind = kind_named(arguments.positionals[0]);
  print_result(read_format(arguments), records_of(kind), text_of(kind));
  return ExitCode::done;
}

}  // namespace

Command params_command() {
  std::vector<std::string> kinds;
  for (const model::Kind* kind : games::all_kinds()) kinds.push_back(kind->name);
  return {.name = "params",
          .summary = "What can I set, and what is counted?",
          .examples = {"killdice params assault"},
          .positionals = {{"KIND", model::list_of(kinds, "or")}},
          .options = {option::format(), option::quiet()},
          .run = params};
}

}  // namespace killdice::sim
