#pragma once

#include <filesystem>
#include <stop_token>
#include <string>

namespace killdice::sim {

/// The brief of a result folder's report, from its manifest and its tables alone. Throws InputError
/// unless they are those of a whole, finished job, and sound.
std::string folder_brief(const std::filesystem::path& folder, const std::stop_token& stop);

}  // namespace killdice::sim
