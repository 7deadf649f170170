#include <fmt/core.h>

#include "games/kinds.hpp"
#include "model/kind.hpp"
#include "model/wording.hpp"
#include "sections.hpp"

namespace killdice::generate {
namespace {

std::string code(const model::Value& value) { return "`" + model::to_text(value) + "`"; }

std::string meaning(const model::Parameter& parameter) {
  std::string text = parameter.help;
  if (const auto& condition = parameter.only_when) {
    text += fmt::format(" Only when `{}` is {}.", condition->name, code(condition->value));
  }
  std::vector<std::string> readings;
  readings.reserve(parameter.readings.size());
  for (const model::Value& value : parameter.readings) readings.push_back(code(value));
  return readings.empty() ? text : text + " Readings: " + model::list_of(readings, "or") + ".";
}

std::string tables_of(const model::Kind& kind) {
  std::string text = fmt::format(
      "\n## {0}\n\n{1}.\n\n### {0} parameters\n\n"
      "| Name | Default | Allowed | Unit | Source | Meaning |\n|---|---|---|---|---|---|\n",
      kind.name, kind.summary);
  for (const model::Parameter& parameter : kind.parameters) {
    text +=
        fmt::format("| `{}` | {} | {} | {} | {} | {} |\n", parameter.name,
                    code(parameter.default_value), model::describe_allowed(parameter),
                    parameter.domain.unit, model::to_text(parameter.source), meaning(parameter));
  }
  text += fmt::format("\n### {} metrics\n\n| Name | Unit | Meaning |\n|---|---|---|\n", kind.name);
  for (const model::Metric& metric : kind.metrics) {
    const std::string yes_no = metric.type == model::MetricType::ending ? "ending" : "yes/no";
    text += fmt::format("| `{}` | {} | {} |\n", metric.name,
                        metric.is_yes_no() ? yes_no : metric.unit, metric.help);
  }
  return text;
}

}  // namespace

std::string parameter_tables() {
  std::string text;
  for (const model::Kind* kind : games::all_kinds()) text += tables_of(*kind);
  return text + "\n";
}

}  // namespace killdice::generate
