#include "sim/store/saved_work.hpp"

#include <chrono>
#include <utility>

#include "service/saved/old_work.hpp"
#include "service/saved/streams.hpp"

namespace killdice::sim {
namespace {

/// How many metrics and items something counts.
using Shape = std::pair<std::size_t, std::size_t>;

Shape shape_of(const model::Tally& tally) { return {tally.histograms.size(), tally.items.size()}; }
Shape shape_of(const model::Odds& odds) { return {odds.distributions.size(), odds.items.size()}; }
Shape shape_of(const model::Outcome& outcome) {
  return std::visit([](const auto& held) { return shape_of(held); }, outcome);
}

/// The fingerprint has a task's first goal, but not its rule for playing on, which another release
/// may have set differently.
bool ends_as_it_would(const runner::Method& method, const runner::Task& task, JournalEntry& entry) {
  if (std::holds_alternative<Skipped>(entry.content))
    return service::is_still_skipped(method, task);
  if (const auto* checkpoint = std::get_if<runner::Checkpoint>(&entry.content))
    return task.next_goal || task.share.parts > 1 || checkpoint->goal == task.trials;
  auto* const tally = std::get_if<model::Tally>(&std::get<model::Outcome>(entry.content));
  if (tally == nullptr) return true;
  service::add_missing_reach(method, task, *tally);
  if (task.next_goal) return task.next_goal(*tally).value_or(0) <= tally->trials;
  return task.share.parts > 1 || tally->trials == task.trials;
}

/// Gives the result what its scenario tells. False if the saved histograms are not the task's.
bool fit_to_task(const runner::Task& task, Shape saved, runner::CellResult& result) {
  // Only a built-in's scenario has anything to tell, and stored rules may no longer run.
  const model::Kind& kind = task.settings.kind();
  model::Scenario scenario =
      kind.is_built_in() ? task.settings.resolve() : model::Scenario{kind.shared_from_this()};
  if (saved != shape_of(scenario.empty_tally(task.expressions))) return false;
  result.items = std::move(scenario.items);
  result.caveat = std::move(scenario.caveat);
  return true;
}

}  // namespace

SavedWork::SavedWork(std::unique_ptr<FileStream> journal)
    : file_(std::move(journal)),
      reader_(*file_),
      job_(reader_.read_heading(JournalReader::Plan::drop).value_or(JournalHeading{}).job),
      useful_bytes_(reader_.position()) {}

double SavedWork::seconds() const {
  return std::chrono::duration<double>(std::chrono::milliseconds(milliseconds_)).count();
}

bool SavedWork::comes_next(const runner::Method& method, const runner::Task& task) {
  if (!ahead_ && !exhausted_) ahead_ = reader_.next();
  return ahead_ && service::stream_of_entry(ahead_->task, method, task);
}

std::optional<SavedResult> SavedWork::take(const runner::Method& method, const runner::Task& task,
                                           Match match) {
  const int today = service::stream_for(method, task);
  while (!exhausted_) {
    std::optional<JournalEntry> entry = ahead_ ? std::exchange(ahead_, {}) : reader_.next();
    if (!entry) break;
    is_outdated_ = true;  // until it has passed every test
    const std::optional<int> stream =
        match == Match::position ? today : service::stream_of_entry(entry->task, method, task);
    if (!stream) break;

    runner::CellResult result{.instruction_set = std::move(entry->instruction_set)};
    auto* const outcome = std::get_if<model::Outcome>(&entry->content);
    auto* const checkpoint = std::get_if<runner::Checkpoint>(&entry->content);
    if (outcome != nullptr && !fit_to_task(task, shape_of(*outcome), result)) break;
    if (checkpoint != nullptr && !fit_to_task(task, shape_of(checkpoint->tally), result)) break;
    if (match == Match::whole && !ends_as_it_would(method, task, *entry)) break;
    is_outdated_ = false;
    useful_bytes_ = reader_.position();
    milliseconds_ = entry->milliseconds;
    if (*stream != today && !stream_change_) stream_change_ = {*stream, today};
    if (checkpoint != nullptr) {
      checkpoint_ = std::move(*checkpoint);
      continue;
    }
    checkpoint_.reset();
    if (outcome != nullptr) {
      result.outcome = std::move(*outcome);
    } else {
      result.skip_reason = {std::get<Skipped>(entry->content).reason};
    }
    return SavedResult{std::move(result), *stream};
  }
  exhausted_ = true;
  return std::nullopt;
}

std::optional<runner::Checkpoint> SavedWork::take_checkpoint() {
  return std::exchange(checkpoint_, std::nullopt);
}

}  // namespace killdice::sim
