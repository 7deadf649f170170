#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>

namespace killdice::sim {

/// A line on standard error with the share done, the rate and the time left. It is drawn only on a
/// terminal, only once the work has taken a moment, and is rubbed out at the end.
class ProgressBar {
 public:
  /// `caption` says what is being done, if the command does several things: "round 2".
  explicit ProgressBar(std::string caption = "");
  ~ProgressBar();
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;

  /// `share` is 0 to 1, counting work saved by an earlier run, and `new_trials` were played since
  /// the last call. It is cheap to call often.
  void update(double share, std::uint64_t new_trials = 0);

 private:
  using Clock = std::chrono::steady_clock;

  std::string line(double share, double seconds) const;

  std::string caption_;
  std::size_t columns_;
  Clock::time_point start_ = Clock::now();
  Clock::time_point next_drawing_;
  std::optional<double> first_share_;
  std::uint64_t trials_ = 0;
};

}  // namespace killdice::sim
