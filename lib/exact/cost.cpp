#include "exact/cost.hpp"

#include <fmt/core.h>

#include <condition_variable>
#include <mutex>

#include "model/errors.hpp"

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace killdice::exact {
namespace {

constexpr double kMostSteps = 6e10;
constexpr std::size_t kWorthReturning = 8'000'000;

struct Pool {
  std::mutex mutex;
  std::condition_variable_any freed;
  std::size_t leased = 0;
};

Pool& pool() {
  static Pool shared;
  return shared;
}

/// glibc keeps what a thread frees for that thread, where no other solve could use it.
void return_freed_memory() {
#ifdef __GLIBC__
  malloc_trim(0);
#endif
}

}  // namespace

void check_affordable(const Cost& cost, std::string_view cause) {
  const bool fits = cost.bytes <= static_cast<double>(kMostBytes);
  if (fits && cost.steps <= kMostSteps) return;
  throw model::Refusal(fmt::format("too large for the exact engine: {} would take too {}", cause,
                                   fits ? "long" : "much memory"),
                       "vector");
}

MemoryLease::MemoryLease(const Cost& cost, const std::stop_token& stop)
    : bytes_(static_cast<std::size_t>(cost.bytes)) {
  std::unique_lock lock(pool().mutex);
#ifndef __EMSCRIPTEN__  // where there is no other thread to wait for
  pool().freed.wait(lock, stop, [&] { return pool().leased + bytes_ <= kMostBytes; });
#endif
  check_stop(stop);
  pool().leased += bytes_;
}

MemoryLease::~MemoryLease() {
  if (bytes_ >= kWorthReturning) return_freed_memory();
  const std::lock_guard lock(pool().mutex);
  pool().leased -= bytes_;
  pool().freed.notify_all();
}

}  // namespace killdice::exact
