#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "formats/rules_file.hpp"
#include "model/question.hpp"

namespace killdice::formats {

/// All that a scenario file says.
struct ScenarioFile {
  model::Settings settings;
  std::string title{};
  std::vector<model::Axis> vary{};
  std::vector<model::Expectation> expectations{};
  /// The designer's own text. That of a rules file is the kind's.
  std::string description{};
  /// The parameters whose readings are no longer in doubt.
  std::vector<std::size_t> settled{};
  /// Named, each after any that it reads.
  model::Expressions metrics{};
  /// The file that it started from, as it names it; usually empty.
  std::string extends{};
  /// The sheets that it swaps, with the files' names as they were read.
  SheetSwaps swaps{};
};

/// Reads a file's bytes, in whatever encoding they were saved. Errors begin with `origin`, the line
/// and the column. Limits between parameters are left to `Settings::resolve`.
///
/// `overrides` are the NAME=VALUE changes that the caller will go on to read and apply. The file's
/// own value for such a parameter is passed over if it is not allowed. One that swaps a sheet takes
/// effect here.
///
/// A rules file is a scenario too, with every parameter at its default. `read` gives the rules or
/// the scenario that a scenario names, and the files that rules include; without it, naming one is
/// an error.
ScenarioFile parse_scenario(std::string_view bytes, std::string_view origin,
                            const std::vector<std::string>& overrides = {},
                            const ReadRules& read = {});

/// Whether a line starts with `def play(`. Unless it is a valid scenario, such text is read as a
/// rules file under any name: Notepad saves firefight.kd as firefight.kd.txt, and a pipe has no
/// name at all. Throws InputError if the bytes are too many, or are not text.
bool has_a_play_function(std::string_view bytes, std::string_view origin);

/// A commented file, with every parameter, that reads back as this scenario. `rules_name` is how it
/// should name its rules file, if it has one; by default, as that was named when it was read.
/// Throws InputError if a parameter has the name of one of the file's own keys.
std::string write_scenario(const ScenarioFile& scenario, std::string_view rules_name = "");

/// Whether a scenario file has a key of its own by this name, as it has `title`, that no parameter
/// may share. `description`, `settled`, `extends` and `metrics` give way to a parameter.
bool is_scenario_key(std::string_view name);

/// A scenario that is compiled into the program.
struct BuiltIn {
  std::string_view name;
  std::string_view toml;
};

const std::vector<BuiltIn>& built_ins();

/// The built-in scenario of this name, in any letter case, or null.
const BuiltIn* find_built_in(std::string_view name);

}  // namespace killdice::formats
