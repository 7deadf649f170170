#include "sim/cpu_quota.hpp"

#include <algorithm>
#include <cmath>
#include <fstream>
#include <limits>
#include <string>

namespace killdice::sim {
namespace {

constexpr double kNoQuota = std::numeric_limits<int>::max();

/// Version 2 has "150000 100000" or "max 100000" in one file. Version 1 has a file for each number,
/// and -1 for no quota.
double quota_of(const std::filesystem::path& group) {
  double time = 0;
  double period = 0;
  if (!(std::ifstream(group / "cpu.max") >> time >> period)) {
    std::ifstream(group / "cpu.cfs_quota_us") >> time;
    std::ifstream(group / "cpu.cfs_period_us") >> period;
  }
  return time > 0 && period > 0 ? time / period : kNoQuota;
}

}  // namespace

int cpu_quota(const std::filesystem::path& root) {
  double least = kNoQuota;
  std::ifstream groups(root / "proc/self/cgroup");
  // Each line is "number:controllers:/path", with no controllers in version 2.
  for (std::string number, controllers, path; std::getline(groups, number, ':') &&
                                              std::getline(groups, controllers, ':') &&
                                              std::getline(groups, path);) {
    if (!controllers.empty() && ("," + controllers + ",").find(",cpu,") == std::string::npos)
      continue;
    // A group is bound by those above it too, and a container sees only the top one.
    std::filesystem::path group = root / "sys/fs/cgroup" / (controllers.empty() ? "" : "cpu");
    least = std::min(least, quota_of(group));
    for (const auto& part : std::filesystem::path(path).relative_path()) {
      least = std::min(least, quota_of(group /= part));
    }
  }
  return least < kNoQuota ? static_cast<int>(std::ceil(least)) : 0;
}

}  // namespace killdice::sim
