#include <fmt/core.h>

#include <filesystem>

#include "games/kinds.hpp"
#include "service/commands/catalogue/catalogue.hpp"
#include "sim/cli/command_line.hpp"
#include "sim/cli/options.hpp"
#include "sim/commands/commands.hpp"
#include "sim/store/files.hpp"
#include "sim/store/user_files.hpp"
#include "sim/terminal/console.hpp"

namespace killdice::sim {
namespace {

/// This command alone may replace its own input, since that is how a file is changed.
bool is_own_input(const std::string& input, const std::optional<std::string>& out) {
  std::error_code ignored;
  // A kind's name stands for its defaults, even if a file has that name.
  return out && !is_stream(*out) && games::find_kind(input) == nullptr &&
         std::filesystem::equivalent(*out, input, ignored);
}

std::string as_seen_from(const std::optional<std::string>& file, const std::string& rules) {
  namespace fs = std::filesystem;
  const fs::path path = rules;
  if (!file || is_stream(*file)) return rules;
  std::error_code error;
  const fs::path folder = fs::proximate(fs::absolute(path, error).parent_path(),
                                        fs::absolute(*file, error).parent_path(), error);
  return error ? rules : (folder / path.filename()).lexically_normal().string();
}

ExitCode init(const Arguments& arguments, const std::stop_token& stop) {
  CommandLine front(stop);
  const service::Request request = front.request_of(arguments);
  const std::optional<std::string> out = arguments.value("--out");
  const bool in_place = is_own_input(arguments.positionals[0], out);
  const std::string text = service::scenario_to_edit(
      request, [&](const std::string& rules) { return as_seen_from(out, rules); }, in_place);
  if (!out) {
    print(text);
    return ExitCode::done;
  }
  if (formats::is_rules_name(*out)) {
    throw model::InputError(
        fmt::format("--out: {} is a rules file's name; give one that ends in .toml", *out));
  }
  if (!in_place) require_room_for(*out, text, arguments.has("--force"));
  write_named_file(*out, text);
  return ExitCode::done;
}

}  // namespace

Command init_command() {
  return {{.name = "init",
           .summary = "Print a commented scenario file to edit",
           .examples = {"killdice init wall-game2 --set defender.hmg=2 --out my-wall.toml",
                        "killdice init my-wall.toml --set attacker.squads=4 --out my-wall.toml"},
           .operands = {{"SCENARIO",
                         "A built-in name, a TOML or rules file, or a kind for its defaults"}},
           .options = {option::set(),
                       {{"out"},
                        "FILE",
                        "Write it here; if FILE is the SCENARIO, change only what is set"},
                       option::force().with_help("Replace a FILE that is there already"),
                       option::quiet()}},
          init};
}

}  // namespace killdice::sim
