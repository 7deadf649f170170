#include "sim/report/reporter.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <sstream>
#include <vector>

#include "model/wording.hpp"
#include "sim/cli/options.hpp"
#include "sim/report/process.hpp"
#include "sim/signals.hpp"
#include "sim/store/report_files.hpp"
#include "sim/terminal/console.hpp"
#include "sim/this_program.hpp"

namespace killdice::sim {
namespace {

namespace fs = std::filesystem;

/// How launch.py ends, given no folder, in a Python that has the libraries.
constexpr int kCanDraw = 42;

constexpr const char* kNeeds = "Python 3.9, matplotlib 3.6 and pandas 1.5, or newer";
constexpr const char* kInstall =
    "install them with 'sudo apt install python3-matplotlib python3-pandas python3-xlsxwriter' or "
    "'python3 -m pip install matplotlib pandas xlsxwriter'";

std::string environment(const char* name) {
  const char* const value = std::getenv(name);
  return value == nullptr ? "" : value;
}

fs::path find_launcher() {
  std::error_code ignored;
  const fs::path prefix = this_program().parent_path().parent_path();
  const fs::path installed = prefix / KILLDICE_INSTALLED_PACKAGE;
  for (const fs::path& package : {installed, fs::path(KILLDICE_SOURCE_PACKAGE)}) {
    fs::path launcher = package / "launch.py";
    if (package.is_absolute() && fs::is_regular_file(launcher, ignored)) return launcher;
  }
  throw model::InputError(fmt::format(
      "the part of killdice that draws reports is missing from {}; install killdice again",
      installed.string()));
}

/// Each once. Two links to one program both count, as either may be a virtual environment's.
std::vector<std::string> pythons_at_hand() {
  std::vector<std::string> found;
  std::istringstream path(environment("PATH") + ":/usr/bin");
  for (std::string folder; std::getline(path, folder, ':');) {
    // A relative entry would run a program from the current folder, which may be anyone's.
    if (!folder.starts_with('/')) continue;
    std::error_code ignored;
    const fs::path real_folder = fs::weakly_canonical(folder, ignored);
    for (const char* name : {"python3", "python"}) {
      const std::string python = real_folder / name;
      if (access(python.c_str(), X_OK) != 0) continue;
      if (std::find(found.begin(), found.end(), python) == found.end()) found.push_back(python);
      break;
    }
  }
  return found;
}

std::string find_python(const fs::path& launcher, const std::stop_token& stop) {
  const std::string chosen = environment("KILLDICE_PYTHON");
  const std::vector<std::string> pythons = chosen.empty() ? pythons_at_hand() : std::vector{chosen};
  for (const std::string& python : pythons) {
    if (run_process({python, launcher}, Messages::hidden, stop) == kCanDraw) return python;
    stop_if_asked(stop);
  }
  if (!chosen.empty()) {
    throw model::InputError(
        fmt::format("a report needs {}, and KILLDICE_PYTHON = {} does not have them; {}, or unset "
                    "KILLDICE_PYTHON",
                    kNeeds, chosen, kInstall));
  }
  throw model::InputError(fmt::format(
      "a report needs {}, and {}; {}, or set KILLDICE_PYTHON to a Python that has them", kNeeds,
      pythons.empty() ? "there is no Python on the PATH"
                      : "they are not in " + model::list_of(pythons, "or"),
      kInstall));
}

}  // namespace

Reporter::Reporter(const std::stop_token& stop)
    : launcher_(find_launcher()), python_(find_python(launcher_, stop)) {}

ExitCode Reporter::draw(const fs::path& folder, const Arguments& arguments,
                        const std::stop_token& stop) const {
  std::vector<std::string> words = {python_, launcher_, "--program", this_program()};
  for (const char* flag : {"--force", "--quiet"}) {
    if (arguments.has(flag)) words.emplace_back(flag);
  }
  words.insert(words.end(), {"--", folder});
  const std::optional<int> status = run_process(words, Messages::shown, stop);
  stop_if_asked(stop);
  if (status == static_cast<int>(ExitCode::interrupted)) throw Interrupted();
  for (const ExitCode code : {ExitCode::done, ExitCode::bad_input, ExitCode::could_not_write}) {
    if (status == static_cast<int>(code)) return code;
  }
  throw WriteError(fmt::format("{} failed while drawing {}; the results are untouched", python_,
                               report_page(folder).string()));
}

ExitCode run_and_report(const Command& command, const Arguments& arguments,
                        const std::stop_token& stop) {
  const std::optional<std::string> folder = arguments.value("--out");
  if (!folder) throw model::InputError("--report draws a result folder; add --out DIR");
  if (arguments.value("--shard").value_or("1/1") != "1/1") {
    throw model::InputError(
        "--report cannot draw one piece of a job; leave it out here, and give it to 'killdice "
        "merge'");
  }
  const Reporter reporter(stop);
  const ExitCode outcome = command.run(arguments, stop);
  if (arguments.has("--dry-run")) return outcome;
  set_resume_advice(fmt::format("the results are whole, and 'killdice report {}' draws them",
                                shell_quoted(*folder)));
  const ExitCode drawn = reporter.draw(*folder, arguments, stop);
  if (drawn != ExitCode::done) return drawn;

  const std::string page = report_page(*folder).string();
  const Format format = read_format(arguments, true);
  if (format == Format::csv || format == Format::json) {
    note("the report is " + page);  // standard output is for a program to read
  } else {
    print(fmt::format("Report: {}\n", page));
  }
  return outcome;
}

}  // namespace killdice::sim
