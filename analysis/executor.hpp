#pragma once

#include <exception>
#include <functional>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <utility>

#include "run/runner.hpp"

// The one way by which an analysis has tasks played. An analysis asks for the same tasks in the
// same order every time, so an executor that remembers past results can resume one.
namespace killdice::analysis {

/// Tasks that can be played at the same time.
struct Round {
  /// A few words for whoever is waiting: "finalists". Empty for a command's only round.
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

  /// Whether saved work goes on with this task. An analysis that has a choice of ways keeps to the
  /// one that its work was begun in.
  virtual bool has_saved(const runner::Task& /*task*/) { return false; }

  /// Whether what it plays is only a part of a job, or a first look at it.
  virtual bool is_provisional() const { return false; }

  /// Gives `receive` each task's result, in order.
  virtual void play(const Round& round, const Receiver& receive) = 0;

 private:
  runner::Method method_;
};

/// For a task that is not to be skipped. Throws InputError, with the reason, if it was.
const model::Outcome& outcome_of(const runner::CellResult& played);

/// Why these values do not fit together, if they do not.
std::optional<model::Problem> conflict_in(const model::Settings& settings);

/// The stop token ended an analysis.
class Stopped : public std::exception {
 public:
  const char* what() const noexcept override { return "the analysis was stopped"; }
};

/// How far a round has come. Whoever waits is told at its start, some ten times a second, and at
/// its end.
struct Progress {
  enum class Moment { start, middle, end };

  /// The round's.
  std::string_view purpose;
  Moment moment = Moment::middle;
  /// From 0 to 1, counting any work that was saved earlier.
  double share = 0;
  /// Those played since the last report.
  std::uint64_t new_trials = 0;
};

using OnProgress = std::function<void(const Progress&)>;

/// Plays tasks on the method's engine and threads.
class EngineExecutor : public Executor {
 public:
  explicit EngineExecutor(runner::Method method, std::stop_token stop = {},
                          OnProgress on_progress = {})
      : Executor(std::move(method)), stop_(std::move(stop)), on_progress_(std::move(on_progress)) {}

  /// Throws Stopped soon after a stop is requested.
  void play(const Round& round, const Receiver& receive) override;

  /// The trials that it has played, and the time that it has spent playing.
  std::uint64_t trials_played() const { return trials_played_; }
  double seconds_playing() const { return seconds_playing_; }

 protected:
  /// Where an executor that saves its work takes up a round, and how it hears of progress to save.
  struct Resumption {
    std::size_t first_task = 0;
    std::optional<runner::Checkpoint> checkpoint{};
    std::function<void(std::size_t task, const runner::Checkpoint&)> on_checkpoint{};
  };

  void play_from(const Resumption& from, const Round& round, const Receiver& receive);
  const std::stop_token& stop() const { return stop_; }

 private:
  std::stop_token stop_;
  OnProgress on_progress_;
  std::uint64_t trials_played_ = 0;
  double seconds_playing_ = 0;
};

}  // namespace killdice::analysis
