#pragma once

#include <cstddef>
#include <cstdint>
#include <exception>
#include <memory>
#include <optional>
#include <stop_token>
#include <vector>

#include "exact/cost.hpp"

namespace killdice::exact::rules {

/// Work is counted in steps of about a nanosecond, and never by the clock, so a question that is
/// answered once is answered always.
using Work = std::uint64_t;

inline constexpr Work kMostWork = 8'000'000'000;

/// A way for the dice to fall that is less likely than this is dropped. A solve has no time to drop
/// 10^10 of them, so they are missed only by the figures given a very rare test.
inline constexpr double kNegligible = 1e-24;

class OverBudget : public std::exception {
 public:
  explicit OverBudget(bool of_memory) : of_memory_(of_memory) {}
  bool of_memory() const { return of_memory_; }
  const char* what() const noexcept override { return "the exact engine passed its budget"; }

 private:
  bool of_memory_;
};

/// Throws Refusal.
[[noreturn]] void refuse_as_too_large(const OverBudget& excess);

/// The work and the memory that one solve has used.
class Budget {
 public:
  /// A `depth` below 1 has ways followed that are so many times rarer than usual.
  explicit Budget(std::stop_token stop, double depth = 1) : stop_(std::move(stop)), depth_(depth) {}

  /// Whether a way for the dice to fall is too rare to follow. Unless it is impossible, the solve
  /// is then marked as having dropped something.
  bool drops(double chance, double usual_least = kNegligible) {
    if (chance >= usual_least * depth_) [[likely]]
      return false;
    has_dropped_ |= chance > 0;
    return true;
  }
  bool has_dropped() const { return has_dropped_; }

  /// Throws OverBudget, or Stopped.
  void spend(Work work) {
    spent_ += work;
    if (spent_ > limit_) throw OverBudget(false);
    check_stop(stop_);
  }
  Work spent() const { return spent_; }
  /// Of all the work since the start.
  void set_limit(Work limit) { limit_ = limit; }

  /// Throws as `spend` does. A solve that grows large waits here for its turn.
  void take(std::uint64_t bytes);
  void give_back(std::uint64_t bytes) { held_ -= bytes; }

 private:
  std::stop_token stop_;
  double depth_;
  bool has_dropped_ = false;
  Work spent_ = 0;
  Work limit_ = kMostWork;
  std::uint64_t held_ = 0;
  std::optional<MemoryLease> lease_;
};

/// An allocator that charges a budget.
template <class T>
class Charged {
 public:
  using value_type = T;

  Charged(Budget& budget) : budget_(&budget) {}
  template <class Other>
  Charged(const Charged<Other>& other) : budget_(&other.budget()) {}

  T* allocate(std::size_t count) {
    budget_->take(std::uint64_t{count} * sizeof(T));
    return std::allocator<T>().allocate(count);
  }
  void deallocate(T* items, std::size_t count) {
    std::allocator<T>().deallocate(items, count);
    budget_->give_back(std::uint64_t{count} * sizeof(T));
  }

  Budget& budget() const { return *budget_; }
  bool operator==(const Charged&) const = default;

 private:
  Budget* budget_;
};

/// For whatever grows with the number of states.
template <class T>
using Store = std::vector<T, Charged<T>>;

}  // namespace killdice::exact::rules
