#include "sim/job.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "formats/sheets/shelf.hpp"
#include "service/players/words.hpp"
#include "service/saved/old_work.hpp"
#include "service/saved/streams.hpp"
#include "service/wording/numbers.hpp"
#include "sim/cli/options.hpp"
#include "sim/signals.hpp"
#include "sim/store/private_paths.hpp"
#include "sim/store/report_files.hpp"
#include "sim/terminal/console.hpp"
#include "sim/terminal/progress.hpp"

namespace killdice::sim {
namespace {

constexpr double kMillisecondsPerSecond = 1000;

double share_of(std::size_t done, std::size_t tasks) {
  return static_cast<double>(done) / static_cast<double>(tasks);
}

std::string command_line_to_send(Arguments arguments) {
  for (std::string& path : arguments.positionals) path = name_to_send(path);
  for (auto& [option, value] : arguments.options) {
    if (value && (option == "--out" || option == "--cells" || option == "--junit"))
      value = name_to_send(*value);
    if (value && option == "--play") {
      const std::size_t how = value->find('=') + 1;
      value = value->substr(0, how) + service::folder_to_show(value->substr(how));
    }
    const std::size_t file = value ? value->find('=') + 1 : 0;
    if (file > 0 && option.starts_with("--set") && formats::is_sheet_name(*value))
      value = value->substr(0, file) + name_to_send(value->substr(file));
  }
  return arguments.command_line({"--force"});
}

/// A user who names one file may not think of those that it brings with it.
void note_packed_rules(const Arguments& arguments, const JobSpec& spec, const std::string& out) {
  std::vector<std::string> names;
  const auto add = [&](const model::Kind& kind) {
    for (const model::SourceFile& file : kind.sources) {
      if (std::count(names.begin(), names.end(), file.name) == 0) names.push_back(file.name);
    }
  };
  add(spec.settings.kind());
  for (const auto& [scenario, kind] : spec.other_kinds) add(*kind);
  const auto was_named = [&](const std::string& name) {
    return std::count(arguments.positionals.begin(), arguments.positionals.end(), name) > 0;
  };
  if (!std::all_of(names.begin(), names.end(), was_named)) note(packed_text(out, names));
}

std::string csv_to_send(formats::Table table) {
  for (formats::Record& record : table.records) {
    for (formats::Field& field : record) {
      if (auto* text = std::get_if<std::string>(&field)) *text = without_folders(*text);
    }
  }
  return formats::to_csv(table);
}

}  // namespace

Job::Job(const Arguments& arguments, CommandLine& front, JobSpec spec, const PlanSource& plan,
         std::string release)
    : EngineExecutor(spec.method, front.stop(), front.progress_watcher()),
      front_(front),
      spec_(std::move(spec)),
      state_{.command_line = command_line_to_send(arguments),
             .threads = runner::thread_count(spec_.method)} {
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
    require_room_for_report(*out, spec_.figures, arguments.has("--force"));
  }
  folder_ = std::make_unique<ResultFolder>(*out, spec_, state_, arguments.has("--force"), plan,
                                           std::move(release));
  is_saving_ = true;
  if (is_on_earlier_stream() && !is_exact()) {
    stream_change_ = {static_cast<int>(spec_.stream),
                      static_cast<int>(service::stream_of(spec_.settings.kind()))};
  }
  note_packed_rules(arguments, spec_, *out);
  defer_output_errors();
}

void Job::gather_from(Fetch fetch, double seconds) {
  fetch_ = std::move(fetch);
  other_seconds_ = seconds;
}

void Job::give_up_saved_work() {
  has_used_up_saved_work_ = true;
  folder_->give_up_saved_work();
  const std::string folder = folder_->path().string();
  if (folder_->is_on_hold()) set_resume_advice(fmt::format("{} is left as it was", folder));
  if (fetch_) return;
  if (folder_->is_left_alone()) {
    is_saving_ = false;
    return note_files_left_alone("This answer is worked out again by this release");
  }
  note(
      fmt::format("the work that killdice {} saved in {} is done again, since this release may not "
                  "agree with it",
                  folder_->earlier_version(), folder));
}

std::optional<SavedResult> Job::restore(const runner::Task& task) {
  stop_if_asked(stop());
  if (!folder_ || has_used_up_saved_work_) return std::nullopt;
  // A merge has no work to lose, and so need not compile the rules to see whether they can fault.
  if (folder_->is_another_releases() &&
      ((fetch_ && !task.settings.kind().is_built_in()) || service::is_in_doubt(method(), task))) {
    give_up_saved_work();
    return std::nullopt;
  }
  std::optional<SavedResult> saved = folder_->saved_work().take(
      method(), task, fetch_ ? SavedWork::Match::fingerprint : SavedWork::Match::whole);
  if (!stream_change_) stream_change_ = folder_->saved_work().stream_change();
  has_restored_ |= saved.has_value();
  has_used_up_saved_work_ = !saved;
  return saved;
}

void Job::hand_over(std::size_t task, SavedResult saved, const Receiver& receive) {
  if (!saved.result.instruction_set.empty()) state_.instruction_set = saved.result.instruction_set;
  const bool is_of_rules_file = saved.stream > dice::kStream;
  if (saved.stream > 0 && (stream_change_ || !is_of_rules_file))
    ++state_.cells_by_stream[saved.stream];
  saved.result.skip_reason.text = without_folders(saved.result.skip_reason.text);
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

bool Job::has_saved(const runner::Task& task) {
  return folder_ && !has_used_up_saved_work_ && folder_->saved_work().comes_next(method(), task);
}

bool Job::is_on_earlier_stream() const {
  return spec_.stream < service::stream_of(spec_.settings.kind());
}

void Job::announce_resumption(bool has_checkpoint) {
  if (folder_->is_on_hold()) return;
  const std::string folder = folder_->path().string();
  const bool is_outdated = folder_->saved_work().is_outdated();
  if (folder_->is_left_alone() &&
      (stream_change_ || is_outdated || folder_->is_another_releases())) {
    note_files_left_alone("This answer needs trials that its journal lacks");
    // A later run would take them for the files' own. But a piece is merged from its journal.
    is_saving_ = spec_.shard.has_value();
    return;
  }
  if (has_restored_ || has_checkpoint)
    note(fmt::format("resuming from the work saved in {}", folder));
  if (!stream_change_) return;
  const auto [from, to] = *stream_change_;
  const std::uint64_t cells = state_.cells_by_stream[from];
  const std::string kept = has_checkpoint ? "trials saved then are"
                                          : service::grouped_count(cells, "cell") +
                                                " finished then " + (cells == 1 ? "is" : "are");
  const std::string what =
      has_checkpoint || cells > 0 ? "The " + kept + " kept, and the rest are" : "Its cells are";
  note(fmt::format(
      "{} was begun on stream {} of the random numbers. {} played on stream {}{}", folder, from,
      what, to,
      spec_.shard ? ". 'killdice merge' will play any trials that the pieces leave" : ""));
  state_.cells_by_stream.try_emplace(to, 0);
  folder_->write_manifest();
}

void Job::note_files_left_alone(const std::string& why) {
  if (std::exchange(has_noted_files_, true)) return;
  note(fmt::format(
      "{} was finished by killdice {}. {}, so it may differ from its files, which are left as they "
      "are; --force writes them again",
      folder_->path().string(), folder_->earlier_version(), why));
}

void Job::play(const analysis::Round& round, const Receiver& receive) {
  if (fetch_) return gather(round, receive);
  Resumption from{restore(round, receive)};
  if (from.first_task == round.size) return;
  analysis::Round to_play = round;
  if (is_on_earlier_stream())
    to_play.task = [&](std::size_t index) {
      return service::sure_share(method(), round.task(index), spec_.stream);
    };
  if (folder_) {
    from.checkpoint = folder_->saved_work().take_checkpoint();
    if (from.checkpoint && round.task(from.first_task).share.parts > 1)
      from.checkpoint->goal = to_play.task(from.first_task).trials;
    from.on_checkpoint = [&](std::size_t task, const runner::Checkpoint& checkpoint) {
      if (!is_saving_) return;
      const runner::Task in_hand = round.task(task);
      append(in_hand, service::stream_for(method(), in_hand), {.content = checkpoint});
    };
    if (!std::exchange(has_played_, true)) announce_resumption(from.checkpoint.has_value());
  }
  try {
    play_from(from, to_play, [&](std::size_t index, runner::CellResult result) {
      SavedResult played{std::move(result)};
      if (is_saving_) {
        const runner::Task task = round.task(index);
        played.stream = service::stream_for(method(), task);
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
    std::optional<SavedResult> earlier = restore(task);
    const bool is_new = !earlier;
    SavedResult fetched = fetch_(index, std::move(earlier));
    if (is_new && is_saving_) keep(task, fetched);
    hand_over(index, std::move(fetched), receive);
    bar.update(share_of(index + 1, round.size));
  }
}

void Job::keep(const runner::Task& task, const SavedResult& saved) {
  const runner::CellResult& result = saved.result;
  if (!result.outcome) {
    return append(task, saved.stream,
                  {.content = Skipped{without_folders(front_.worded(result.skip_reason))}});
  }
  append(task, saved.stream,
         {.instruction_set = result.instruction_set, .content = *result.outcome});
}

void Job::append(const runner::Task& task, int stream, JournalEntry entry) {
  entry.task = service::fingerprint(method(), task, stream);
  entry.milliseconds = static_cast<std::uint64_t>(seconds() * kMillisecondsPerSecond);
  folder_->append(entry);
}

double Job::seconds() const {
  return folder_->saved_work().seconds() +
         std::chrono::duration<double>(Clock::now() - start_).count();
}

WholeFile* Job::open_file(const std::string& name) {
  return folder_ && !folder_->is_left_alone() ? &folder_->begin_file(name) : nullptr;
}

void Job::finish_in_part(const service::Answer& answer) {
  // Other pieces may have played their shares of the cells that this one has given up.
  if (!folder_ || !folder_->is_on_hold()) return finish(answer, !spec_.shard);
  if (folder_->is_left_alone()) return;
  note(fmt::format("{} is left as killdice {} finished it", folder_->path().string(),
                   folder_->earlier_version()));
}

void Job::finish(const service::Answer& answer, bool complete) {
  if (!folder_) return;
  if (folder_->is_left_alone()) {
    if (folder_->is_another_releases())
      note_files_left_alone("This answer is worked out afresh from its trials");
    return;
  }
  for (const service::NamedTable& table : answer.tables) {
    folder_->begin_file(table.name).write(csv_to_send(table.table));
  }
  for (const auto& [name, text] : answer.other_files) folder_->begin_file(name).write(text);
  if (!answer.sentence.empty()) state_.analysis = {{"answer", answer.sentence}};
  state_.analysis.insert(state_.analysis.end(), answer.details.begin(), answer.details.end());
  state_.seconds = seconds() + other_seconds_;
  state_.complete = complete;
  folder_->commit();
}

}  // namespace killdice::sim
