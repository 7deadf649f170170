#include <fmt/core.h>

#include "rules/kind.hpp"
#include "rules/wording.hpp"
#include "sections.hpp"

namespace killdice::generate {
namespace {

std::string code(const rules::Value& value) { return "`" + rules::to_text(value) + "`"; }

std::string meaning(const rules::Parameter& parameter) {
  std::string text = parameter.help;
  if (const auto& condition = parameter.only_when) {
    text += fmt::format(" Only when `{}` is {}.", condition->name, code(condition->value));
  }
  std::vector<std::string> readings;
  readings.reserve(parameter.readings.size());
  for (const rules::Value& value : parameter.readings) readings.push_back(code(value));
  return readings.empty() ? text : text + " Readings: " + rules::list_of(readings, "or") + ".";
}

std::string tables_of(const rules::Kind& kind) {
  std::string text = fmt::format(
      "\n## {0}\n\n{1}.\n\n### {0} parameters\n\n"
      "| Name | Default | Allowed | Unit | Source | Meaning |\n|---|---|---|---|---|---|\n",
      kind.name, kind.summary);
  for (const rules::Parameter& parameter : kind.parameters) {
    text +=
        fmt::format("| `{}` | {} | {} | {} | {} | {} |\n", parameter.name,
                    code(parameter.default_value), rules::describe_allowed(parameter),
                    parameter.domain.unit, rules::to_text(parameter.source), meaning(parameter));
  }
  text += fmt::format("\n### {} metrics\n\n| Name | Unit | Meaning |\n|---|---|---|\n", kind.name);
  for (const rules::Metric& metric : kind.metrics) {
    const std::string yes_no = metric.type == rules::MetricType::ending ? "ending" : "yes/no";
    text += fmt::format("| `{}` | {} | {} |\n", metric.name,
                        metric.is_yes_no() ? yes_no : metric.unit, metric.help);
  }
  return text;
}

}  // namespace

std::string parameter_tables() {
  std::string text;
  for (const rules::Kind* kind : rules::all_kinds()) text += tables_of(*kind);
  return text + "\n";
}

}  // namespace killdice::generate
