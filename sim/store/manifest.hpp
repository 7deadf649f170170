#pragma once

#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "service/core/manifest.hpp"
#include "sim/store/files.hpp"

// manifest.json as a folder has it. service/core/manifest.hpp words it.
namespace killdice::sim {

inline constexpr const char* kManifestName = "manifest.json";
inline constexpr std::size_t kMostManifestBytes = 8 << 20;

using service::JobSpec;
using service::JobState;
using service::kFormat;
using service::Shard;

/// What killdice needs back from a manifest.
struct StoredManifest {
  std::int64_t format = 0;
  std::string version{};
  /// The rest is read only from a format that this release knows.
  std::string job{};
  std::uint64_t stream = 0;
  std::string title{};
  std::string description{};
  std::string metric{};
  std::vector<std::string> set{};
  std::optional<Shard> shard{};
  bool complete = false;
  /// An unfinished job's files have no check yet.
  std::map<std::string, std::optional<FileCheck>> files{};
  /// The rules files as they were worded, comments and all; empty for a built-in.
  std::string rules_text{};
  /// The names of all the rules files whose text it has.
  std::vector<std::string> packed{};
  /// What tells one job from another in words: "seed" and "1", "defender.hmg" and "2".
  std::vector<std::pair<std::string, std::string>> facts{};

  bool is_newer() const { return format > kFormat; }
};

/// The service's text, without the names of the user's folders. `release` played the counts.
std::string manifest_to_send(const JobSpec& spec, const JobState& state,
                             const std::string& release);

/// Empty unless the text is a sound manifest of killdice's.
std::optional<StoredManifest> parse_manifest(std::string_view text);

/// Empty too if the folder has none.
std::optional<StoredManifest> read_manifest(const std::filesystem::path& folder);

/// The first thing in which `stored` is not `wanted`: "its seed is 2, not 1".
std::string difference(const StoredManifest& stored, const StoredManifest& wanted);

/// "results is in a newer format, 2, from killdice 2.0.0, ...".
std::string newer_format_message(const std::filesystem::path& folder, const StoredManifest& stored);

}  // namespace killdice::sim
