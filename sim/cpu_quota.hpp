#pragma once

#include <filesystem>

namespace killdice::sim {

/// The processors that this process's control groups let it keep busy, rounded up; 0 if they set no
/// quota. OpenMP knows of a set of processors, but not of a share of their time. `root` is for
/// tests.
int cpu_quota(const std::filesystem::path& root = "/");

}  // namespace killdice::sim
