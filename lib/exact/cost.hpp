#pragma once

#include <cstddef>
#include <exception>
#include <stop_token>
#include <string_view>

// What a solve may spend, and how it is cut short.
namespace killdice::exact {

/// For all solves together. The rest of the promised gigabyte is left to the allocator and the
/// program.
inline constexpr std::size_t kMostBytes = 640'000'000;

/// Worked out from the scenario alone, so that every machine refuses the same scenarios. Both
/// figures lean high.
struct Cost {
  /// One step is about a nanosecond's work.
  double steps = 0;
  double bytes = 0;
};

/// Throws Refusal if the cost is beyond the limits. `cause` says what makes the scenario large.
void check_affordable(const Cost& cost, std::string_view cause);

/// A solve was asked to stop, and has no answer.
class Stopped : public std::exception {
 public:
  const char* what() const noexcept override { return "the exact engine was stopped"; }
};

inline void check_stop(const std::stop_token& stop) {
  if (stop.stop_requested()) throw Stopped();
}

/// A part of the memory that all the solves in the process share. Making one waits until that much
/// is free, and throws Stopped if `stop` is requested first.
class MemoryLease {
 public:
  /// The cost must be affordable.
  MemoryLease(const Cost& cost, const std::stop_token& stop);
  ~MemoryLease();
  MemoryLease(const MemoryLease&) = delete;
  MemoryLease& operator=(const MemoryLease&) = delete;

 private:
  std::size_t bytes_;
};

}  // namespace killdice::exact
