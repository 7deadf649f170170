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
#include "service/core/command.hpp"
#include "sim/errors.hpp"

namespace killdice::sim {

using model::at_place;
using service::Option;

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

/// A declaration with the program's own options among its fields, and the way to run it.
struct Command : service::Command {
  /// errors.hpp says how it ends.
  std::function<ExitCode(const Arguments&, const std::stop_token&)> run;
};

}  // namespace killdice::sim
