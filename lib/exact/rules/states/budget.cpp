#include "exact/rules/states/budget.hpp"

#include <fmt/format.h>

#include "model/errors.hpp"

namespace killdice::exact::rules {
namespace {

/// Nobody knows beforehand what a solve will need. Those that stay below this run side by side, and
/// one that passes it leases all that there is.
constexpr std::uint64_t kBytesWithoutLease = 32'000'000;

constexpr Work kWorkToAllocate = 40;
/// New memory is cleared by the system, and then copied into.
constexpr std::uint64_t kBytesToAStep = 4;

}  // namespace

void refuse_as_too_large(const OverBudget& excess) {
  throw model::Refusal(
      fmt::format("too large for the exact engine: following every course that these rules can "
                  "take would need too much {}",
                  excess.of_memory() ? "memory" : "time"),
      "vector");
}

void Budget::take(std::uint64_t bytes) {
  if (held_ + bytes > kMostBytes) throw OverBudget(true);
  spend(kWorkToAllocate + bytes / kBytesToAStep);
  if (held_ + bytes > kBytesWithoutLease && !lease_) {
    lease_.emplace(Cost{.bytes = kMostBytes}, stop_);
  }
  held_ += bytes;
}

}  // namespace killdice::exact::rules
