#include <fmt/core.h>

#include "formats/scenario_file.hpp"
#include "sections.hpp"
#include "sim/commands/commands.hpp"

namespace killdice::generate {
namespace {

/// Text that roff prints as it stands, so that it can be pasted into a shell.
std::string roff(std::string_view text) {
  std::string safe = text.starts_with('.') ? "\\&" : "";
  for (const char letter : text) {
    if (letter == '-') {
      safe += "\\-";
    } else if (letter == '\'') {
      safe += "\\(aq";
    } else if (letter == '\\') {
      safe += "\\e";
    } else {
      safe += letter;
    }
  }
  return safe;
}

std::string bold(std::string_view text) { return "\\fB" + roff(text) + "\\fR"; }
std::string italic(std::string_view text) { return "\\fI" + roff(text) + "\\fR"; }

std::string item(const std::string& term, std::string_view meaning) {
  return fmt::format(".TP\n{}\n{}\n", term, roff(meaning));
}

std::string usage(const sim::Option& option) {
  return bold(option.name()) + (option.value.empty() ? "" : " " + italic(option.value));
}

std::string section_of(const sim::Command& command) {
  std::string synopsis = bold("killdice " + command.name);
  std::string items;
  for (const service::Operand& operand : command.operands) {
    const std::string name = italic(operand.name) + (operand.many ? "..." : "");
    synopsis += operand.optional ? " [" + name + "]" : " " + name;
    items += item(italic(operand.name), operand.help);
  }
  for (const sim::Option& option : command.options) {
    if (option.required) synopsis += " " + usage(option);
    items += item(usage(option), option.help);
  }
  std::string text = fmt::format(".SS {}\n{}\n.PP\n{} [{}]...\n{}.PP\nFor example:\n", command.name,
                                 roff(command.summary), synopsis, italic("OPTION"), items);
  for (const std::string& example : command.examples) text += ".IP\n" + roff(example) + "\n";
  return text;
}

}  // namespace

std::string manual_sections() {
  std::string text = ".SH COMMANDS\n";
  for (const sim::Command& command : sim::all_commands()) text += section_of(command);
  text += ".SH BUILT-IN SCENARIOS\n";
  for (const formats::BuiltIn& built_in : formats::built_ins()) {
    text += item(bold(built_in.name), formats::parse_scenario(built_in.toml, built_in.name).title);
  }
  return text;
}

}  // namespace killdice::generate
