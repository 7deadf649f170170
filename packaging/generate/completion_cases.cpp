#include <fmt/core.h>

#include "formats/names.hpp"
#include "formats/scenario_file.hpp"
#include "games/kinds.hpp"
#include "sections.hpp"
#include "sim/commands/commands.hpp"

namespace killdice::generate {
namespace {

std::string branch(const std::string& key, const std::vector<std::string>& words) {
  std::string line;
  for (const std::string& word : words) line += (line.empty() ? "" : " ") + word;
  return words.empty() ? "" : fmt::format("    '{}') printf '%s\\n' {} ;;\n", key, line);
}

using formats::names_of;

std::string cases_of(const sim::Command& command) {
  std::vector<std::string> options;
  std::string text;
  for (const sim::Option& option : command.options) {
    options.push_back(option.name());
    const std::string key = command.name + " " + option.name();
    if (!option.value.empty()) text += branch("value " + key, {option.value});
    text += branch("choices " + key, option.choices);
  }
  return branch("options " + command.name, options) +
         branch("operands " + command.name, names_of(command.operands)) + text;
}

std::string cases_of(const model::Kind& kind) {
  std::string text = branch("parameters " + kind.name, names_of(kind.parameters)) +
                     branch("metrics " + kind.name, names_of(kind.metrics));
  const std::vector<std::string> truths = {"false", "true"};
  for (const model::Parameter& parameter : kind.parameters) {
    text += branch("words " + kind.name + " " + parameter.name,
                   parameter.domain.type == model::Type::flag ? truths : parameter.domain.words);
  }
  return text;
}

}  // namespace

std::string completion_cases() {
  std::string text = branch("commands", names_of(sim::all_commands())) +
                     branch("built-ins", names_of(formats::built_ins())) +
                     branch("examples", names_of(formats::examples()));
  for (const sim::Command& command : sim::all_commands()) text += cases_of(command);
  for (const formats::BuiltIn& built_in : formats::built_ins()) {
    text += branch("kind " + std::string(built_in.name),
                   {formats::parse_scenario(built_in.toml, built_in.name).settings.kind().name});
  }
  std::vector<std::string> kinds;
  for (const model::Kind* kind : games::all_kinds()) {
    kinds.push_back(kind->name);
    text += cases_of(*kind);
  }
  return text + branch("kinds", kinds);
}

}  // namespace killdice::generate
