#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>

#include "run/method.hpp"
#include "sim/store/files.hpp"
#include "sim/store/journal.hpp"

namespace killdice::sim {

struct SavedResult {
  runner::CellResult result;
  /// As `service::stream_for` gave it in the release that played the task.
  int stream = 0;
};

/// The stream on which some work was begun, and the one on which this release goes on with it.
struct StreamChange {
  int from = 0;
  int to = 0;
};

/// Gives back the results in a journal file, task by task, for as long as they are the results of
/// the tasks asked for.
class SavedWork {
 public:
  /// A missing file holds no work. A read that fails throws WriteError, here or later.
  explicit SavedWork(std::unique_ptr<FileStream> journal);

  /// The piece identity in the journal's heading; empty if it has no sound one.
  const std::string& job() const { return job_; }
  /// The file is some other program's.
  bool is_foreign() const { return reader_.is_foreign(); }

  /// How closely an entry is held to its task.
  enum class Match {
    /// It has the task's fingerprint, and ends as the task would now end.
    whole,
    /// It has the fingerprint. The release that played it chose when to stop.
    fingerprint,
    /// It is the next in order. For a task that only stands in for the one that was played.
    position,
  };

  /// The result of the job's next task. Once there is none, there is none for any later task.
  std::optional<SavedResult> take(const runner::Method& method, const runner::Task& task,
                                  Match match);
  /// Whether `take` has come to a sound entry that was not that of its task.
  bool is_outdated() const { return is_outdated_; }
  /// Whether the next entry has the task's fingerprint.
  bool comes_next(const runner::Method& method, const runner::Task& task);
  /// That of the first entry of use from an earlier stream, if `take` has come to one.
  const std::optional<StreamChange>& stream_change() const { return stream_change_; }
  /// How far the first task without a result had come. It is given once.
  std::optional<runner::Checkpoint> take_checkpoint();

  /// The bytes of the journal that have been of use. New entries belong after them.
  std::uint64_t useful_bytes() const { return useful_bytes_; }
  /// The job's time up to the last entry of use.
  double seconds() const;

 private:
  std::unique_ptr<FileStream> file_;
  JournalReader reader_;
  std::string job_;
  /// Read, and not yet taken.
  std::optional<JournalEntry> ahead_;
  std::optional<StreamChange> stream_change_;
  std::optional<runner::Checkpoint> checkpoint_;
  std::uint64_t useful_bytes_;
  std::uint64_t milliseconds_ = 0;
  bool exhausted_ = false;
  bool is_outdated_ = false;
};

}  // namespace killdice::sim
