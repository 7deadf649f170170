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
ScenarioFile parse_scenario(std::string_view bytes, std::string_view origin);

/// A commented file, with every parameter, that reads back as this scenario.
std::string write_scenario(const ScenarioFile& scenario);

/// A scenario that is compiled into the program.
struct BuiltIn {
  std::string_view name;
  std::string_view toml;
};

const std::vector<BuiltIn>& built_ins();

/// The built-in scenario of this name, in any letter case, or null.
const BuiltIn* find_built_in(std::string_view name);

}  // namespace killdice::formats
