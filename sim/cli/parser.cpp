#include "sim/cli/parser.hpp"

#include <fmt/core.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>

#include "formats/values.hpp"
#include "sim/version.hpp"

namespace killdice::sim {
namespace {

using model::InputError;

constexpr std::size_t kHelpColumn = 28;

std::string overview(const std::vector<Command>& commands) {
  std::string text =
      "killdice tells a wargame's designer what the rules really do.\n\n"
      "Usage: killdice COMMAND [OPTIONS]\n\nCommands:\n";
  for (const Command& command : commands) {
    text += fmt::format("  {:<13}{}\n", command.name, command.summary);
  }
  return text +
         "\nOptions:\n"
         "  -h, --help   Show this, or after a command its options and examples\n"
         "  --version    Show the release, and the instruction sets that this machine can run\n"
         "\nStart with: killdice run wall-game2\n";
}

std::vector<std::string> option_names(const Command& command) {
  std::vector<std::string> names;
  names.reserve(command.options.size());
  for (const Option& option : command.options) names.push_back(option.name());
  return names;
}

const Command& find_command(const std::vector<Command>& commands, const std::string& name) {
  if (name.starts_with('-')) {
    throw InputError(
        fmt::format("give a command before '{}'; 'killdice --help' lists the commands", name));
  }
  std::vector<std::string> names;
  names.reserve(commands.size());
  for (const Command& command : commands) names.push_back(command.name);
  return commands[formats::parse_choice(name, names, "command")];
}

void declare(const Command& command, CLI::App& app) {
  app.allow_extras();  // so that `refuse_extras` can say what was meant
  app.set_help_flag("-h,--help", "Show this help");
  app.get_formatter()->column_width(kHelpColumn);
  for (const service::Operand& operand : command.operands) {
    CLI::Option* added = app.add_option(operand.name)->description(operand.help);
    added->required(!operand.optional)->option_text(operand.many ? "..." : " ");
    if (operand.many) added->expected(1, -1)->allow_extra_args();
  }
  for (const Option& option : command.options) {
    if (option.value.empty()) {
      app.add_flag(option.name())->description(option.help)->disable_flag_override();
      continue;
    }
    app.add_option(option.name())
        ->description(option.help)
        ->option_text(option.value)
        ->type_name(option.value)
        ->required(option.required)
        ->allow_extra_args(false)
        ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
  }
}

std::string help_text(const Command& command, const CLI::App& app) {
  std::string text = app.help();
  text.erase(text.find_last_not_of('\n') + 1);
  text += command.examples.size() == 1 ? "\n\nExample:\n" : "\n\nExamples:\n";
  for (const std::string& example : command.examples) text += "  " + example + "\n";
  return text;
}

[[noreturn]] void refuse_option(const std::vector<Command>& commands, const Command& command,
                                const std::string& name) {
  for (const Command& other : commands) {
    const std::vector<std::string> names = option_names(other);
    if (std::find(names.begin(), names.end(), name) == names.end()) continue;
    throw InputError(fmt::format("'{}' does not take {}, as '{}' does; see 'killdice {} --help'",
                                 command.name, name, other.name, command.name));
  }
  std::vector<std::string> names = option_names(command);
  names.emplace_back("--help");
  const std::string& meant = names[formats::parse_choice(name, names, "option")];
  throw InputError(fmt::format("unknown option '{}'; did you mean '{}'?", name, meant));
}

void refuse_extras(const std::vector<Command>& commands, const Command& command,
                   const CLI::App& app) {
  for (const std::string& word : app.remaining()) {
    if (word == "--") continue;
    if (word.starts_with("--")) refuse_option(commands, command, word.substr(0, word.find('=')));
    throw InputError(
        fmt::format("unexpected '{}'; an option takes one value, in quotes if it has spaces; see "
                    "'killdice {} --help'",
                    word, command.name));
  }
}

Arguments collect(const Command& command, const CLI::App& app) {
  Arguments arguments{.command = command.name};
  for (const service::Operand& operand : command.operands) {
    for (const std::string& word : app.get_option(operand.name)->results()) {
      arguments.positionals.push_back(word);
    }
  }
  for (const Option& option : command.options) {
    const std::vector<std::string>& given = app.get_option(option.name())->results();
    if (option.value.empty()) {
      if (!given.empty()) arguments.options.push_back({option.name()});
      continue;
    }
    if (given.size() > 1 && !option.repeatable) {
      throw InputError(
          fmt::format("{} is given {} times; give it once", option.name(), given.size()));
    }
    for (const std::string& value : given) {
      if (value.starts_with("--")) {
        throw InputError(
            fmt::format("{} needs its {} before '{}'", option.name(), option.value, value));
      }
      arguments.options.push_back({option.name(), value});
    }
  }
  return arguments;
}

Request parse_command(const std::vector<Command>& commands, const Command& command,
                      std::vector<std::string> reversed_words) {
  CLI::App app(command.summary, "killdice " + command.name);
  declare(command, app);
  try {
    app.parse(reversed_words);
  } catch (const CLI::CallForHelp&) {
    return {.text = help_text(command, app)};
  } catch (const CLI::ParseError& error) {
    refuse_extras(commands, command, app);
    throw InputError(fmt::format("{}; for example: {}", error.what(), command.examples.front()));
  }
  Arguments arguments = collect(command, app);
  refuse_extras(commands, command, app);
  return {&command, std::move(arguments)};
}

}  // namespace

Request parse_command_line(const std::vector<Command>& commands,
                           const std::vector<std::string>& words) {
  if (words.empty()) throw InputError("give a command\n\n" + overview(commands));
  const std::string& first = words.front();
  if (first == "--version") return {.text = version_text()};
  if (first == "--help" || first == "-h" || first == "help") {
    if (words.size() == 1) return {.text = overview(commands)};
    return parse_command(commands, find_command(commands, words[1]), {"--help"});
  }
  return parse_command(commands, find_command(commands, first), {words.rbegin(), words.rend() - 1});
}

}  // namespace killdice::sim
