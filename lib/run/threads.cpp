#include "run/threads.hpp"

#ifdef _OPENMP
#include <omp.h>
#endif

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <map>
#include <memory>
#include <mutex>
#include <system_error>
#include <thread>
#include <vector>

namespace killdice::runner {

#ifdef _OPENMP
namespace {

/// The memory that is kept free for the work when threads would use up the address space.
constexpr std::size_t kSpareBytes = 96 << 20;
constexpr std::size_t kSpareBytesPerThread = 8 << 20;

int threads_wanted(const Method& method) {
  if (method.threads > 0) return method.threads;
  const bool chosen = std::getenv("OMP_NUM_THREADS") != nullptr;
  const int usual = omp_get_max_threads();
  return chosen || method.quota == 0 ? usual : std::min(usual, method.quota);
}

/// OpenMP ends the process when it cannot start a thread, so they are tried out first.
int threads_that_start(int wanted) {
  std::mutex gate;
  std::vector<std::jthread> started;
  std::vector<std::unique_ptr<char[]>> spare;
  const std::scoped_lock until_all_have_started(gate);
  try {
    while (std::ssize(started) + 1 < wanted) {
      spare.emplace_back(new char[spare.empty() ? kSpareBytes : kSpareBytesPerThread]);
      started.emplace_back([&gate] { const std::scoped_lock passing(gate); });
    }
  } catch (const std::system_error&) {
    // A limit on threads, or no room for a stack: those that have started will do.
  } catch (const std::bad_alloc&) {
    // The same, for the memory that they would work in.
  }
  return static_cast<int>(started.size()) + 1;
}

int start_team(int wanted) {
  int size = 1;
#pragma omp parallel num_threads(threads_that_start(wanted))
#pragma omp master
  size = omp_get_num_threads();
  return size;
}

}  // namespace

int thread_count(const Method& method) {
  // OpenMP keeps a team for each thread that calls it, so the answer holds for later runs.
  thread_local std::map<int, int> granted;
  const int wanted = std::min(threads_wanted(method), omp_get_thread_limit());
  if (!granted.contains(wanted)) granted[wanted] = start_team(wanted);
  return granted[wanted];
}

void share_out(const Method& method, int jobs, const std::function<void(int job)>& work) {
  static std::atomic<int> callers = 0;
  std::vector<std::exception_ptr> failures(jobs);
  std::atomic<int> next = 0;
  const auto take_jobs = [&] {
    for (int job = next++; job < jobs; job = next++) {
      try {
        work(job);
      } catch (...) {
        failures[job] = std::current_exception();
      }
    }
  };
  // A run's own threads are held by its scheduler, so these are others.
  const int threads =
      std::min(jobs, std::min(threads_wanted(method), omp_get_thread_limit()) / ++callers);
  std::vector<std::jthread> helpers;
  try {
    while (std::ssize(helpers) + 1 < threads) helpers.emplace_back(take_jobs);
  } catch (const std::system_error&) {
    // Those that have started will do.
  }
  take_jobs();
  helpers.clear();
  --callers;
  for (const std::exception_ptr& failure : failures) {
    if (failure) std::rethrow_exception(failure);
  }
}
#else
int thread_count(const Method& /*method*/) { return 1; }

void share_out(const Method& /*method*/, int jobs, const std::function<void(int job)>& work) {
  for (int job = 0; job < jobs; ++job) work(job);
}
#endif

}  // namespace killdice::runner
