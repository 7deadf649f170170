#pragma once

#include <functional>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "formats/shell.hpp"
#include "model/errors.hpp"
#include "sim/errors.hpp"

// A command is plain data, so that its help, the man page and completion all come from one place.
namespace killdice::sim {

struct Option {
  /// With its dashes: "--trials".
  std::string name;
  /// What follows it, as help shows it: "N". Empty for a flag.
  std::string value;
  /// One line, of 70 columns at most.
  std::string help;
  bool repeatable = false;
  bool required = false;
  /// The words that it takes, if they are a fixed set. For completion: the command checks them.
  std::vector<std::string> choices{};

  /// The same option, as one command explains it.
  Option with_help(std::string text) const;
};

struct Positional {
  /// In capitals, and different from the command's other positionals: "SCENARIO".
  std::string name;
  std::string help;
  /// It takes one word or more. Only the last may.
  bool many = false;
  /// It may be left out. Only the last may.
  bool optional = false;
};

using model::at_place;

/// What the user typed, as text. An option that the command does not take counts as not given.
struct Arguments {
  struct Given {
    std::string name;
    /// Empty for a flag.
    std::optional<std::string> value{};
  };

  std::string command{};
  std::vector<std::string> positionals{};
  std::vector<Given> options{};

  bool has(std::string_view option) const;
  /// Every value given to a repeatable option, in order.
  std::vector<std::string> values(std::string_view option) const;
  std::optional<std::string> value(std::string_view option) const;

  /// `parse(value)`, or nothing if the option was not given. Errors name the option.
  template <class Parse>
  auto read(std::string_view option, Parse parse) const {
    using Result = std::optional<std::invoke_result_t<Parse, const std::string&>>;
    const std::optional<std::string> text = value(option);
    return text ? Result(at_place(option, [&] { return parse(*text); })) : Result();
  }

  /// The command as a shell takes it, without the options in `left_out`.
  std::string command_line(const std::vector<std::string>& left_out = {}) const;
};

using formats::shell_quoted;

struct Command {
  std::string name;
  /// The designer's question, in one line.
  std::string summary;
  /// Whole command lines, for `--help`.
  std::vector<std::string> examples;
  std::vector<Positional> positionals;
  std::vector<Option> options;
  /// errors.hpp says how it ends.
  std::function<ExitCode(const Arguments&, const std::stop_token&)> run;
};

}  // namespace killdice::sim
