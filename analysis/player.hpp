#pragma once

#include <exception>
#include <functional>
#include <optional>
#include <stop_token>
#include <string>
#include <utility>

#include "run/runner.hpp"

// The one way by which an analysis has tasks played. An analysis asks for the same tasks in the
// same order every time, so a list of past results is all that it takes to resume one.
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

class Player {
 public:
  using Receiver = std::function<void(std::size_t task, runner::CellResult result)>;

  explicit Player(runner::Method method) : method_(std::move(method)) {}
  virtual ~Player() = default;

  const runner::Method& method() const { return method_; }
  bool is_exact() const { return method_.engine == runner::Engine::exact; }

  /// Gives `receive` each task's result, in order.
  virtual void play(const Round& round, const Receiver& receive) = 0;

 private:
  runner::Method method_;
};

/// Keeps results from one attempt at an analysis to the next, in the order that they were played.
class Memory {
 public:
  virtual ~Memory() = default;

  /// The next result of an earlier attempt, until there are none left.
  virtual std::optional<runner::CellResult> recall() = 0;
  /// How far that attempt came with the task after its last result. It is given once.
  virtual std::optional<runner::Checkpoint> recall_unfinished() = 0;

  virtual void keep(const runner::CellResult& result) = 0;
  virtual void keep_unfinished(const runner::Checkpoint& checkpoint) = 0;
};

/// Hears how the work is going. Any of these may be empty.
struct Watcher {
  /// A round begins, and its first `recalled` tasks need no playing.
  std::function<void(const Round& round, std::size_t recalled)> on_round{};
  std::function<void(const runner::CellResult& result)> on_result{};
  /// The trials played since the last call.
  std::function<void(std::uint64_t trials)> on_trials{};
};

/// The stop token ended an analysis.
class Stopped : public std::exception {
 public:
  const char* what() const noexcept override { return "the analysis was stopped"; }
};

/// Plays tasks on the method's engine and threads.
class EnginePlayer : public Player {
 public:
  /// `memory` may be null, and otherwise must outlive the player.
  explicit EnginePlayer(runner::Method method, std::stop_token stop = {}, Watcher watcher = {},
                        Memory* memory = nullptr);

  /// Throws Stopped, after all that was played has gone to the memory.
  void play(const Round& round, const Receiver& receive) override;

 private:
  std::size_t replay(const Round& round, const Receiver& receive);

  std::stop_token stop_;
  Watcher watcher_;
  Memory* memory_;
};

}  // namespace killdice::analysis
