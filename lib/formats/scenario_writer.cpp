#include <fmt/core.h>

#include <algorithm>

#include "formats/json_string.hpp"
#include "formats/measure.hpp"
#include "formats/play.hpp"
#include "formats/scenario_file.hpp"
#include "formats/text.hpp"
#include "formats/toml_spelling.hpp"
#include "formats/values.hpp"
#include "model/errors.hpp"

namespace killdice::formats {
namespace {

using model::Kind;
using model::Parameter;
using model::Value;

/// More steps than this are written as a range, if they make one.
constexpr std::size_t kMostListedSteps = 5;
constexpr std::string_view kReviewComment =
    "# These go with the values above: review them when you change those.";

/// Empty for a name with no dot, which stands above the first section.
std::string section_of(const Parameter& parameter) {
  const std::size_t dot = parameter.name.find('.');
  return dot == kNone ? "" : parameter.name.substr(0, dot);
}

std::string write_parameter(const Parameter& parameter, const std::string& key,
                            const Value& value) {
  const std::string& unit = parameter.domain.unit;
  return fmt::format("{}# Allowed: {}{}. Default: {} ({}).\n{} = {}\n\n",
                     parameter.help.empty() ? "" : "# " + escape_controls(parameter.help) + "\n",
                     escape_controls(describe_allowed(parameter)),
                     unit.empty() ? "" : " (" + escape_controls(unit) + ")",
                     escape_controls(model::to_text(parameter.default_value)),
                     to_text(parameter.source), key, to_toml(value));
}

std::string write_sections(const model::Settings& settings) {
  const std::vector<Parameter>& parameters = settings.kind().parameters;
  std::string out;
  // TOML could not have both the army `attackers` and a section of that name.
  if (!settings.kind().is_built_in()) {
    for (const std::size_t index : settings.values().to_list()) {
      const Parameter& parameter = settings.kind().parameter(index);
      out += write_parameter(
          parameter,
          contains(parameter.name, ".") ? in_quotes(parameter.name) : as_key(parameter.name),
          settings.values()[index]);
    }
    return out;
  }
  std::vector<std::string> written;
  for (const Parameter& first : parameters) {
    const std::string section = section_of(first);
    if (std::find(written.begin(), written.end(), section) != written.end()) continue;
    written.push_back(section);
    if (!section.empty()) out += fmt::format("\n[{}]\n", section);
    for (std::size_t i = 0; i < parameters.size(); ++i) {
      if (section_of(parameters[i]) != section) continue;
      out += write_parameter(parameters[i],
                             as_key(parameters[i].name.substr(parameters[i].name.find('.') + 1)),
                             settings.values()[i]);
    }
  }
  return out;
}

std::string text_at(const model::Axis& axis, std::size_t step) {
  return to_toml(axis.unpack(step, 0).value_or(Value()));
}

/// The axis as FROM..TO:STEP if that reads back as the same values, or else nothing.
std::string as_range(const Kind& kind, const std::string& names, const model::Axis& axis) {
  try {
    const double step =
        parse_number(text_at(axis, 1), false) - parse_number(text_at(axis, 0), false);
    std::string range = text_at(axis, 0) + ".." + text_at(axis, axis.steps() - 1);
    if (step != 1) range += fmt::format(":{:.8g}", step);
    return parse_axis(kind, names + "=" + range).values == axis.values ? range : "";
  } catch (const model::InputError&) {
    return "";  // they are words or lists, or do not rise
  }
}

std::string write_axis(const Kind& kind, const model::Axis& axis) {
  std::string names;
  for (const std::size_t index : axis.parameters) {
    names += (names.empty() ? "" : "+") + kind.parameter(index).name;
  }
  const std::string key = as_key(names);
  const std::string range = axis.steps() > kMostListedSteps ? as_range(kind, names, axis) : "";
  if (!range.empty()) return fmt::format("{} = \"{}\"\n", key, range);
  std::string list;
  for (std::size_t step = 0; step < axis.steps(); ++step) {
    list += (step > 0 ? ", " : "") + text_at(axis, step);
  }
  return fmt::format("{} = [{}]\n", key, list);
}

std::string write_plans(const Kind& kind, const char* key, const std::vector<model::Axis>& axes) {
  std::string lines;
  for (const model::Axis& axis : axes) lines += fmt::format("{}.{}", key, write_axis(kind, axis));
  return lines;
}

/// `named` are the metrics that the file defines.
std::string write_expectation(const Kind& kind, const model::Expectation& expectation,
                              const model::Expressions& named = {}) {
  std::string changes;
  for (const model::Change& change : expectation.changes) {
    changes += fmt::format("{}{} = {}", changes.empty() ? "" : ", ",
                           as_key(kind.parameter(change.parameter).name), to_toml(change.value));
  }
  const model::Measure& measure = expectation.measure;
  std::string metric = measure.describe(kind).name;
  const auto is_it = [&](const model::Expression& own) { return own.name == metric; };
  if (measure.metric >= kind.metrics.size() && std::none_of(named.begin(), named.end(), is_it)) {
    metric = measure.expressions.front().text;
  }
  const model::Expression* given = model::given_in(measure.expressions);
  return fmt::format("[[expect]]\nname = {}\nmetric = {}\n{}between = [{}, {}]\n{}{}{}",
                     in_quotes(expectation.name), in_quotes(metric),
                     given != nullptr ? "given = " + in_quotes(given->text) + "\n" : "",
                     expectation.low, expectation.high,
                     changes.empty() ? "" : "set = { " + changes + " }\n",
                     write_plans(kind, "max_over", expectation.max_over),
                     write_plans(kind, "min_over", expectation.min_over));
}

/// The keys that stand above the parameters, where the scenario has them.
std::string write_own_keys(const ScenarioFile& scenario) {
  std::string out = "title = " + in_quotes(scenario.title) + "\n";
  if (!scenario.description.empty())
    out += "description = " + in_quotes(scenario.description) + "\n";
  for (const auto& [sheet, file] : scenario.swaps)
    out += as_key(sheet) + " = " + in_quotes(file) + "\n";
  std::string settled;
  for (const std::size_t index : scenario.settled) {
    settled +=
        (settled.empty() ? "" : ", ") + in_quotes(scenario.settings.kind().parameter(index).name);
  }
  return out + (settled.empty() ? "" : "settled = [" + settled + "]\n") + "\n";
}

std::string write_metrics(const model::Expressions& metrics) {
  std::string out = metrics.empty() ? "" : "\n[metrics]\n";
  for (const model::Expression& own : metrics) {
    out += fmt::format("{} = {}\n", as_key(own.name), in_quotes(own.body));
  }
  return out;
}

std::string commented_out(std::string lines) {
  lines.pop_back();
  replace_all(lines, "\n", "\n# ");
  return "# " + lines + "\n";
}

/// An axis to show as an example: the readings of an assumed whole number or, failing that, the
/// first parameter at its default. The kind must have a parameter.
model::Axis example_axis(const Kind& kind) {
  const auto suits = [](const Parameter& parameter) {
    return parameter.domain.type == model::Type::whole && !parameter.readings.empty();
  };
  const auto found = std::find_if(kind.parameters.begin(), kind.parameters.end(), suits);
  if (found == kind.parameters.end()) return {{0}, {kind.parameters.front().default_value}};
  return {{static_cast<std::size_t>(found - kind.parameters.begin())},
          {found->readings.begin(), found->readings.end()}};
}

std::string write_vary(const Kind& kind, const std::vector<model::Axis>& axes) {
  std::string out =
      "\n# What `killdice sweep` varies when it is given no --vary. Each line lists its values in\n"
      "# brackets, or gives a range in quotes, such as \"1..6\" or \"0..100:10\".\n";
  if (kind.parameters.empty()) return {};
  if (axes.empty()) return out + commented_out("[vary]\n" + write_axis(kind, example_axis(kind)));
  out += "[vary]\n";
  for (const model::Axis& axis : axes) out += write_axis(kind, axis);
  return out;
}

std::string write_expectations(const ScenarioFile& scenario) {
  const Kind& kind = scenario.settings.kind();
  const std::vector<model::Expectation>& all = scenario.expectations;
  const std::string test = kind.metrics[0].name + ">=1";
  model::Expectation example{"what I want to stay true", parse_measure(kind, test), 0.25, 1};
  if (!kind.parameters.empty()) {
    const model::Axis axis = example_axis(kind);
    example.changes = {{axis.parameters[0], axis.unpack(0, 0).value_or(Value())}};
  }
  std::string out =
      "\n\n# What `killdice check` checks: that a metric's mean, or a test's probability, is "
      "between\n"
      "# two bounds. `set` changes parameters for that check alone.\n" +
      commented_out(write_expectation(kind, example));
  if (!all.empty()) out.append("\n").append(kReviewComment);
  for (const model::Expectation& expectation : all)
    out += "\n" + write_expectation(kind, expectation, scenario.metrics);
  return out;
}

std::string write_heading(const Kind& kind, std::string_view rules_name) {
  if (kind.is_built_in()) {
    return fmt::format(
        "# A killdice scenario. {}.\n"
        "# Change what you like, then `killdice run` this file. Only `kind` is needed: a line\n"
        "# that you delete takes its default, which is either printed in the article or\n"
        "# assumed where the article leaves a gap.\n\nkind = {}\n",
        escape_controls(kind.summary), in_quotes(kind.name));
  }
  const std::string_view name = rules_name.empty() ? kind.sources.front().name : rules_name;
  if (!is_rules_name(name)) {
    throw model::InputError(fmt::format(
        "a scenario can only name a rules file that ends in .kd; rename {}", shown(name)));
  }
  for (const Parameter& parameter : kind.parameters) {
    if (!is_scenario_key(parameter.name)) continue;
    throw model::InputError(fmt::format(
        "{}: the parameter {} has the name of one of a scenario file's own keys; rename it",
        kind.name, parameter.name));
  }
  return fmt::format(
      "# A killdice scenario for a rules file, which is found from this file's folder.\n"
      "# Change what you like, then `killdice run` this file. Only `rules` is needed: a line\n"
      "# that you delete takes its default from the rules.\n\nrules = {}\n",
      in_quotes(name));
}

}  // namespace

std::string write_scenario(const ScenarioFile& scenario, std::string_view rules_name) {
  const Kind& kind = scenario.settings.kind();
  return write_heading(kind, rules_name) + write_own_keys(scenario) +
         write_sections(scenario.settings) + write_play(scenario.settings) +
         write_metrics(scenario.metrics) + write_vary(kind, scenario.vary) +
         write_expectations(scenario);
}

}  // namespace killdice::formats
