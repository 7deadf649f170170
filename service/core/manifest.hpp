#pragma once

#include <map>
#include <string>
#include <vector>

#include "formats/file_check.hpp"
#include "service/core/answer.hpp"
#include "service/core/job_spec.hpp"

// The text of manifest.json.
namespace killdice::service {

/// Goes up when a release writes folders that an earlier one would misread.
inline constexpr int kFormat = 1;

/// The release, as "1.2.3".
std::string version();

/// How far a job has come, and on what.
struct JobState {
  std::string command_line{};
  bool complete = false;
  std::map<std::string, formats::FileCheck> files{};
  /// The entries of its `analysis` object, in order.
  Details analysis{};
  std::string instruction_set{};
  int threads = 0;
  double seconds = 0;
  /// How many results were finished on each stream. Those of a rules file are counted only if
  /// the job was begun on an earlier one.
  std::map<int, std::uint64_t> cells_by_stream{};
};

std::string manifest_text(const JobSpec& spec, const JobState& state);

}  // namespace killdice::service
