#include "sim/cli/options.hpp"
#include "sim/commands/commands.hpp"
#include "sim/report/folder_brief.hpp"
#include "sim/report/reporter.hpp"
#include "sim/store/manifest.hpp"
#include "sim/store/private_paths.hpp"
#include "sim/store/report_files.hpp"
#include "sim/terminal/console.hpp"

namespace killdice::sim {
namespace {

ExitCode report(const Arguments& arguments, const std::stop_token& stop) {
  const std::string& folder = arguments.positionals.front();
  if (folder.empty()) throw model::InputError("DIR is empty; name a folder that --out has written");
  if (arguments.has("--brief")) {
    print(folder_brief(folder, stop) + "\n");
    return ExitCode::done;
  }
  const ExitCode code = Reporter(stop).draw(folder, arguments, stop);
  if (code != ExitCode::done) return code;
  const std::string page = report_page(folder).string();
  const std::vector<std::string> packed = read_manifest(folder).value_or(StoredManifest{}).packed;
  if (!packed.empty()) note(packed_text(page, packed));
  print(page + "\n");
  return code;
}

}  // namespace

Command report_command() {
  return {
      {.name = "report",
       .summary = "Draw it, in one page that I can send",
       .examples = {"killdice report results/walls"},
       .operands = {{"DIR", "A folder that --out has written"}},
       .options = {option::force().with_help(
                       "Replace a page, a workbook or a figure that you wrote or changed"),
                   {{"brief"}, "", "Draw nothing, and print all that the page would say as JSON"},
                   option::quiet()}},
      report};
}

}  // namespace killdice::sim
