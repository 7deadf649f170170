#include <fmt/core.h>

#include <filesystem>

#include "formats/limits.hpp"
#include "games/kinds.hpp"
#include "service/catalogue.hpp"
#include "service/read_scenario.hpp"
#include "sim/cli/command_line.hpp"
#include "sim/cli/options.hpp"
#include "sim/commands/commands.hpp"
#include "sim/store/files.hpp"
#include "sim/store/user_files.hpp"
#include "sim/terminal/console.hpp"

namespace killdice::sim {
namespace {

/// This alone may replace its own input, since that is how a file is changed.
void write_scenario_file(const Arguments& arguments, const service::Request& request,
                         const std::string& path, const std::string& text) {
  const std::string old = is_stream(path) ? "" : read_start(path, formats::kMostScenarioBytes);
  std::error_code ignored;
  const std::string& input = arguments.positionals[0];
  // A kind's name stands for its defaults, even if a file has that name.
  const bool is_own_input =
      games::find_kind(input) == nullptr && std::filesystem::equivalent(path, input, ignored);
  if (formats::is_rules_name(path)) {
    throw model::InputError(
        fmt::format("--out: {} is a rules file's name; give one that ends in .toml", path));
  }
  if (!is_own_input) require_room_for(path, text, arguments.has("--force"));
  const bool drops_comments =
      is_own_input && !old.empty() &&
      formats::has_own_comments(old, path, service::load_scenario(request).settings.kind());
  write_named_file(path, text);
  if (drops_comments)
    note(fmt::format("{} was written afresh, without the comments of your own that it had", path));
}

std::string as_seen_from(const std::optional<std::string>& file, const std::string& rules) {
  namespace fs = std::filesystem;
  const fs::path path = rules;
  if (!file || is_stream(*file) || path.is_absolute()) return rules;
  std::error_code error;
  const fs::path folder = fs::proximate(fs::absolute(path, error).parent_path(),
                                        fs::absolute(*file, error).parent_path(), error);
  return error ? rules : (folder / path.filename()).lexically_normal().string();
}

ExitCode init(const Arguments& arguments, const std::stop_token& stop) {
  CommandLine front(stop);
  const service::Request request = front.request_of(arguments);
  const std::string text = service::scenario_to_edit(request, [&](const std::string& rules) {
    return as_seen_from(arguments.value("--out"), rules);
  });
  if (const std::optional<std::string> out = arguments.value("--out")) {
    write_scenario_file(arguments, request, *out, text);
  } else {
    print(text);
  }
  return ExitCode::done;
}

}  // namespace

Command init_command() {
  return {.name = "init",
          .summary = "Print a commented scenario file to edit",
          .examples = {"killdice init wall-game2 --set defender.hmg=2 --out my-wall.toml",
                       "killdice init my-wall.toml --set attacker.squads=4 --out my-wall.toml"},
          .positionals = {{"SCENARIO",
                           "A built-in name, a TOML or rules file, or a kind for its defaults"}},
          .options = {option::set(),
                      {"--out", "FILE", "Write it here, whole; FILE may be the SCENARIO itself"},
                      option::force().with_help("Replace a FILE that is there already"),
                      option::quiet()},
          .run = init};
}

}  // namespace killdice::sim
