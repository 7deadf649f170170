#include "run/runner.hpp"

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <deque>
#include <exception>
#include <mutex>
#include <utility>

#include "exact/cost.hpp"
#include "model/errors.hpp"
#include "run/cell.hpp"

namespace killdice::runner {
namespace {

using Clock = std::chrono::steady_clock;
using Lock = std::unique_lock<std::mutex>;

constexpr auto kProgressEvery = std::chrono::milliseconds(100);
constexpr auto kCheckpointEvery = std::chrono::seconds(1);
/// A thread takes about this much work at a time: enough to make the lock cheap, and little enough
/// to stop promptly.
constexpr auto kBatchTime = std::chrono::milliseconds(4);
/// The cells that may be open for each thread, which bounds memory and unsaved work.
constexpr std::size_t kOpenCellsPerThread = 4;

template <class Work>
auto in_cell(std::size_t cell, const Work& work) {
  try {
    return work();
  } catch (const model::Fault& fault) {
    throw CellFault(fault, cell);
  }
}

/// Shares the cells' blocks among threads. Each thread does the most urgent job that is free:
/// report to the listener, play blocks of the earliest cell that has some, or open the next cell.
class Scheduler {
 public:
  Scheduler(const Method& method, std::size_t cells, const TaskSource& source,
            const Listener& listener, std::stop_token stop)
      : method_(method),
        threads_(thread_count(method)),
        cells_(cells),
        source_(source),
        listener_(listener),
        stop_(std::move(stop)) {}

  bool run() {
#pragma omp parallel num_threads(threads_)
    work();

    Lock lock(mutex_);
    if (failure_) std::rethrow_exception(failure_);
    while (first_is_finished()) report(lock, false);
    report(lock, true);
    return first_ == cells_;
  }

 private:
  struct OpenCell {
    /// Null while a thread is building its tables.
    std::unique_ptr<Cell> cell;
    /// The blocks that take about `kBatchTime`, going by the last batch.
    std::uint64_t batch_blocks = 1;
  };

  void work() noexcept {
    Lock lock(mutex_);
    try {
      while (first_ < cells_ && !failure_ && !stop_.stop_requested()) {
        if (try_report(lock) || try_play(lock) || try_open(lock)) {
          changed_.notify_all();
        } else {
          changed_.wait_for(lock, kProgressEvery);
        }
      }
    } catch (const exact::Stopped&) {
      // The cell stays unopened or unfinished, so neither it nor any after it is reported.
    } catch (...) {
      if (!lock.owns_lock()) lock.lock();
      if (!failure_) failure_ = std::current_exception();
    }
    changed_.notify_all();
  }

  Cell* first_cell() const { return open_.empty() ? nullptr : open_.front().cell.get(); }
  bool first_is_finished() const { return first_cell() != nullptr && first_cell()->finished(); }

  bool try_report(Lock& lock) {
    if (reporting_ || !(first_is_finished() || Clock::now() >= next_progress_)) return false;
    reporting_ = true;
    report(lock, false);
    reporting_ = false;
    return true;
  }

  /// Tells the listener whatever is due, or all that there is if this is the `last` chance.
  void report(Lock& lock, bool last) {
    const auto now = Clock::now();
    const std::size_t number = first_;
    std::unique_ptr<Cell> finished;
    std::optional<Checkpoint> checkpoint;
    if (first_is_finished()) {
      finished = std::move(open_.front().cell);
      open_.pop_front();
      ++first_;
      next_checkpoint_ = now + kCheckpointEvery;
    } else if (first_cell() != nullptr && (last || now >= next_checkpoint_)) {
      checkpoint = first_cell()->checkpoint();
      next_checkpoint_ = now + kCheckpointEvery;
    }
    const bool progress_due = last || now >= next_progress_;
    if (progress_due) next_progress_ = now + kProgressEvery;
    const std::uint64_t trials = progress_due ? std::exchange(unreported_trials_, 0) : 0;

    lock.unlock();
    if (finished) listener_.on_result(number, finished->take_result());
    if (checkpoint && listener_.on_checkpoint) listener_.on_checkpoint(number, *checkpoint);
    if (progress_due && listener_.on_progress) listener_.on_progress(trials);
    finished.reset();
    lock.lock();
  }

  void count_up_to(std::uint64_t trials, std::uint64_t& counted) {
    if (trials > counted) unreported_trials_ += trials - std::exchange(counted, trials);
  }

  /// In the middle of a long block, its thread reports what is due, and gives up if the run has.
  void beat(std::uint64_t done, std::uint64_t& counted) {
    Lock lock(mutex_);
    count_up_to(done, counted);
    if (failure_ || stop_.stop_requested()) throw exact::Stopped();
    if (try_report(lock)) changed_.notify_all();
  }

  bool try_play(Lock& lock) {
    const auto found = std::find_if(open_.begin(), open_.end(), [](const OpenCell& open) {
      return open.cell && open.cell->has_blocks_to_hand_out();
    });
    if (found == open_.end()) return false;
    OpenCell& open = *found;  // it stays in the deque until its last batch is back
    const std::size_t number = first_ + static_cast<std::size_t>(found - open_.begin());
    const std::uint64_t fair_share = (open.cell->blocks_left() + threads_ - 1) / threads_;
    const Batch batch = open.cell->hand_out(std::min(open.batch_blocks, fair_share));

    lock.unlock();
    const auto start = Clock::now();
    std::uint64_t counted = 0;
    const auto on_beat = [&](std::uint64_t done) { beat(done, counted); };
    model::Tally tally = in_cell(number, [&] { return open.cell->play(batch, on_beat); });
    const auto block_time = (Clock::now() - start) / (batch.end - batch.first) + Clock::duration(1);
    lock.lock();

    open.batch_blocks = std::max<std::uint64_t>(1, kBatchTime / block_time);
    count_up_to(tally.trials, counted);
    open.cell->take_back(batch, std::move(tally));
    return true;
  }

  bool try_open(Lock& lock) {
    const std::size_t number = first_ + open_.size();
    if (number == cells_ || open_.size() >= kOpenCellsPerThread * threads_) return false;
    OpenCell& open = open_.emplace_back();

    lock.unlock();
    std::uint64_t counted = 0;
    const auto on_beat = [&](std::uint64_t done) { beat(done, counted); };
    auto cell = in_cell(
        number, [&] { return std::make_unique<Cell>(method_, source_(number), stop_, on_beat); });
    lock.lock();

    open.cell = std::move(cell);
    return true;
  }

  const Method& method_;
  const int threads_;
  const std::size_t cells_;
  const TaskSource& source_;
  const Listener& listener_;
  const std::stop_token stop_;

  std::mutex mutex_;
  std::condition_variable changed_;
  /// The cells from `first_` on that have been opened and not yet reported.
  std::deque<OpenCell> open_;
  std::size_t first_ = 0;
  bool reporting_ = false;
  std::uint64_t unreported_trials_ = 0;
  Clock::time_point next_progress_ = Clock::now() + kProgressEvery;
  Clock::time_point next_checkpoint_ = Clock::now() + kCheckpointEvery;
  std::exception_ptr failure_;
};

}  // namespace

bool run_cells(const Method& method, std::size_t cells, const TaskSource& source,
               const Listener& listener, const std::stop_token& stop) {
  return Scheduler(method, cells, source, listener, stop).run();
}

model::Outcome run_one(const Method& method, const Task& task) {
  CellResult only;
  run_cells(method, 1, [&](std::size_t) { return task; },
            {[&](std::size_t, CellResult result) { only = std::move(result); }});
  if (!only.outcome) throw model::InputError(only.skip_reason);
  return std::move(*only.outcome);
}

}  // namespace killdice::runner
