#pragma once

#include <chrono>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "sim/store/files.hpp"
#include "sim/store/manifest.hpp"
#include "sim/store/saved_work.hpp"

namespace killdice::sim {

inline constexpr const char* kJournalName = "killdice.journal";

/// The name of a result file that is missing, or is not as a finished job's manifest says.
std::optional<std::string> first_unsound_file(const std::filesystem::path& folder,
                                              const StoredManifest& stored);

/// Makes the plan for a journal's heading. It can be large, and is wanted only for a new journal.
using PlanSource = std::function<std::string()>;

/// A result folder, held by this process for one job.
class ResultFolder {
 public:
  /// Makes the folder if need be, and locks it. Throws InputError, having changed nothing, if
  /// another process holds it or, without `force`, if it has another job's results or files of the
  /// user's that would be replaced. `spec` must outlive this.
  ResultFolder(std::filesystem::path path, const JobSpec& spec, const JobState& state, bool force,
               const PlanSource& plan);

  const std::filesystem::path& path() const { return path_; }
  /// It holds this job's finished files, all sound, so none needs writing.
  bool is_finished() const { return finished_; }

  SavedWork& saved_work() { return *saved_work_; }
  /// Adds to the journal, after the saved work that was of use. It is synced every few seconds.
  void append(const JournalEntry& entry);
  void sync_journal();

  /// Replaces the manifest, once all that it speaks of is on the disk.
  void write_manifest(const JobState& state);

 private:
  using Clock = std::chrono::steady_clock;

  /// Why the job may not use the folder as it is; empty if it may.
  std::string objection(const std::optional<StoredManifest>& stored,
                        const StoredManifest& wanted) const;
  void lock();
  void remove_results(const StoredManifest& stored) const;
  void open_journal(const PlanSource& plan);

  std::filesystem::path path_;
  const JobSpec& spec_;
  std::string identity_;
  std::unique_ptr<File> journal_;
  std::unique_ptr<SavedWork> saved_work_;
  bool finished_ = false;
  bool appending_ = false;
  Clock::time_point last_sync_ = Clock::now();
};

}  // namespace killdice::sim
