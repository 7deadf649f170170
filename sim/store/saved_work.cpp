#include "sim/store/saved_work.hpp"

#include <algorithm>
#include <chrono>
#include <utility>

#include "dice/address.hpp"
#include "model/digest.hpp"
#include "run/reach.hpp"

namespace killdice::sim {
namespace {

/// How many metrics and items something counts.
using Shape = std::pair<std::size_t, std::size_t>;

Shape shape_of(const model::Tally& tally) { return {tally.histograms.size(), tally.items.size()}; }
Shape shape_of(const model::Odds& odds) { return {odds.distributions.size(), odds.items.size()}; }
Shape shape_of(const model::Outcome& outcome) {
  return std::visit([](const auto& held) { return shape_of(held); }, outcome);
}

/// For a tally of a release that kept none. Stored rules that no longer run are left without.
void add_missing_reach(const runner::Method& method, const runner::Task& task,
                       model::Tally& tally) {
  const auto has_reach = [](const model::Histogram& one) { return one.reach().has_value(); };
  if (std::any_of(tally.histograms.begin(), tally.histograms.end(), has_reach)) return;
  try {
    tally.set_reach(runner::reach_of(method.engine, task.settings.resolve(), task.expressions));
  } catch (const model::InputError&) {
    return;
  } catch (const model::Fault&) {
    return;
  }
}

/// A cell that only the vector engine refused is now played by the reference engine.
bool is_still_skipped(const runner::Method& method, const runner::Task& task) {
  if (!method.falls_back) return true;
  try {
    runner::prepare({.engine = runner::Engine::reference}, task.settings.resolve(),
                    task.expressions);
    return false;
  } catch (const model::InputError&) {
    return true;
  } catch (const model::Fault&) {
    return false;
  }
}

/// The fingerprint has a task's first goal, but not its rule for playing on, which another release
/// may have set differently.
bool ends_as_it_would(const runner::Method& method, const runner::Task& task, JournalEntry& entry) {
  if (std::holds_alternative<Skipped>(entry.content)) return is_still_skipped(method, task);
  if (const auto* checkpoint = std::get_if<runner::Checkpoint>(&entry.content))
    return task.next_goal || checkpoint->goal == task.trials;
  auto* const tally = std::get_if<model::Tally>(&std::get<model::Outcome>(entry.content));
  if (tally == nullptr) return true;
  add_missing_reach(method, task, *tally);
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

int stream_for(const runner::Method& method, const runner::Task& task) {
  const bool is_exact = method.engine == runner::Engine::exact;
  return task.settings.kind().is_built_in() && !is_exact ? dice::kStream : 0;
}

std::uint64_t fingerprint(const runner::Method& method, const runner::Task& task, int stream) {
  model::Digest digest;
  digest.add(runner::name_of(method.engine)).add(method.seed).add(task.settings);
  for (const model::Expression& own : task.expressions) digest.add(own.identity);
  digest.add(task.trials).add(task.stage).add(task.share.part).add(task.share.parts);
  return digest.value() + std::max(stream - 1, 0);
}

SavedWork::SavedWork(std::unique_ptr<FileStream> journal)
    : file_(std::move(journal)),
      reader_(*file_),
      job_(reader_.read_heading(JournalReader::Plan::drop).value_or(JournalHeading{}).job),
      useful_bytes_(reader_.position()) {}

double SavedWork::seconds() const {
  return std::chrono::duration<double>(std::chrono::milliseconds(milliseconds_)).count();
}

std::optional<SavedResult> SavedWork::take(const runner::Method& method, const runner::Task& task,
                                           Match match) {
  const int stream = stream_for(method, task);
  const std::uint64_t wanted = fingerprint(method, task, stream);
  while (!exhausted_) {
    std::optional<JournalEntry> entry = reader_.next();
    if (!entry) break;
    is_outdated_ = true;  // until it has passed every test
    const std::uint64_t streams_ago = match == Match::position ? 0 : wanted - entry->task;
    if (streams_ago > 0 && std::cmp_greater_equal(streams_ago, stream)) break;

    runner::CellResult result{.instruction_set = std::move(entry->instruction_set)};
    auto* const outcome = std::get_if<model::Outcome>(&entry->content);
    auto* const checkpoint = std::get_if<runner::Checkpoint>(&entry->content);
    if (outcome != nullptr && !fit_to_task(task, shape_of(*outcome), result)) break;
    if (checkpoint != nullptr && !fit_to_task(task, shape_of(checkpoint->tally), result)) break;
    if (match == Match::whole && !ends_as_it_would(method, task, *entry)) break;
    is_outdated_ = false;
    useful_bytes_ = reader_.position();
    milliseconds_ = entry->milliseconds;
    if (checkpoint != nullptr) {
      if (streams_ago == 0) checkpoint_ = std::move(*checkpoint);
      continue;
    }
    checkpoint_.reset();
    if (outcome != nullptr) {
      result.outcome = std::move(*outcome);
    } else {
      result.skip_reason = {std::get<Skipped>(entry->content).reason};
    }
    return SavedResult{std::move(result), stream - static_cast<int>(streams_ago)};
  }
  exhausted_ = true;
  return std::nullopt;
}

std::optional<runner::Checkpoint> SavedWork::take_checkpoint() {
  return std::exchange(checkpoint_, std::nullopt);
}

}  // namespace killdice::sim
