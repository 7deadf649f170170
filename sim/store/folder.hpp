#pragma once

#include <chrono>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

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

/// A result folder, held by this process for one job. Should the folder be removed or moved, and
/// its name perhaps taken by another job, whatever would write to it throws WriteError instead.
class ResultFolder {
 public:
  /// Makes the folder if need be, and locks it. Throws InputError, having changed nothing, if
  /// another process holds it, if the job would replace one of its own inputs or, without `force`,
  /// if it has another job's results or files that the user wrote or changed and that would be
  /// replaced. `spec` and `state` must outlive this, and are brought into line with any saved work.
  /// `release` is the one that plays the job's trials, or played those that it merges.
  ResultFolder(std::filesystem::path path, JobSpec& spec, JobState& state, bool force,
               const PlanSource& plan, std::string release);

  /// Throws as the constructor would, but for the lock, and writes nothing.
  static void check_usable(const std::filesystem::path& path, JobSpec spec, bool force);

  const std::filesystem::path& path() const { return path_; }
  /// It holds this job's finished files, all sound, and is not forced, so none is to be written.
  bool is_left_alone() const { return finished_ && !force_; }
  /// The release that this job's manifest named; empty if the job is new here.
  const std::string& earlier_version() const { return earlier_version_; }
  bool is_another_releases() const {
    return !earlier_version_.empty() && earlier_version_ != release_;
  }
  /// Nothing is written until `commit`; see `give_up_saved_work`.
  bool is_on_hold() const { return held_entries_.has_value(); }
  SavedWork& saved_work() { return *saved_work_; }

  /// Adds to the journal, after the saved work that was of use. It is synced every few seconds.
  void append(const JournalEntry& entry);
  /// For when the rest of the saved work is to be played again. A job that was complete may not be
  /// so a second time, so its folder is put on hold.
  void give_up_saved_work();
  void sync_journal();

  /// One of the spec's files, which appears at `commit`.
  WholeFile& begin_file(const std::string& name);
  /// Gives the files their names, and then writes the manifest. A finished folder that has these
  /// very files is not touched.
  void commit();
  void write_manifest();

 private:
  using Clock = std::chrono::steady_clock;

  /// Touches nothing, and checks only that no input is at risk.
  ResultFolder(std::filesystem::path path, JobSpec& spec, JobState& state, bool force);

  /// The stored manifest, if any. Throws InputError if there is an objection that is not forced.
  std::optional<StoredManifest> inspect();
  /// Why the job may not use the folder as it is; empty if it may.
  std::string objection(const std::optional<StoredManifest>& stored) const;
  std::string not_this_jobs(const std::string& name) const;
  std::string changed_by_the_user(const std::string& name) const;
  bool is_this_piece(const StoredManifest& stored) const;
  std::vector<std::filesystem::path> results_of(const StoredManifest& stored) const;
  void refuse_to_harm_inputs(const std::optional<StoredManifest>& stored) const;
  void lock();
  void require_still_held() const;
  bool is_kept(const std::string& name, const std::optional<FileCheck>& check) const;
  std::unique_ptr<SavedWork> read_journal() const;
  void open_journal(const PlanSource& plan);
  /// Cuts the journal back to the saved work that was of use.
  void drop_unused_work();

  std::filesystem::path path_;
  JobSpec& spec_;
  JobState& state_;
  bool force_;
  std::unique_ptr<File> journal_;
  std::unique_ptr<SavedWork> saved_work_;
  std::vector<std::unique_ptr<WholeFile>> files_;
  /// The result files that were there, as this job had written them, when it was opened.
  std::map<std::string, FileCheck> kept_;
  std::string earlier_version_;
  std::string release_;
  /// What is to be added to the journal of a folder that is on hold.
  std::optional<std::string> held_entries_;
  bool was_complete_ = false;
  bool finished_ = false;
  bool appending_ = false;
  Clock::time_point last_sync_ = Clock::now();
};

}  // namespace killdice::sim
