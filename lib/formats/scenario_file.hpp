#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "model/question.hpp"

namespace killdice::formats {

/// All that a scenario file says.
struct ScenarioFile {
  model::Settings settings;
  std::string title{};
  std::vector<model::Axis> vary{};
  std::vector<model::Expectation> expectations{};
};

/// Reads a file's bytes, in whatever encoding they were saved. Errors begin with `origin`, the line
/// and the column. Limits between parameters are left to `Settings::resolve`.
///
/// `overrides` are the NAME=VALUE changes that the caller will go on to read and apply. The file's
/// own value for such a parameter is passed over if it is not allowed.
ScenarioFile parse_scenario(std::string_view bytes, std::string_view origin,
                            const std::vector<std::string>& overrides = {});

/// A commented file, with every parameter, that reads back as this scenario.
std::string write_scenario(const ScenarioFile& scenario);

/// Whether the bytes of a scenario of this kind hold a comment that `write_scenario` does not
/// write, and so would lose. Throws as `parse_scenario` does if they are not TOML.
bool has_own_comments(std::string_view bytes, std::string_view origin, const model::Kind& kind);

/// A scenario that is compiled into the program.
struct BuiltIn {
  std::string_view name;
  std::string_view toml;
};

const std::vector<BuiltIn>& built_ins();

/// The built-in scenario of this name, in any letter case, or null.
const BuiltIn* find_built_in(std::string_view name);

}  // namespace killdice::formats
