#include <algorithm>
#include <chrono>
#include <filesystem>

#include "service/commands/check/inquiry.hpp"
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

ExitCode run_check(const Arguments& arguments, const std::stop_token& stop) {
  CommandLine front(stop);
  const auto start = std::chrono::steady_clock::now();
  const std::optional<std::string> junit = arguments.value("--junit");
  if (junit) {
    for (const std::string& name : arguments.positionals) add_input(name);
    claim_junit_file(*junit, arguments.has("--force"), arguments.value("--out"));
    defer_output_errors();
  }
  const service::Request request = front.request_of(with_folders_opened(arguments, front));
  for (const service::ScenarioInput& input : request.scenarios)
    keep_private(input.name, input.usual_name);
  service::CheckInquiry inquiry(request);
  if (junit) {
    refuse_to_replace_an_input(*junit, "--junit");
    make_folders(std::filesystem::path(*junit).parent_path());
  }
  const ExitCode code = ask(arguments, front, inquiry);
  if (junit) {
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
    write_named_file(*junit, junit_xml(test_cases(inquiry.rows(), taken.count())));
  }
  return code;
}

}  // namespace

Command check_command() {
  const Positional scenarios{"SCENARIO", "A TOML file, a folder of them, or a built-in name", true};
  return {"check",
          "Does the balance that I wrote down still hold?",
          {"killdice check wall-game2", "killdice check scenarios/*.toml --junit balance.xml"},
          {scenarios},
          with_job_options(
              {{"--junit", "FILE", "Write the verdicts as JUnit XML, for CI"},
               option::set().with_help("Override a parameter in every scenario; repeatable"),
               option::trials().with_help("Trials an expectation (default 1M)"),
               option::precision().with_help("Know each metric to within E; --trials is the cap"),
               option::format(),
               option::top()}),
          run_check};
}

}  // namespace killdice::sim
