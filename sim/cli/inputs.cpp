#include "sim/cli/inputs.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>
#include <filesystem>
#include <fstream>

#include "formats/limits.hpp"
#include "formats/names.hpp"
#include "model/wording.hpp"
#include "sim/cli/options.hpp"
#include "sim/terminal/console.hpp"

namespace killdice::sim {
namespace {

namespace fs = std::filesystem;
using model::InputError;

constexpr std::size_t kChunkBytes = 64 << 10;

[[noreturn]] void refuse_unreadable(const std::string& path) {
  throw InputError(fmt::format("cannot read {}: {}; check the path", path, std::strerror(errno)));
}

[[noreturn]] void refuse_missing(const std::string& name) {
  std::error_code ignored;
  if (fs::exists(name + ".toml", ignored)) {
    throw InputError(fmt::format("{0}: no such file; did you mean '{0}.toml'?", name));
  }
  std::vector<std::string> names;
  for (const formats::BuiltIn& built_in : formats::built_ins()) names.emplace_back(built_in.name);
  const std::string near = formats::suggest(name, names);
  throw InputError(
      fmt::format("{}: no such file or built-in scenario; {}", name,
                  near.empty() ? "check the path, or give " + model::list_of(names, "or") : near));
}

}  // namespace

std::string read_input_file(const std::string& path, std::size_t most_bytes) {
  std::error_code ignored;
  if (fs::is_directory(path, ignored)) {
    throw InputError(fmt::format("{} is a directory; give a file", path));
  }
  std::ifstream file(path, std::ios::binary);
  if (!file) refuse_unreadable(path);
  std::string bytes;
  // A pipe has no size, which reads as the largest, so its bytes too are never moved to grow.
  bytes.reserve(std::min<std::uintmax_t>(fs::file_size(path, ignored), most_bytes + kChunkBytes));
  std::array<char, kChunkBytes> chunk{};
  while (file && bytes.size() <= most_bytes) {
    file.read(chunk.data(), chunk.size());
    bytes.append(chunk.data(), static_cast<std::size_t>(file.gcount()));
  }
  if (file.bad()) refuse_unreadable(path);
  return bytes;
}

formats::ScenarioFile load_scenario(const std::string& name) {
  std::error_code ignored;
  const fs::file_status status = fs::status(name, ignored);
  const bool missing = status.type() == fs::file_type::not_found;
  // A results folder is often named after its scenario, and must not hide it.
  if (missing || fs::is_directory(status)) {
    if (const formats::BuiltIn* built_in = formats::find_built_in(name)) {
      return formats::parse_scenario(built_in->toml, built_in->name);
    }
  }
  if (missing) refuse_missing(name);
  return formats::parse_scenario(read_input_file(name, formats::kMostScenarioBytes), name);
}

formats::ScenarioFile read_scenario(const Arguments& arguments, std::size_t positional) {
  const std::string& name = arguments.positionals.at(positional);
  formats::ScenarioFile scenario = load_scenario(name);
  scenario.settings.apply(read_changes(arguments, scenario.settings.kind()));
  if (scenario.title.empty()) scenario.title = fs::path(name).stem().string();
  return scenario;
}

void note_overridden_changes(const Arguments& arguments, const model::Kind& kind,
                             const std::vector<model::Axis>& axes) {
  for (const model::Change& change : read_changes(arguments, kind)) {
    for (const model::Axis& axis : axes) {
      if (std::count(axis.parameters.begin(), axis.parameters.end(), change.parameter) == 0)
        continue;
      note(fmt::format("{} is varied, so its --set is not used",
                       kind.parameters[change.parameter].name));
    }
  }
}

}  // namespace killdice::sim
