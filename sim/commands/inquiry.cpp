// How the program runs any command of the registry that has an inquiry.
#include <algorithm>
#include <chrono>
#include <filesystem>
#include <functional>

#include "service/commands/sweep/command.hpp"
#include "sim/ask.hpp"
#include "sim/cli/options.hpp"
#include "sim/commands/commands.hpp"
#include "sim/junit.hpp"
#include "sim/store/files.hpp"
#include "sim/store/private_paths.hpp"
#include "sim/store/user_files.hpp"
#include "sim/terminal/console.hpp"

namespace killdice::sim {
namespace {

/// The scenario files in a folder and those under it, in order. Hidden ones are left out.
std::vector<std::string> scenarios_in(const std::string& folder) {
  namespace fs = std::filesystem;
  std::vector<std::string> found;
  std::error_code error;
  for (fs::recursive_directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error)) {
    std::error_code ignored;
    if (entry->path().filename().string().starts_with('.')) {
      entry.disable_recursion_pending();
    } else if (entry->path().extension() == ".toml" && !entry->is_directory(ignored)) {
      found.push_back(entry->path().string());
    }
  }
  if (error)
    throw model::InputError("cannot read " + folder + ": " + error.message() + "; check the path");
  std::sort(found.begin(), found.end());
  return found;
}

Arguments with_folders_opened(const Arguments& arguments, const CommandLine& front) {
  Arguments opened = arguments;
  opened.positionals.clear();
  for (const std::string& name : arguments.positionals) {
    // A results folder is often named after a built-in scenario, and must not hide it.
    const bool is_folder = front.look_up(name) == CommandLine::Entry::folder;
    const std::vector<std::string> found = is_folder ? scenarios_in(name) : std::vector{name};
    if (found.empty() && formats::find_built_in(name) == nullptr) {
      throw model::InputError(name + " holds no scenario; give a folder of .toml files, or a file");
    }
    if (found.empty()) opened.positionals.push_back(name);
    opened.positionals.insert(opened.positionals.end(), found.begin(), found.end());
  }
  return opened;
}

service::Request request_for(const service::Command& command, const Arguments& arguments,
                             CommandLine& front) {
  if (command.operands.empty() || !command.operands.back().many) return front.request_of(arguments);
  service::Request request = front.request_of(with_folders_opened(arguments, front));
  for (const service::ScenarioInput& input : request.scenarios)
    keep_private(input.name, input.usual_name);
  return request;
}

ExitCode run_inquiry(const service::Command& command, const Arguments& arguments,
                     const std::stop_token& stop) {
  CommandLine front(stop);
  const auto start = std::chrono::steady_clock::now();
  const std::optional<std::string> junit = arguments.value("--junit");
  if (junit) {
    for (const std::string& name : arguments.positionals) add_input(name);
    claim_junit_file(*junit, arguments);
    defer_output_errors();
  }
  const service::Request request = request_for(command, arguments, front);
  const std::unique_ptr<service::Inquiry> inquiry = command.inquire(request);
  if (junit) {
    refuse_to_replace_an_input(*junit, "--junit");
    make_folders(std::filesystem::path(*junit).parent_path());
  }
  const ExitCode code = ask(arguments, front, *inquiry);
  if (arguments.has("--out")) {
    for (const std::string& text :
         inquiry->notes_on_tables(read_format(arguments, command.streams) == Format::table))
      note(text);
  }
  if (junit) {
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
    write_named_file(*junit, junit_xml(command.name, command.test_cases(*inquiry, taken.count())));
  }
  return code;
}

/// The command's fields, and the program's own options among them.
std::vector<Option> options_for(const service::Command& command) {
  using service::Field;
  std::vector<Option> options = command.options;
  if (command.test_cases != nullptr) {
    options.insert(options.begin(), {{"junit"}, "FILE", "Write the verdicts as JUnit XML, for CI"});
  }
  if (command.streams) {
    const bool varies = std::any_of(options.begin(), options.end(),
                                    [](const Option& one) { return one.field == Field::vary; });
    insert_after(options, Field::set, varies ? option::format_with_grid() : option::format());
    insert_after(options, service::SweepField::shard,
                 {{"dry-run"}, "", "Check the command and --out, but play and write nothing"});
  } else {
    insert_after(options, Field::precision, option::format());
  }
  options.insert(options.end(),
                 {option::out(), option::force(), option::report(), option::quiet()});
  return options;
}

}  // namespace

Command inquiry_command(const service::Command& declared) {
  Command command{declared, std::bind_front(run_inquiry, declared)};
  command.options = options_for(declared);
  return command;
}

}  // namespace killdice::sim
