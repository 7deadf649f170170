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

/// A file that `init` wrote has probably been edited since, so only its own input is replaced
/// freely.
void write_scenario_file(const Arguments& arguments, const service::Request& request,
                         const std::string& path, const std::string& text) {
  if (path.empty()) throw model::InputError("--out: the file's name is empty");
  const std::string old = is_stream(path) ? "" : read_start(path, formats::kMostScenarioBytes);
  std::error_code ignored;
  const std::string& input = arguments.positionals[0];
  // A kind's name stands for its defaults, even if a file has that name.
  const bool is_own_input =
      games::find_kind(input) == nullptr && std::filesystem::equivalent(path, input, ignored);
  if (!is_own_input) refuse_to_replace_an_input(path, "--out");
  if (!is_own_input && !old.empty() && old != text && !arguments.has("--force")) {
    throw model::InputError(fmt::format(
        "--out: {} is there already; give another name, or --force to replace it", path));
  }
  const bool drops_comments =
      is_own_input && !old.empty() &&
      formats::has_own_comments(old, path, service::load_scenario(request).settings.kind());
  write_named_file(path, text);
  if (drops_comments)
    note(fmt::format("{} was written afresh, without the comments of your own that it had", path));
}

ExitCode init(const Arguments& arguments, const std::stop_token& stop) {
  CommandLine front(stop);
  const service::Request request = front.request_of(arguments);
  const std::string text = service::scenario_to_edit(request);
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
          .positionals = {{"SCENARIO", "A built-in name, a TOML file, or a kind for its defaults"}},
          .options = {option::set(),
                      {"--out", "FILE", "Write it here, whole; FILE may be the SCENARIO itself"},
                      option::force().with_help("Replace a FILE that is there already"),
                      option::quiet()},
          .run = init};
}

}  // namespace killdice::sim
