#include "service/commands/catalogue/examples.hpp"

#include <fmt/core.h>

#include <filesystem>

#include "sim/cli/options.hpp"
#include "sim/cli/print_answer.hpp"
#include "sim/commands/commands.hpp"
#include "sim/store/files.hpp"
#include "sim/store/user_files.hpp"
#include "sim/terminal/console.hpp"

namespace killdice::sim {
namespace {

/// The files that it includes go beside it, unless they are there: the designer may have changed
/// them.
void save_example(const std::vector<model::SourceFile>& files, const std::filesystem::path& path,
                  bool force) {
  require_room_for(path, files.front().text, force);
  write_named_file(path, files.front().text);
  for (std::size_t i = 1; i < files.size() && !is_stream(path); ++i) {
    const std::filesystem::path beside = path.parent_path() / files[i].name;
    if (is_there(beside)) continue;
    write_named_file(beside, files[i].text);
    note(fmt::format("it {} {}, which is saved too",
                     files[i].read_as.empty() ? "includes" : "reads", beside.string()));
  }
}

ExitCode examples(const Arguments& arguments, const std::stop_token& /*stop*/) {
  const std::optional<std::string> out = arguments.value("--out");
  if (arguments.positionals.empty()) {
    if (out)
      throw model::InputError("--out saves one example; give its NAME, from 'killdice examples'");
    auto [document, answer] = service::list_examples();
    document.remarks.emplace_back(
        "'killdice examples NAME --out NAME.kd' saves one to edit, and 'killdice run NAME.kd' "
        "plays it.");
    print_answer(answer, document, read_format(arguments));
    return ExitCode::done;
  }
  const std::vector<model::SourceFile> files =
      service::example_kind(arguments.positionals[0])->sources;
  if (out) {
    save_example(files, *out, arguments.has("--force"));
    return ExitCode::done;
  }
  print(files.front().text);
  for (std::size_t i = 1; i < files.size(); ++i) {
    if (!files[i].read_as.empty()) {
      note(fmt::format("it reads {}; --out saves both", files[i].name));
      continue;
    }
    note(fmt::format("it includes {0}; save that beside it with 'killdice examples {0} --out {0}'",
                     files[i].name));
  }
  return ExitCode::done;
}

}  // namespace

Command examples_command() {
  return {
      {.name = "examples",
       .summary = "Show me rules files to learn from and edit",
       .examples = {"killdice examples", "killdice examples firefight --out firefight.kd"},
       .operands = {{.name = "EXAMPLE",
                     .help = "The one to print; without it, they are listed",
                     .optional = true}},
       .options = {{{"out"}, "FILE", "Save it here, and beside it any example that it includes"},
                   option::force().with_help("Replace a FILE that is there already"),
                   option::format().with_help("The list as table (the default), csv or json"),
                   option::quiet()}},
      examples};
}

}  // namespace killdice::sim
