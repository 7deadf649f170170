#include <algorithm>
#include <chrono>

#include "calls.hpp"
#include "checked_executor.hpp"
#include "job.hpp"

namespace killdice::web {
namespace {

constexpr std::uint64_t kFewestRoughTrials = 16;
constexpr std::uint64_t kMostRoughTrials = 65'536;
constexpr std::uint64_t kRoughGrowth = 4;
/// A step that took longer than this is the last, since the next would be felt under a slider.
constexpr std::chrono::milliseconds kLongestRoughStep{4};

/// Plays a run to ever higher goals, while they are quick.
class RoughExecutor : public CheckedExecutor {
 public:
  explicit RoughExecutor(Job& job) : CheckedExecutor(job.method()), job_(job) {}

  void play(const analysis::Round& round, const Receiver& receive) override {
    runner::Task task = round.task(0);
    const std::uint64_t most = std::min(task.trials, kMostRoughTrials);
    task.trials = std::min(most, kFewestRoughTrials);
    // The first step also builds the tables, so it is not held to the time.
    std::optional<Clock::time_point> start;
    task.next_goal = [&](const model::Tally& tally) -> std::optional<std::uint64_t> {
      trials_ = tally.trials;
      const Clock::time_point now = Clock::now();
      if (now - std::exchange(start, now).value_or(now) > kLongestRoughStep) return std::nullopt;
      return std::min(most, kRoughGrowth * tally.trials);
    };
    CheckedExecutor::play({"", 1, [&](std::size_t) { return task; }}, receive);
    if (!is_exact()) job_.settle(service::Field::trials, std::to_string(trials_));
  }

  bool is_provisional() const override { return true; }
  std::uint64_t trials() const { return trials_; }

 private:
  using Clock = std::chrono::steady_clock;

  Job& job_;
  std::uint64_t trials_ = 0;
};

}  // namespace

Json ask(PageFrontEnd& front, const Json& request) {
  Job job(front, request.at("question"));
  CheckedExecutor executor(job.method(), front.progress_watcher());
  return job.answer(executor);
}

Json ask_roughly(PageFrontEnd& front, const Json& request) {
  Job job(front, request.at("question"));
  RoughExecutor executor(job);
  Json reply = {{"wanted", job.plan().trials.value_or(0)}};
  reply["answer"] = job.answer(executor);
  reply["played"] = executor.trials();
  return reply;
}

}  // namespace killdice::web
