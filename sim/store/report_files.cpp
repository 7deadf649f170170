#include "sim/store/report_files.hpp"

#include <fmt/core.h>

#include "model/errors.hpp"
#include "sim/errors.hpp"
#include "sim/store/files.hpp"
#include "sim/store/seal.hpp"
#include "sim/store/user_files.hpp"

// report/killdice_report/files.py leaves the marks, and looks for them again before it writes.
namespace killdice::sim {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMarkWithinBytes = 4096;
/// Many times the size of any file that a report writes.
constexpr std::size_t kMostReportBytes = std::size_t{128} << 20;

fs::path report_workbook(const fs::path& folder) { return folder / "results.xlsx"; }

bool is_link(const fs::path& path) {
  std::error_code ignored;
  return fs::is_symlink(path, ignored);
}

/// `Seal::broken` for any file that is not known to be a report's. One that has only its mark, and
/// no seal, may have been changed unseen. A report sets such a file aside.
Seal seal_of(const fs::path& path) {
  const std::string mark = path.extension() == ".html"
                               ? R"(<meta name="generator" content="killdice)"
                               : fmt::format("killdice report ({})", path.stem().string());
  try {
    if (is_link(path)) return Seal::broken;
    const bool is_workbook = path.extension() == ".xlsx";
    if (!is_workbook && read_start(path, kMarkWithinBytes).find(mark) == std::string::npos)
      return Seal::broken;
    const Seal seal = seal_in(read_start(path, kMostReportBytes), path.extension().string());
    return is_workbook && seal == Seal::none ? Seal::broken : seal;
  } catch (const WriteError&) {
    return Seal::broken;  // what cannot be read is not known to be ours
  }
}

bool has_figures_folder(const fs::path& folder) {
  std::error_code ignored;
  return fs::is_directory(fs::symlink_status(folder / "figures", ignored));
}

/// The page, the workbook and every picture, whoever made them.
std::vector<fs::path> possible_report_files(const fs::path& folder) {
  std::vector<fs::path> found = {report_page(folder), report_workbook(folder)};
  if (!has_figures_folder(folder)) return found;
  std::error_code ignored;
  for (const fs::path& file : fs::directory_iterator(folder / "figures", ignored)) {
    if (file.extension() == ".png" || file.extension() == ".svg") found.push_back(file);
  }
  return found;
}

}  // namespace

fs::path report_page(const fs::path& folder) { return folder / "report.html"; }

std::vector<fs::path> report_files(const fs::path& folder) {
  std::vector<fs::path> found = possible_report_files(folder);
  std::erase_if(found, [](const fs::path& file) { return seal_of(file) != Seal::whole; });
  return found;
}

void require_room_for_report(const fs::path& folder, const std::vector<std::string>& figures,
                             bool force) {
  std::vector<fs::path> wanted = {report_page(folder), report_workbook(folder)};
  if (!has_figures_folder(folder)) {
    wanted.push_back(folder / "figures");
  } else {
    for (const std::string& name : figures) {
      for (const char* ending : {".png", ".svg"})
        wanted.push_back(folder / "figures" / (name + ending));
    }
  }
  for (const fs::path& file : possible_report_files(folder))
    refuse_to_replace_an_input(file, "--out");
  for (const fs::path& file : wanted) {
    refuse_to_replace_an_input(file, "--out");
    if (force || !is_there(file) || seal_of(file) != Seal::broken) continue;
    throw model::InputError(fmt::format(
        "the report would replace {}, which killdice did not write as it now stands; move it, or "
        "add --force",
        file.string()));
  }
}

}  // namespace killdice::sim
