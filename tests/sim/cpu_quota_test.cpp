#include "sim/cpu_quota.hpp"

#include <unistd.h>

#include <fstream>
#include <map>

#include "support/catch.hpp"

namespace {

int quota_with(const std::map<std::string, std::string>& files) {
  const auto root =
      std::filesystem::temp_directory_path() / ("killdice-root-" + std::to_string(getpid()));
  for (const auto& [name, text] : files) {
    std::filesystem::create_directories((root / name).parent_path());
    std::ofstream(root / name) << text;
  }
  const int quota = killdice::sim::cpu_quota(root);
  std::filesystem::remove_all(root);
  return quota;
}

}  // namespace

TEST_CASE("the quota is the tightest of the process's control groups") {
  CHECK(quota_with({}) == 0);
  CHECK(quota_with({{"proc/self/cgroup", "0::/\n"}, {"sys/fs/cgroup/cpu.max", "max 100000\n"}}) ==
        0);
  CHECK(quota_with({{"proc/self/cgroup", "0::/jobs/mine\n"},
                    {"sys/fs/cgroup/jobs/cpu.max", "150000 100000\n"},
                    {"sys/fs/cgroup/jobs/mine/cpu.max", "800000 100000\n"}}) == 2);
  CHECK(quota_with({{"proc/self/cgroup", "5:cpuset:/other\n4:cpu,cpuacct:/unseen\n"},
                    {"sys/fs/cgroup/cpu/cpu.cfs_quota_us", "50000\n"},
                    {"sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000\n"}}) == 1);
}
