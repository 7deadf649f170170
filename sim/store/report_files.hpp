#pragma once

#include <filesystem>
#include <vector>

namespace killdice::sim {

std::filesystem::path report_page(const std::filesystem::path& folder);

/// The page and the figures that `killdice report` drew in a folder. They are known by the marks
/// that it leaves in them, so a user's own files, and copies under other names, are not among them.
std::vector<std::filesystem::path> report_files(const std::filesystem::path& folder);

}  // namespace killdice::sim
