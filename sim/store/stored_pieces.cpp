#include "sim/store/stored_pieces.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "model/errors.hpp"
#include "model/wording.hpp"
#include "service/saved/bytes.hpp"
#include "service/saved/stored_plan.hpp"
#include "service/saved/streams.hpp"
#include "sim/signals.hpp"
#include "sim/store/folder.hpp"
#include "sim/store/private_paths.hpp"
#include "sim/terminal/progress.hpp"

namespace killdice::sim {
namespace {

namespace fs = std::filesystem;
using model::InputError;
using service::Malformed;
using service::SweepPlan;

constexpr std::size_t kMostNamed = 20;

struct Found {
  fs::path folder;
  StoredManifest manifest;
  Shard shard;
};

std::string named(const Found& found) {
  return fmt::format("{} (piece {}/{})", found.folder.string(), found.shard.index,
                     found.shard.count);
}

/// Throws them all at once, a line each, so that one look is enough to mend a job.
void refuse_any(const std::vector<std::string>& faults) {
  if (faults.empty()) return;
  if (faults.size() == 1) throw InputError(faults.front());
  std::string text = "these pieces cannot be merged:";
  for (std::size_t i = 0; i < std::min(faults.size(), kMostNamed); ++i) text += "\n  " + faults[i];
  if (faults.size() > kMostNamed)
    text += fmt::format("\n  and {} more", faults.size() - kMostNamed);
  throw InputError(text);
}

Found find_piece(const fs::path& folder) {
  std::error_code ignored;
  if (!fs::is_directory(folder, ignored)) {
    throw InputError(
        fmt::format("{} is missing, or is not a folder; check the path", folder.string()));
  }
  std::optional<StoredManifest> manifest = read_manifest(folder);
  if (!manifest) {
    throw InputError(fmt::format(
        "{} has no sound manifest.json of killdice's; give the --out folders of the pieces",
        folder.string()));
  }
  if (manifest->is_newer()) throw InputError(newer_format_message(folder, *manifest));
  const std::optional<Shard> shard = manifest->shard;
  if (!shard || shard->index < 1 || shard->index > shard->count ||
      shard->count > analysis::kMostPieces) {
    throw InputError(
        fmt::format("{} is not a piece of a job; give folders made with --shard", folder.string()));
  }
  return {folder, std::move(*manifest), *shard};
}

bool is_same_job(const Found& a, const Found& b) {
  return a.manifest.job == b.manifest.job && a.shard.count == b.shard.count;
}

/// The job that most of the folders hold, so that it is the odd one out that gets the blame.
const Found& commonest(const std::vector<Found>& all) {
  std::map<std::pair<std::string, std::uint64_t>, std::size_t> votes;
  for (const Found& found : all) ++votes[{found.manifest.job, found.shard.count}];
  return *std::max_element(all.begin(), all.end(), [&](const Found& a, const Found& b) {
    return votes[{a.manifest.job, a.shard.count}] < votes[{b.manifest.job, b.shard.count}];
  });
}

std::string mismatch(const Found& found, const Found& usual) {
  const std::string how =
      found.manifest.job == usual.manifest.job
          ? fmt::format("it is one of {} pieces, not {}", found.shard.count, usual.shard.count)
          : difference(found.manifest, usual.manifest);
  const char* const advice = how.starts_with("its stream")
                                 ? "; run the earlier release's pieces again, into new folders"
                                 : "";
  return fmt::format("{} does not match {}: {}{}", named(found), usual.folder.string(), how,
                     advice);
}

std::string missing(const std::vector<const Found*>& by_index) {
  std::vector<std::string> names;
  for (std::size_t i = 0; i < by_index.size(); ++i) {
    if (by_index[i] == nullptr) names.push_back(fmt::format("{}/{}", i + 1, by_index.size()));
  }
  if (names.empty()) return {};
  if (names.size() == 1)
    return fmt::format("piece {0} is missing; give its folder, or run --shard {0}", names[0]);
  if (const std::size_t count = names.size(); count > kMostNamed) {
    names.resize(kMostNamed);
    names.push_back(fmt::format("{} more", count - kMostNamed));
  }
  return fmt::format("pieces {} are missing; give their folders, or run them",
                     model::list_of(names, "and"));
}

/// The pieces in order, as their manifests describe them.
std::vector<Found> find_pieces(const std::vector<std::string>& folders) {
  std::vector<Found> all;
  std::vector<std::string> faults;
  for (const std::string& folder : folders) {
    try {
      all.push_back(find_piece(folder));
    } catch (const InputError& error) {
      faults.emplace_back(error.what());
    }
  }
  if (all.empty()) refuse_any(faults);

  const Found& usual = commonest(all);
  std::vector<const Found*> by_index(usual.shard.count);
  for (const Found& found : all) {
    if (!is_same_job(found, usual)) {
      faults.push_back(mismatch(found, usual));
    } else if (const Found* twin = std::exchange(by_index[found.shard.index - 1], &found)) {
      faults.push_back(fmt::format("{} is repeated: {} is the same piece; give it once",
                                   named(found), twin->folder.string()));
    } else if (!found.manifest.complete) {
      faults.push_back(
          fmt::format("{} is unfinished; wait for it, or run its command again", named(found)));
    }
  }
  if (std::string gaps = missing(by_index); !gaps.empty()) faults.push_back(std::move(gaps));
  refuse_any(faults);
  std::sort(all.begin(), all.end(),
            [](const Found& a, const Found& b) { return a.shard.index < b.shard.index; });
  return all;
}

std::string damaged(const fs::path& folder, std::string_view file) {
  return fmt::format(
      "{} is damaged: its {} is missing, cut short or changed; copy it again, or run its command "
      "again with --force",
      folder.string(), file);
}

service::StoredJob read_job(const std::vector<Found>& pieces) {
  const Found& first = pieces.front();
  try {
    FileStream journal(first.folder / kJournalName);
    const std::optional<JournalHeading> heading = JournalReader(journal).read_heading();
    if (!heading) throw Malformed();
    if (std::optional<SweepPlan> plan = service::as_read_today(heading->plan, first.manifest))
      return {std::make_shared<SweepPlan>(std::move(*plan))};
    for (const Found& found : pieces) {
      if (const auto file = first_unsound_file(found.folder, found.manifest))
        throw InputError(damaged(found.folder, *file));
    }
    const std::string unreadable =
        fmt::format("{} is from killdice {}, and this release cannot read it",
                    first.folder.string(), first.manifest.version);
    const std::string manifest = read_start(first.folder / kManifestName, kMostManifestBytes);
    const auto open = [&](std::size_t piece) {
      return std::make_unique<FileStream>(pieces[piece].folder / "cells.csv");
    };
    return model::at_place(unreadable,
                           [&] { return service::stand_in_for(heading->plan, manifest, open); });
  } catch (const Malformed&) {
    throw InputError(damaged(first.folder, kJournalName));
  }
}

std::unique_ptr<SavedWork> work_of(const Found& found) {
  return std::make_unique<SavedWork>(std::make_unique<FileStream>(found.folder / kJournalName));
}

/// The name of a file that is not as it was written, if there is one. Adds up the piece's time.
std::optional<std::string> damaged_file(const Found& found, const SweepPlan& plan,
                                        SavedWork::Match match, double& seconds,
                                        const std::stop_token& stop) {
  const analysis::Piece piece(plan, found.shard);
  const std::unique_ptr<SavedWork> work = work_of(found);
  if (work->job() != service::piece_identity(found.manifest.job, found.shard)) return kJournalName;
  for (std::size_t index = 0; index < piece.size(); ++index) {
    stop_if_asked(stop);
    if (!work->take(plan.method, piece.task(piece.cell(index)), match)) return kJournalName;
  }
  seconds += work->seconds();
  return first_unsound_file(found.folder, found.manifest);
}

model::Tally* tally_in(SavedResult& saved) {
  return saved.result.outcome ? std::get_if<model::Tally>(&*saved.result.outcome) : nullptr;
}

/// A cell is skipped only if no piece played it: releases may differ on that.
void add_share(SavedResult& whole, SavedResult share) {
  whole.stream = std::max(whole.stream, share.stream);
  if (model::Tally* const sum = tally_in(whole); sum == nullptr) {
    whole.result = std::move(share.result);
  } else if (const model::Tally* const more = tally_in(share)) {
    *sum += *more;
  }
}

}  // namespace

StoredPieces::StoredPieces(const std::vector<std::string>& folders, std::stop_token stop)
    : stop_(std::move(stop)) {
  const std::vector<Found> pieces = find_pieces(folders);
  job_ = read_job(pieces);
  const SweepPlan& plan = *job_.plan;
  if (job_.is_stand_in()) match_ = SavedWork::Match::position;
  ProgressBar bar("Checking the pieces");
  std::vector<std::string> faults;
  for (const Found& found : pieces) {
    bar.update(static_cast<double>(sources_.size()) / static_cast<double>(pieces.size()));
    if (found.manifest.version != service::version()) release_ = found.manifest.version;
    // A saved reason for skipping a cell may name them.
    for (const std::string& name : found.manifest.packed) keep_private(name);
    if (const auto file = damaged_file(found, plan, match_, seconds_, stop_))
      faults.push_back(damaged(found.folder, *file));
    sources_.push_back({found.folder, analysis::Piece(plan, found.shard), work_of(found)});
  }
  refuse_any(faults);
}

SavedResult StoredPieces::take(std::size_t cell, std::optional<SavedResult> earlier) {
  const SweepPlan& plan = *job_.plan;
  SavedResult whole;
  for (Source& source : sources_) {
    if (!source.piece.has_work_in(cell)) continue;
    std::optional<SavedResult> part =
        source.work->take(plan.method, source.piece.task(cell), match_);
    if (!part) throw InputError(damaged(source.folder, kJournalName));
    // Only a fingerprint tells its stream, so otherwise it is the one on which the job began.
    if (job_.is_stand_in()) part->stream = std::min(part->stream, static_cast<int>(plan.stream));
    add_share(whole, std::move(*part));
  }
  const model::Tally* const sum = tally_in(whole);
  if (sum == nullptr || plan.half_width || sum->trials == plan.trials) return whole;
  if (earlier && tally_in(*earlier) != nullptr && tally_in(*earlier)->trials == plan.trials)
    return std::move(*earlier);
  add_share(whole, play_the_rest(cell, sum->trials));
  return whole;
}

SavedResult StoredPieces::play_the_rest(std::size_t cell, std::uint64_t played) {
  const SweepPlan& plan = *job_.plan;
  const runner::Task whole = plan.task(plan.grid.kept(cell));
  const auto refusal = [&] {
    return InputError(fmt::format(
        "the pieces have {} trials of cell {}, not {}, and this release cannot make up the "
        "difference; merge them with killdice {}, or run the job again into new folders",
        played, plan.grid.kept(cell) + 1, whole.trials, release_));
  };
  if (job_.is_stand_in() || played > whole.trials) throw refusal();
  runner::Method method = plan.method;
  method.falls_back = true;
  SavedResult rest{{}, service::stream_for(method, whole)};
  const auto task = [&](std::size_t /*only*/) {
    return service::rest_of_cell(whole, sources_.size(), played);
  };
  try {
    analysis::EngineExecutor(method, stop_)
        .play({"", 1, task}, [&](std::size_t /*only*/, runner::CellResult result) {
          rest.result = std::move(result);
        });
  } catch (const runner::CellFault& fault) {
    throw runner::CellFault(fault, cell);
  }
  if (!rest.result.outcome) throw refusal();
  trials_played_ += whole.trials - played;
  return rest;
}

}  // namespace killdice::sim
