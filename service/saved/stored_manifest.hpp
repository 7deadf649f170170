#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "service/core/manifest.hpp"

namespace killdice::service {

/// What killdice needs back from a manifest.
struct StoredManifest {
  std::int64_t format = 0;
  std::string version{};
  /// The rest is read only from a format that this release knows.
  std::string job{};
  std::uint64_t stream = 0;
  std::string command_line{};
  std::string title{};
  std::string description{};
  std::string metric{};
  std::vector<std::string> set{};
  std::optional<Shard> shard{};
  bool complete = false;
  /// An unfinished job's files have no check yet.
  std::map<std::string, std::optional<formats::FileCheck>> files{};
  /// The rules files as they were worded, comments and all; empty for a built-in.
  std::string rules_text{};
  /// The names of all the rules files whose text it has.
  std::vector<std::string> packed{};
  /// What tells one job from another in words: "seed" and "1", "defender.hmg" and "2".
  std::vector<std::pair<std::string, std::string>> facts{};

  bool is_newer() const { return format > kFormat; }
};

/// Empty unless the text is a sound manifest of killdice's.
std::optional<StoredManifest> parse_manifest(std::string_view text);

/// The first thing in which `stored` is not `wanted`: "its seed is 2, not 1".
std::string difference(const StoredManifest& stored, const StoredManifest& wanted);

}  // namespace killdice::service
