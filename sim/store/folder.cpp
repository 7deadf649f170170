#include "sim/store/folder.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <utility>
#include <variant>

#include "model/errors.hpp"
#include "service/saved/streams.hpp"
#include "sim/errors.hpp"
#include "sim/store/report_files.hpp"
#include "sim/store/user_files.hpp"

namespace killdice::sim {
namespace {

namespace fs = std::filesystem;
using model::InputError;

/// With a checkpoint every second, a power cut loses well under ten seconds' work.
constexpr auto kSyncEvery = std::chrono::seconds(3);

void remove_file(const fs::path& path) {
  std::error_code error;
  fs::remove(path, error);
  if (error) throw_write_error(path, error.value());
}

/// A manifest may have been edited, and must not send --force outside the folder.
bool is_result_name(const fs::path& name) {
  return name == name.filename() && name.extension() == ".csv";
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

ResultFolder::ResultFolder(fs::path path, JobSpec& spec, JobState& state, bool force)
    : path_(std::move(path)), spec_(spec), state_(state), force_(force) {
  refuse_to_harm_inputs(read_manifest(path_));
}

ResultFolder::ResultFolder(fs::path path, JobSpec& spec, JobState& state, bool force,
                           const PlanSource& plan, std::string release)
    : ResultFolder(std::move(path), spec, state, force) {
  release_ = std::move(release);
  // The lock is on the journal, and a folder that is refused must not gain one.
  if (!is_there(path_ / kJournalName)) inspect();
  lock();
  const std::optional<StoredManifest> stored = inspect();
  const bool same = stored && is_this_piece(*stored);
  saved_work_ = read_journal();  // before any change, in case it cannot be read

  if (stored && !same) {
    for (const fs::path& stale : results_of(*stored)) remove_file(stale);
  }
  open_journal(plan);
  if (same) earlier_version_ = stored->version;
  was_complete_ = same && stored->complete;
  if (was_complete_) {
    const StoredManifest wanted =
        parse_manifest(manifest_to_send(spec_, state_, release_)).value_or(StoredManifest{});
    finished_ = stored->title == wanted.title && stored->description == wanted.description &&
                stored->metric == wanted.metric && stored->rules_text == wanted.rules_text &&
                !kept_.empty() && kept_.size() == stored->files.size();
  }
  state_.files = kept_;  // so that they are still known if this run is stopped
  // Another release's manifest stays for as long as the journal may have work that is not to be
  // used.
  if (!finished_ && !is_another_releases()) write_manifest();
}

void ResultFolder::check_usable(const fs::path& path, JobSpec spec, bool force) {
  JobState state;
  ResultFolder(path, spec, state, force).inspect();
  fs::path nearest = fs::absolute(path);
  while (!is_there(nearest) && nearest.has_relative_path()) nearest = nearest.parent_path();
  // With a dot on its end, the name of anything but a folder fails too.
  if (access((nearest / ".").c_str(), W_OK) != 0) throw_write_error(path, errno);
}

std::optional<StoredManifest> ResultFolder::inspect() {
  std::optional<StoredManifest> stored = read_manifest(path_);
  service::adopt_former_identity(
      spec_, stored ? service::piece_identity(stored->job, stored->shard) : read_journal()->job());
  const std::string why = force_ ? "" : objection(stored);
  if (!why.empty()) throw InputError(why);
  if (!stored || !is_this_piece(*stored)) return stored;
  for (const auto& [name, check] : stored->files) {
    if (!check || !is_result_name(name) || !is_there(path_ / name)) continue;
    if (check_of(path_ / name) == check) {
      kept_[name] = *check;
    } else if (!force_) {
      throw InputError(changed_by_the_user(name));
    }
  }
  return stored;
}

bool ResultFolder::is_this_piece(const StoredManifest& stored) const {
  return stored.job == spec_.identity() && stored.shard == spec_.shard;
}

std::string ResultFolder::not_this_jobs(const std::string& name) const {
  return fmt::format(
      "{} is there already, and is not this job's; give another --out, or --force to replace it",
      (path_ / name).string());
}

std::string ResultFolder::changed_by_the_user(const std::string& name) const {
  return fmt::format(
      "{} has been changed since killdice wrote it; move it, or add --force to write it again",
      (path_ / name).string());
}

std::string ResultFolder::objection(const std::optional<StoredManifest>& stored) const {
  const auto another_job = [&](const std::string& detail) {
    return fmt::format(
        "{} holds another job's results ({}); give another --out, or --force to replace them",
        path_.string(), detail);
  };
  if (stored && stored->is_newer()) return newer_format_message(path_, *stored);
  if (stored && is_this_piece(*stored)) return {};
  if (stored) {
    // An earlier stream would not have made it another job, so that is not what to name.
    JobSpec wanted = spec_;
    wanted.stream = std::clamp(stored->stream, service::earliest_stream(spec_), spec_.stream);
    return another_job(difference(
        *stored,
        parse_manifest(manifest_to_send(wanted, state_, release_)).value_or(StoredManifest{})));
  }

  const std::unique_ptr<SavedWork> saved = read_journal();
  if (saved->job() == service::piece_identity(spec_.identity(), spec_.shard))
    return is_there(path_ / kManifestName) ? changed_by_the_user(kManifestName) : "";
  if (!saved->job().empty()) return another_job("its manifest is lost, but its journal differs");
  std::vector<std::string> names = spec_.files;
  names.emplace_back(kManifestName);
  if (saved->is_foreign()) names.emplace_back(kJournalName);
  for (const std::string& name : names) {
    if (is_there(path_ / name)) return not_this_jobs(name);
  }
  return {};
}

/// All that a job has left in the folder but its journal, the manifest last. A file that the user
/// has changed is no longer the job's.
std::vector<fs::path> ResultFolder::results_of(const StoredManifest& stored) const {
  std::vector<fs::path> all = report_files(path_);
  for (const auto& [name, check] : stored.files) {
    if (!is_result_name(name)) continue;
    all.push_back(WholeFile::draft_of(path_ / name));
    if (!check || check_of(path_ / name) == check) all.push_back(path_ / name);
  }
  all.push_back(path_ / kManifestName);
  return all;
}

void ResultFolder::refuse_to_harm_inputs(const std::optional<StoredManifest>& stored) const {
  std::vector<fs::path> at_risk = {path_ / kManifestName, path_ / kJournalName};
  for (const std::string& name : spec_.files) {
    at_risk.insert(at_risk.end(), {path_ / name, WholeFile::draft_of(path_ / name)});
  }
  if (stored && force_) {
    const std::vector<fs::path> stale = results_of(*stored);
    at_risk.insert(at_risk.end(), stale.begin(), stale.end());
  }
  for (const fs::path& file : at_risk) refuse_to_replace_an_input(file, "--out");
}

void ResultFolder::lock() {
  make_folders(path_);
  const fs::path journal = path_ / kJournalName;
  // The journal is changed in place, so a link would pass the change on to some other file.
  if (std::error_code ignored; fs::is_symlink(journal, ignored)) {
    if (!force_) throw InputError(not_this_jobs(kJournalName));
    remove_file(journal);
  }
  journal_ = std::make_unique<File>(journal, O_RDWR | O_CREAT | O_APPEND | O_NOFOLLOW);
  if (!journal_->try_lock()) {
    throw InputError(fmt::format(
        "{} is in use: another killdice has locked it; wait for that one, or give another --out",
        path_.string()));
  }
}

void ResultFolder::require_still_held() const {
  if (journal_->keeps_its_name()) return;
  throw WriteError(fmt::format(
      "{} was removed or moved while this job ran, so nothing more is written there; run it again",
      path_.string()));
}

bool ResultFolder::is_kept(const std::string& name, const std::optional<FileCheck>& check) const {
  const auto found = kept_.find(name);
  return found != kept_.end() && found->second == check;
}

std::unique_ptr<SavedWork> ResultFolder::read_journal() const {
  return std::make_unique<SavedWork>(journal_ ? std::make_unique<FileStream>(*journal_)
                                              : std::make_unique<FileStream>(path_ / kJournalName));
}

void ResultFolder::open_journal(const PlanSource& plan) {
  const std::string identity = service::piece_identity(spec_.identity(), spec_.shard);
  if (saved_work_->job() == identity) return;
  journal_->truncate(0);
  const JournalHeading heading{identity, plan ? plan() : ""};
  journal_->write(encode_up_to_plan(heading));
  journal_->write(heading.plan);
  saved_work_ = read_journal();
}

void ResultFolder::drop_unused_work() {
  if (std::exchange(appending_, true)) return;
  journal_->truncate(saved_work_->useful_bytes());
  if (!is_another_releases() || was_complete_) return;
  sync_journal();
  write_manifest();
}

void ResultFolder::give_up_saved_work() {
  if (!was_complete_) return drop_unused_work();
  held_entries_.emplace();
}

void ResultFolder::append(const JournalEntry& entry) {
  if (held_entries_) {
    if (!std::holds_alternative<runner::Checkpoint>(entry.content)) *held_entries_ += encode(entry);
    return;
  }
  drop_unused_work();
  journal_->write(encode(entry));
  if (Clock::now() - last_sync_ >= kSyncEvery) sync_journal();
}

void ResultFolder::sync_journal() {
  require_still_held();
  journal_->sync();
  last_sync_ = Clock::now();
}

WholeFile& ResultFolder::begin_file(const std::string& name) {
  require_still_held();
  return *files_.emplace_back(std::make_unique<WholeFile>(path_ / name));
}

void ResultFolder::commit() {
  sync_journal();
  const auto name_of = [](const auto& file) { return file->path().filename().string(); };
  const auto is_as_it_was = [&](const auto& file) { return is_kept(name_of(file), file->check()); };
  if (finished_ && !is_on_hold() && std::all_of(files_.begin(), files_.end(), is_as_it_was)) return;
  // A file may have been put here or changed since the job began. One that a killed run of this job
  // left has just the bytes that are to replace it.
  for (const auto& file : files_) {
    if (force_ || !is_there(file->path())) continue;
    const std::optional<FileCheck> found = check_of(file->path());
    if (found != file->check() && !is_kept(name_of(file), found))
      throw InputError(not_this_jobs(name_of(file)));
  }
  if (const std::optional<std::string> entries = std::exchange(held_entries_, std::nullopt)) {
    drop_unused_work();
    journal_->write(*entries);
    sync_journal();
  }
  for (const auto& file : files_) {
    require_still_held();
    state_.files[name_of(file)] = file->commit();
  }
  sync_folder(path_);
  write_manifest();
}

void ResultFolder::write_manifest() {
  require_still_held();
  write_whole_file(path_ / kManifestName, manifest_to_send(spec_, state_, release_));
}

}  // namespace killdice::sim
