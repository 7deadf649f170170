#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <string>

#include "service/core/answer.hpp"
#include "sim/cli/command_line.hpp"
#include "sim/store/folder.hpp"

namespace killdice::sim {

/// The executor of a command that plays trials, with or without --out: the folder and its lock, the
/// journal, the files and the manifest.
///
///   Job job(arguments, front, inquiry.job());   // after all the input has been checked
///   const service::Answer answer = inquiry.answer(job);
///   job.finish(answer);
class Job : public analysis::EngineExecutor {
 public:
  /// Gives the result of a task that was played elsewhere. It is asked for every one, in order,
  /// with what an earlier run saved of it.
  using Fetch = std::function<SavedResult(std::size_t task, std::optional<SavedResult> earlier)>;

  /// Reads --out and --force, and takes the folder; see ResultFolder.
  Job(const Arguments& arguments, CommandLine& front, JobSpec spec, const PlanSource& plan = {},
      std::string release = service::version());

  /// Results and checkpoints go to the journal, and those that an earlier run left there are given
  /// back instead of being played. So a command resumes by asking for the same rounds in order.
  void play(const analysis::Round& round, const Receiver& receive) override;

  bool has_saved(const runner::Task& task) override;
  bool is_provisional() const override { return spec_.shard && spec_.shard->count > 1; }

  /// From now on results are fetched and not played. They took other processes so many seconds.
  void gather_from(Fetch fetch, double seconds);

  /// One of the spec's files, to be written as results come and committed by `finish`. Null if
  /// there is no --out, or the folder has the finished file already.
  WholeFile* open_file(const std::string& name);

  /// Writes the answer's tables, the opened files and last the manifest, which says whether the job
  /// is `complete`.
  void finish(const service::Answer& answer, bool complete = true);

  /// Finishes a job whose later cells came to a fault in the rules. What another release finished
  /// is not replaced by that.
  void finish_in_part(const service::Answer& answer);

  const JobSpec& spec() const { return spec_; }
  int threads() const { return state_.threads; }
  /// Empty for an engine that chooses none.
  const std::string& instruction_set() const { return state_.instruction_set; }

 private:
  using Clock = std::chrono::steady_clock;

  std::optional<SavedResult> restore(const runner::Task& task);
  std::size_t restore(const analysis::Round& round, const Receiver& receive);
  void gather(const analysis::Round& round, const Receiver& receive);
  bool is_on_earlier_stream() const;
  void give_up_saved_work();
  void announce_resumption(bool has_checkpoint);
  void note_files_left_alone(const std::string& why);
  void hand_over(std::size_t task, SavedResult saved, const Receiver& receive);
  void keep(const runner::Task& task, const SavedResult& saved);
  void append(const runner::Task& task, int stream, JournalEntry entry);
  double seconds() const;

  CommandLine& front_;
  JobSpec spec_;
  JobState state_;
  std::unique_ptr<ResultFolder> folder_;
  std::optional<StreamChange> stream_change_;
  Fetch fetch_;
  Clock::time_point start_ = Clock::now();
  double other_seconds_ = 0;
  bool has_restored_ = false;
  bool has_played_ = false;
  /// Saved work ends at the first task that it does not serve.
  bool has_used_up_saved_work_ = false;
  bool has_noted_files_ = false;
  /// Whether what is played goes to the journal.
  bool is_saving_ = false;
};

}  // namespace killdice::sim
