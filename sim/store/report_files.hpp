#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace killdice::sim {

std::filesystem::path report_page(const std::filesystem::path& folder);

/// The page, workbook and figures that `killdice report` wrote in a folder. They are known by the
/// marks and seals that it leaves in them, so a user's own files, those that she has changed,
/// copies under other names and links are not among them.
std::vector<std::filesystem::path> report_files(const std::filesystem::path& folder);

/// Throws InputError if a report in this folder could replace one of the command's inputs; or,
/// unless it is forced, if its page, its workbook or one of these figures is there and is not
/// killdice's.
void require_room_for_report(const std::filesystem::path& folder,
                             const std::vector<std::string>& figures, bool force);

}  // namespace killdice::sim
