#include "sim/store/folder.hpp"

#include <fcntl.h>
#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "model/errors.hpp"
#include "sim/store/report_files.hpp"

namespace killdice::sim {
namespace {

namespace fs = std::filesystem;
using model::InputError;

/// With a checkpoint every second, a power cut loses well under ten seconds' work.
constexpr auto kSyncEvery = std::chrono::seconds(3);

bool is_there(const fs::path& path) {
  std::error_code ignored;
  return fs::exists(fs::symlink_status(path, ignored));
}

void remove_file(const fs::path& path) {
  std::error_code error;
  fs::remove(path, error);
  if (error) throw_write_error(path, error.value());
}

/// A manifest may have been edited, and must not send --force outside the folder.
bool is_result_name(const fs::path& name) {
  return name == name.filename() && name.extension() == ".csv";
}

bool is_same_piece(const StoredManifest& a, const StoredManifest& b) {
  return a.job == b.job && a.shard == b.shard;
}

}  // namespace

std::optional<std::string> first_unsound_file(const fs::path& folder,
                                              const StoredManifest& stored) {
  if (stored.files.empty()) return kManifestName;
  for (const auto& [name, check] : stored.files) {
    if (!is_result_name(name) || !check || check_of(folder / name) != check) return name;
  }
  return std::nullopt;
}

ResultFolder::ResultFolder(fs::path path, const JobSpec& spec, const JobState& state, bool force,
                           const PlanSource& plan)
    : path_(std::move(path)), spec_(spec), identity_(piece_identity(spec.identity(), spec.shard)) {
  const StoredManifest wanted =
      parse_manifest(manifest_text(spec, state)).value_or(StoredManifest{});
  const auto refuse_unless_forced = [&](const std::optional<StoredManifest>& stored) {
    const std::string why = force ? "" : objection(stored, wanted);
    if (!why.empty()) throw InputError(why);
  };
  // The lock is on the journal, and a folder that is refused must not gain one.
  if (!is_there(path_ / kJournalName)) refuse_unless_forced(read_manifest(path_));
  lock();
  const std::optional<StoredManifest> stored = read_manifest(path_);
  refuse_unless_forced(stored);

  const bool same = stored && is_same_piece(*stored, wanted);
  if (stored && !same) remove_results(*stored);
  open_journal(plan);
  finished_ = same && stored->complete && stored->title == wanted.title &&
              stored->metric == wanted.metric && !first_unsound_file(path_, *stored);
  if (!finished_) write_manifest(state);
}

std::string ResultFolder::objection(const std::optional<StoredManifest>& stored,
                                    const StoredManifest& wanted) const {
  const auto another_job = [&](const std::string& detail) {
    return fmt::format(
        "{} holds another job's results ({}); give another --out, or --force to replace them",
        path_.string(), detail);
  };
  if (stored && stored->is_newer()) return newer_format_message(path_, *stored);
  if (stored) return is_same_piece(*stored, wanted) ? "" : another_job(difference(*stored, wanted));

  const SavedWork saved(path_ / kJournalName);
  if (saved.job() == identity_) return {};
  if (!saved.job().empty()) return another_job("its manifest is lost, but its journal differs");
  std::vector<std::string> names = spec_.files;
  names.emplace_back(kManifestName);
  if (saved.is_foreign()) names.emplace_back(kJournalName);
  for (const std::string& name : names) {
    if (!is_there(path_ / name)) continue;
    return fmt::format(
        "{} is there already, and is not this job's; give another --out, or --force to replace it",
        (path_ / name).string());
  }
  return {};
}

void ResultFolder::lock() {
  make_folders(path_);
  journal_ = std::make_unique<File>(path_ / kJournalName, O_RDWR | O_CREAT | O_APPEND);
  if (!journal_->try_lock()) {
    throw InputError(fmt::format(
        "{} is in use: another killdice has locked it; wait for that one, or give another --out",
        path_.string()));
  }
}

void ResultFolder::remove_results(const StoredManifest& stored) const {
  for (const auto& [name, check] : stored.files) {
    if (!is_result_name(name)) continue;
    remove_file(path_ / name);
    remove_file(WholeFile::draft_of(path_ / name));
  }
  for (const fs::path& stale : report_files(path_)) remove_file(stale);
  remove_file(path_ / kManifestName);
}

void ResultFolder::open_journal(const PlanSource& plan) {
  saved_work_ = std::make_unique<SavedWork>(path_ / kJournalName);
  if (saved_work_->job() == identity_) return;
  journal_->truncate(0);
  const JournalHeading heading{identity_, plan ? plan() : ""};
  journal_->write(encode_up_to_plan(heading));
  journal_->write(heading.plan);
  saved_work_ = std::make_unique<SavedWork>(path_ / kJournalName);
}

void ResultFolder::append(const JournalEntry& entry) {
  if (!std::exchange(appending_, true)) journal_->truncate(saved_work_->useful_bytes());
  journal_->write(encode(entry));
  if (Clock::now() - last_sync_ >= kSyncEvery) sync_journal();
}

void ResultFolder::sync_journal() {
  journal_->sync();
  last_sync_ = Clock::now();
}

void ResultFolder::write_manifest(const JobState& state) {
  if (state.complete) {
    sync_journal();
    sync_folder(path_);
  }
  write_whole_file(path_ / kManifestName, manifest_text(spec_, state));
}

}  // namespace killdice::sim
