#include "sim/job.hpp"

#include <fmt/core.h>

#include <cmath>
#include <utility>

#include "sim/advice.hpp"
#include "sim/forecast.hpp"
#include "sim/signals.hpp"
#include "sim/terminal/console.hpp"
#include "sim/terminal/progress.hpp"

namespace killdice::sim {
namespace {

constexpr double kMillisecondsPerSecond = 1000;

double seconds_since(std::chrono::steady_clock::time_point start) {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

double share_of(std::size_t done, std::size_t cells) {
  return static_cast<double>(done) / static_cast<double>(cells);
}

std::string scenery_of(const model::Settings& settings) {
  try {
    return settings.kind().scenery ? settings.kind().scenery(settings.resolve()) : "";
  } catch (const model::Conflict&) {
    return {};  // the values that a search tries may fit where the scenario's do not
  }
}

JournalEntry entry_of(const runner::CellResult& result) {
  if (!result.outcome) return {.content = Skipped{worded(result.skip_reason)}};
  return {.instruction_set = result.instruction_set, .content = *result.outcome};
}

}  // namespace

Job::Job(const Arguments& arguments, JobSpec spec, std::stop_token stop, const PlanSource& plan)
    : spec_(std::move(spec)),
      state_{.command_line = arguments.command_line({"--force"}),
             .threads = runner::thread_count(spec_.method)},
      stop_(std::move(stop)) {
  const std::optional<std::string> out = arguments.value("--out");
  if (out && out->empty()) throw model::InputError("--out: the folder's name is empty");
  if (!out) {
    set_resume_advice(
        "nothing was saved. With --out DIR, the same command resumes where it stopped");
    return;
  }
  if (spec_.scenery.empty()) spec_.scenery = scenery_of(spec_.settings);
  set_resume_advice(
      fmt::format("the work so far is saved in {}. To resume, run the same command:\n  {}", *out,
                  arguments.command_line()));
  folder_ = std::make_unique<ResultFolder>(*out, spec_, state_, arguments.has("--force"), plan);
  defer_output_errors();
}

std::optional<runner::CellResult> Job::restore_one(const runner::Method& method,
                                                   const runner::Task& task) {
  stop_if_asked(stop_);
  if (!folder_) return std::nullopt;
  std::optional<runner::CellResult> result = folder_->saved_work().take(method, task);
  if (result) {
    ++cells_restored_;
    note_instruction_set(*result);
  }
  return result;
}

std::size_t Job::restore(const runner::Method& method, std::size_t cells,
                         const runner::TaskSource& source, const OnResult& on_result) {
  ProgressBar bar("Reading saved work");
  for (std::size_t cell = 0; cell < cells; ++cell) {
    std::optional<runner::CellResult> result = restore_one(method, source(cell));
    if (!result) return cell;
    on_result(cell, std::move(*result));
    bar.update(share_of(cell + 1, cells));
  }
  return cells;
}

void Job::play(const runner::Method& method, std::size_t cells, const runner::TaskSource& source,
               const OnResult& on_result, const std::string& caption) {
  const std::size_t first = restore(method, cells, source, on_result);
  if (first == cells) return;
  const auto resume = folder_ ? folder_->saved_work().take_checkpoint() : std::nullopt;
  if (!std::exchange(has_played_, true) && (cells_restored_ > 0 || resume)) {
    note(fmt::format("resuming from the work saved in {}", folder_->path().string()));
  }

  ProgressBar bar(caption);
  Forecast forecast(spec_, cells, first);
  if (resume) {
    forecast.add_trials(resume->tally.trials);
    forecast.add_checkpoint(*resume);
  }
  const auto show_progress = [&](std::uint64_t trials) {
    trials_played_ += trials;
    forecast.add_trials(trials);
    const std::size_t in_hand = forecast.cells_done();
    if (in_hand < cells) bar.update(forecast.share(source(in_hand)), trials);
  };
  const auto task_of = [&](std::size_t later) {
    runner::Task task = source(first + later);
    if (later == 0 && resume) task.resume = resume;
    return task;
  };
  const auto keep_result = [&](std::size_t later, runner::CellResult result) {
    if (folder_) save(method, source(first + later), entry_of(result));
    note_instruction_set(result);
    forecast.add_result(result);
    on_result(first + later, std::move(result));
  };
  const auto keep_checkpoint = [&](std::size_t later, const runner::Checkpoint& checkpoint) {
    if (folder_) save(method, source(first + later), {.content = checkpoint});
    forecast.add_checkpoint(checkpoint);
  };

  show_progress(0);
  const auto start = Clock::now();
  const bool whole = runner::run_cells(method, cells - first, task_of,
                                       {keep_result, keep_checkpoint, show_progress}, stop_);
  seconds_playing_ += seconds_since(start);
  if (whole) return;
  if (folder_) folder_->sync_journal();
  throw Interrupted();
}

void Job::gather(const runner::Method& method, std::size_t cells, const runner::TaskSource& source,
                 const std::function<runner::CellResult(std::size_t)>& fetch,
                 const OnResult& on_result) {
  ProgressBar bar;
  for (std::size_t cell = 0; cell < cells; ++cell) {
    const runner::Task task = source(cell);
    runner::CellResult result = fetch(cell);
    if (!restore_one(method, task) && folder_) save(method, task, entry_of(result));
    note_instruction_set(result);
    on_result(cell, std::move(result));
    bar.update(share_of(cell + 1, cells));
  }
}

void Job::save(const runner::Method& method, const runner::Task& task, JournalEntry entry) {
  entry.task = fingerprint(method, task);
  entry.milliseconds = static_cast<std::uint64_t>(seconds() * kMillisecondsPerSecond);
  folder_->append(entry);
}

void Job::note_instruction_set(const runner::CellResult& result) {
  if (!result.instruction_set.empty()) state_.instruction_set = result.instruction_set;
}

double Job::seconds() const { return folder_->saved_work().seconds() + seconds_since(start_); }

WholeFile* Job::open_file(const std::string& name) {
  if (!folder_ || folder_->is_finished()) return nullptr;
  return files_.emplace_back(std::make_unique<WholeFile>(folder_->path() / name)).get();
}

void Job::finish(const std::vector<NamedTable>& tables, AnalysisEntries analysis) {
  if (!folder_) return;
  for (const NamedTable& table : tables) {
    if (WholeFile* file = open_file(table.name)) file->write(formats::to_csv(table.table));
  }
  if (!folder_->is_finished()) {
    for (const auto& file : files_) state_.files[file->path().filename().string()] = file->commit();
    state_.complete = true;
    state_.analysis = std::move(analysis);
    state_.seconds = seconds() + other_seconds_;
    folder_->write_manifest(state_);
  }
}

}  // namespace killdice::sim
