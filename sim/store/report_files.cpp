#include "sim/store/report_files.hpp"

#include <fmt/core.h>

#include "sim/errors.hpp"
#include "sim/store/files.hpp"

namespace killdice::sim {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMarkWithinBytes = 4096;

bool has_mark(const fs::path& path, std::string_view mark) {
  try {
    return read_start(path, kMarkWithinBytes).find(mark) != std::string::npos;
  } catch (const WriteError&) {
    return false;  // what cannot be read is not known to be ours
  }
}

}  // namespace

fs::path report_page(const fs::path& folder) { return folder / "report.html"; }

std::vector<fs::path> report_files(const fs::path& folder) {
  std::vector<fs::path> found;
  const fs::path page = report_page(folder);
  if (has_mark(page, R"(<meta name="generator" content="killdice)")) found.push_back(page);
  std::error_code ignored;
  for (const fs::path& figure : fs::directory_iterator(folder / "figures", ignored)) {
    const bool is_image = figure.extension() == ".png" || figure.extension() == ".svg";
    if (is_image && has_mark(figure, fmt::format("killdice report ({})", figure.stem().string()))) {
      found.push_back(figure);
    }
  }
  return found;
}

}  // namespace killdice::sim
