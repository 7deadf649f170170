#pragma once

#include <exception>
#include <functional>
#include <optional>
#include <stop_token>
#include <string>
#include <utility>

#include "run/runner.hpp"

// The one way by which an analysis has tasks played. An analysis asks for the same tasks in the
// same order every time, so an executor that remembers past results can resume one.
namespace killdice::analysis {

/// Tasks that can be played at the same time.
struct Round {
  /// A few words for whoever is waiting: "finalists".
  std::string purpose;
  std::size_t size = 0;
  runner::TaskSource task;
  /// The only metric that will be read, if there is just one. The others may come back empty.
  std::optional<std::size_t> metric{};
};

class Executor {
 public:
  using Receiver = std::function<void(std::size_t task, runner::CellResult result)>;

  explicit Executor(runner::Method method) : method_(std::move(method)) {}
  virtual ~Executor() = default;

  const runner::Method& method() const { return method_; }
  bool is_exact() const { return method_.engine == runner::Engine::exact; }

  /// Gives `receive` each task's result, in order.
  virtual void play(const Round& round, const Receiver& receive) = 0;

 private:
  runner::Method method_;
};

/// The stop token ended an analysis.
class Stopped : public std::exception {
 public:
  const char* what() const noexcept override { return "the analysis was stopped"; }
};

/// Plays tasks on the method's engine and threads.
class EngineExecutor : public Executor {
 public:
  /// Hears the trials played since it was last called.
  using OnProgress = std::function<void(std::uint64_t trials)>;

  explicit EngineExecutor(runner::Method method, std::stop_token stop = {},
                          OnProgress on_progress = {})
      : Executor(std::move(method)), stop_(std::move(stop)), on_progress_(std::move(on_progress)) {}

  /// Throws Stopped soon after a stop is requested.
  void play(const Round& round, const Receiver& receive) override;

 private:
  std::stop_token stop_;
  OnProgress on_progress_;
};

}  // namespace killdice::analysis
