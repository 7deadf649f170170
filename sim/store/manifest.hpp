#pragma once

#include <optional>
#include <string>

#include "service/saved/stored_manifest.hpp"
#include "sim/store/files.hpp"

// manifest.json as a folder has it. service/core/manifest.hpp words it, and service/saved reads it.
namespace killdice::sim {

inline constexpr const char* kManifestName = "manifest.json";
/// It holds the job's spreadsheets.
inline constexpr std::size_t kMostManifestBytes = 512 << 20;

using service::JobSpec;
using service::JobState;
using service::kFormat;
using service::parse_manifest;
using service::Shard;
using service::StoredManifest;

/// The service's text, without the names of the user's folders. `release` played the counts.
std::string manifest_to_send(const JobSpec& spec, const JobState& state,
                             const std::string& release);

/// Empty unless the folder has a sound manifest of killdice's.
std::optional<StoredManifest> read_manifest(const std::filesystem::path& folder);

/// "results is in a newer format, 2, from killdice 2.0.0, ...".
std::string newer_format_message(const std::filesystem::path& folder, const StoredManifest& stored);

}  // namespace killdice::sim
