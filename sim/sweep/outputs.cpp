#include "sim/sweep/outputs.hpp"

#include <fmt/core.h>

#include <limits>
#include <utility>

#include "sim/signals.hpp"
#include "sim/terminal/console.hpp"
#include "sim/terminal/text.hpp"

namespace killdice::sim {
namespace {

constexpr std::size_t kEveryRow = std::numeric_limits<std::size_t>::max();

/// A piece's share of a small cell may hold no block.
bool has_no_trials(const runner::CellResult& result) {
  const auto* tally = result.outcome ? std::get_if<model::Tally>(&*result.outcome) : nullptr;
  return tally != nullptr && tally->trials == 0;
}

std::string work_text(const Job& job) {
  const runner::Method& method = job.spec().method;
  const double seconds = job.seconds_playing();
  if (method.engine == runner::Engine::exact) {
    return seconds > 0 ? fmt::format("Exact odds, worked out in {}.", duration_text(seconds))
                       : "Exact odds, from saved work.";
  }
  std::string how = fmt::format("{} engine", runner::name_of(method.engine));
  if (!job.instruction_set().empty()) how += ", " + job.instruction_set();
  if (job.trials_played() == 0 && seconds > 0) return "There was no trial to play.";
  if (job.trials_played() == 0)
    return fmt::format("From saved work ({}, seed {}).", how, method.seed);
  return fmt::format("{} in {}: {} trials/s ({}, {}, seed {}).",
                     grouped_count(job.trials_played(), "trial"), duration_text(seconds),
                     rounded_count(static_cast<double>(job.trials_played()) / seconds), how,
                     grouped_count(runner::thread_count(method), "thread"), method.seed);
}

}  // namespace

SweepOutputs::SweepOutputs(const SweepPlan& plan, const Presentation& presentation, Job& job,
                           std::stop_token stop)
    : plan_(plan),
      presentation_(presentation),
      job_(job),
      stop_(std::move(stop)),
      metrics_(plan.metrics()),
      files_(plan, job, plan.kind().item_table.has_value()),
      view_(make_view(plan, presentation)),
      sorted_(presentation.top.value_or(kEveryRow)),
      idle_(plan.grid) {
  if (!presentation_.sort) print(view_->opening());
}

void SweepOutputs::add(std::size_t cell, runner::CellResult result) {
  if (has_no_trials(result)) return;
  const CellRow row = row_of(plan_, metrics_, cell, std::move(result));
  ++cells_;
  files_.add(row);
  show(row);
  if (row.ran()) idle_.add(cell, row.outcome());
  if (row.reason.empty()) return;
  Remarked& remarked = row.ran() ? imprecise_ : skipped_;
  if (remarked.cells++ == 0) remarked = {1, cell, row.reason};
}

void SweepOutputs::show(const CellRow& row) {
  if (presentation_.sort) {
    constexpr double kLast = -1;  // no metric is negative
    sorted_.add(row.ran() ? row.estimates[*presentation_.sort].mean : kLast, view_->text_of(row));
  } else if (rows_printed_ < presentation_.top.value_or(kEveryRow)) {
    print_row(view_->text_of(row));
  }
}

void SweepOutputs::print_row(std::string_view text) {
  print(std::string(rows_printed_++ == 0 ? "" : view_->separator()).append(text));
}

void SweepOutputs::finish() {
  if (presentation_.sort) {
    print(view_->opening());
    sorted_.give_out([&](std::string_view text) {
      stop_if_asked(stop_);
      print_row(text);
    });
  }
  print(view_->closing());
  if (presentation_.format == Format::table || presentation_.format == Format::grid)
    print(footer());
  note_remarks(skipped_, "skipped");
  note_remarks(imprecise_, "short of --precision");
  if (!job_.spec().shard) note_idle_parameters();  // a piece has seen too little to tell
  job_.finish();
}

std::string SweepOutputs::footer() const {
  std::string text = "\n";
  if (rows_printed_ < cells_) {
    text += fmt::format("{} of {} shown.\n", grouped(rows_printed_), grouped_count(cells_, "cell"));
  }
  if (const std::optional<Shard>& shard = job_.spec().shard) {
    text +=
        fmt::format("This is piece {} of {}{}; 'killdice merge' joins the pieces.\n", shard->index,
                    shard->count, cells_ == 0 ? ", which has no trial to play" : "");
    if (cells_ == 0) return text;
  }
  if (plan_.trials)
    text += "± is the luck of the dice: the true figure is that close 19 times in 20.\n";
  return text + paragraph(work_text(job_));
}

void SweepOutputs::note_remarks(const Remarked& remarked, std::string_view what_happened) const {
  if (remarked.cells == 0) return;
  if (plan_.grid.size() == 1) return note(remarked.first_reason);
  note(fmt::format("{} of {} {} {}; in cell {}, {}", grouped(remarked.cells),
                   grouped_count(cells_, "cell"), remarked.cells == 1 ? "was" : "were",
                   what_happened, remarked.first_cell + 1, remarked.first_reason));
}

void SweepOutputs::note_idle_parameters() const {
  for (const std::size_t place : idle_.find()) {
    const model::Parameter& parameter = plan_.kind().parameters[place];
    const auto& condition = parameter.only_when;
    const std::string why = condition && !plan_.grid.base().in_effect(parameter)
                                ? fmt::format("it has an effect only when {} = {}", condition->name,
                                              model::to_text(condition->value))
                                : "every value gave the same results";
    note(fmt::format("{} changed nothing: {}", parameter.name, why));
  }
}

}  // namespace killdice::sim
