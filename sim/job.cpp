#include "sim/job.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "service/numbers.hpp"
#include "service/report/figure_names.hpp"
#include "sim/cli/options.hpp"
#include "sim/signals.hpp"
#include "sim/store/report_files.hpp"
#include "sim/terminal/console.hpp"
#include "sim/terminal/progress.hpp"

namespace killdice::sim {
namespace {

constexpr double kMillisecondsPerSecond = 1000;

double share_of(std::size_t done, std::size_t tasks) {
  return static_cast<double>(done) / static_cast<double>(tasks);
}

/// Empty if all are counted.
std::vector<std::string> counted_metrics(const JobSpec& spec) {
  std::vector<std::string> names;
  const std::vector<model::Metric>& all = spec.settings.kind().metrics;
  for (std::size_t i = 0; i < all.size() && !spec.uncounted.empty(); ++i) {
    if (std::count(spec.uncounted.begin(), spec.uncounted.end(), i) == 0)
      names.push_back(all[i].name);
  }
  return names;
}

}  // namespace

Job::Job(const Arguments& arguments, CommandLine& front, JobSpec spec, const PlanSource& plan)
    : EngineExecutor(spec.method, front.stop(), front.progress_watcher()),
      front_(front),
      spec_(std::move(spec)),
      state_{.command_line = arguments.command_line({"--force"}),
             .threads = runner::thread_count(spec_.method),
             .counted = counted_metrics(spec_)} {
  const std::optional<std::string> out = read_out_folder(arguments);
  if (!out) {
    set_resume_advice(
        "nothing was saved. With --out DIR, the same command resumes where it stopped");
    return;
  }
  set_resume_advice(
      fmt::format("the work so far is saved in {}. To resume, run the same command:\n  {}", *out,
                  arguments.command_line()));
  if (arguments.has("--report")) {
    require_room_for_report(*out, service::certain_figures(spec_), arguments.has("--force"));
  }
  folder_ = std::make_unique<ResultFolder>(*out, spec_, state_, arguments.has("--force"), plan);
  is_saving_ = true;
  for (const std::string& name : folder_->spoilt_files()) {
    note((folder_->path() / name).string() + " was changed or damaged, and is written again");
  }
  defer_output_errors();
}

void Job::gather_from(Fetch fetch, double seconds) {
  fetch_ = std::move(fetch);
  other_seconds_ = seconds;
}

std::optional<SavedResult> Job::restore(const runner::Task& task) {
  stop_if_asked(stop());
  if (!folder_) return std::nullopt;
  std::optional<SavedResult> saved = folder_->saved_work().take(method(), task);
  has_restored_ |= saved.has_value();
  return saved;
}

void Job::hand_over(std::size_t task, SavedResult saved, const Receiver& receive) {
  if (!saved.result.instruction_set.empty()) state_.instruction_set = saved.result.instruction_set;
  if (saved.stream > 0) ++state_.cells_by_stream[saved.stream];
  receive(task, std::move(saved.result));
}

/// Returns the first task that has no saved result.
std::size_t Job::restore(const analysis::Round& round, const Receiver& receive) {
  ProgressBar bar("Reading saved work");
  for (std::size_t task = 0; task < round.size; ++task) {
    std::optional<SavedResult> saved = restore(round.task(task));
    if (!saved) return task;
    hand_over(task, std::move(*saved), receive);
    bar.update(share_of(task + 1, round.size));
  }
  return round.size;
}

bool Job::resumes_first_stream() const {
  return spec_.settings.kind().is_built_in() && spec_.stream == 1;
}

/// A piece's share of a cell is a run of blocks, so it must keep the size of block that it began
/// with.
analysis::Round Job::in_own_blocks(analysis::Round round) const {
  if (!resumes_first_stream()) return round;
  round.task = [source = std::move(round.task)](std::size_t index) {
    runner::Task task = source(index);
    task.share.in_first_stream_blocks = task.share.parts > 1;
    return task;
  };
  return round;
}

void Job::announce_resumption(bool has_checkpoint) {
  const std::string folder = folder_->path().string();
  if (has_restored_ || has_checkpoint)
    note(fmt::format("resuming from the work saved in {}", folder));

  std::map<int, std::uint64_t>& cells = state_.cells_by_stream;
  const int began =
      std::min<int>(spec_.stream, cells.empty() ? dice::kStream : cells.begin()->first);
  if (began >= dice::kStream || is_exact()) return;
  if (folder_->is_finished()) {
    note(fmt::format(
        "{} was finished on stream {} of the random numbers, and its journal is not whole. The "
        "missing trials are played on stream {}, so these results may differ from its files, which "
        "are left as they are",
        folder, began, dice::kStream));
    // A later run would take them for the files' own. But a piece is merged from its journal.
    is_saving_ = spec_.shard.has_value();
    return;
  }
  note(fmt::format(
      "{} was begun on stream {} of the random numbers. The {} finished then {} kept, and the rest "
      "are played on stream {}",
      folder, began, service::grouped_count(cells[began], "cell"), cells[began] == 1 ? "is" : "are",
      dice::kStream));
  cells.try_emplace(dice::kStream, 0);
  folder_->write_manifest();
}

void Job::play(const analysis::Round& round, const Receiver& receive) {
  if (fetch_) return gather(round, receive);
  Resumption from{restore(round, receive)};
  if (from.first_task == round.size) return;
  if (folder_) {
    from.checkpoint = folder_->saved_work().take_checkpoint();
    from.on_checkpoint = [&](std::size_t task, const runner::Checkpoint& checkpoint) {
      if (is_saving_) keep(round.task(task), checkpoint);
    };
    if (!std::exchange(has_played_, true)) announce_resumption(from.checkpoint.has_value());
  }
  try {
    play_from(from, in_own_blocks(round), [&](std::size_t index, runner::CellResult result) {
      SavedResult played{std::move(result)};
      if (is_saving_) {
        const runner::Task task = round.task(index);
        played.stream = stream_for(method(), task);
        keep(task, played);
      }
      hand_over(index, std::move(played), receive);
    });
  } catch (const analysis::Stopped&) {
    if (folder_) folder_->sync_journal();
    throw;
  }
}

void Job::gather(const analysis::Round& round, const Receiver& receive) {
  ProgressBar bar;
  for (std::size_t index = 0; index < round.size; ++index) {
    const runner::Task task = round.task(index);
    SavedResult fetched = fetch_(index);
    if (!restore(task) && is_saving_) keep(task, fetched);
    hand_over(index, std::move(fetched), receive);
    bar.update(share_of(index + 1, round.size));
  }
}

/// The result is left as it will be read back, without any metric that the journal does not count.
void Job::keep(const runner::Task& task, SavedResult& saved) {
  runner::CellResult& result = saved.result;
  if (!result.outcome) {
    return append(task, saved.stream, {.content = Skipped{front_.worded(result.skip_reason)}});
  }
  folder_->layout().pack(task.settings.kind(), *result.outcome);
  append(task, saved.stream,
         {.instruction_set = result.instruction_set, .content = *result.outcome});
  folder_->layout().unpack(task.settings.kind(), *result.outcome);
}

void Job::keep(const runner::Task& task, runner::Checkpoint checkpoint) {
  model::Outcome so_far = std::move(checkpoint.tally);
  folder_->layout().pack(task.settings.kind(), so_far);
  checkpoint.tally = std::get<model::Tally>(std::move(so_far));
  append(task, stream_for(method(), task), {.content = std::move(checkpoint)});
}

void Job::append(const runner::Task& task, int stream, JournalEntry entry) {
  entry.task = fingerprint(method(), task, stream);
  entry.milliseconds = static_cast<std::uint64_t>(seconds() * kMillisecondsPerSecond);
  folder_->append(entry);
}

double Job::seconds() const {
  return folder_->saved_work().seconds() +
         std::chrono::duration<double>(Clock::now() - start_).count();
}

WholeFile* Job::open_file(const std::string& name) {
  return folder_ && !folder_->is_finished() ? &folder_->begin_file(name) : nullptr;
}

void Job::finish(const service::Answer& answer) {
  if (!folder_ || folder_->is_finished()) return;
  for (const service::NamedTable& table : answer.tables) {
    folder_->begin_file(table.name).write(formats::to_csv(table.table));
  }
  if (!answer.sentence.empty()) state_.analysis = {{"answer", answer.sentence}};
  state_.analysis.insert(state_.analysis.end(), answer.details.begin(), answer.details.end());
  state_.seconds = seconds() + other_seconds_;
  folder_->commit();
}

}  // namespace killdice::sim
