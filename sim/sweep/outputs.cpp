#include "sim/sweep/outputs.hpp"

#include <fmt/core.h>

#include <limits>
#include <utility>

#include "service/core/content.hpp"
#include "service/wording/numbers.hpp"
#include "sim/signals.hpp"
#include "sim/terminal/console.hpp"
#include "sim/terminal/text.hpp"

namespace killdice::sim {
namespace {

using service::duration_text;
using service::grouped;
using service::grouped_count;
using service::rounded_count;

constexpr std::size_t kEveryRow = std::numeric_limits<std::size_t>::max();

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
                     grouped_count(job.threads(), "thread"), method.seed);
}

}  // namespace

SweepOutputs::SweepOutputs(service::SweepInquiry& inquiry, const Presentation& presentation,
                           Job& job, std::stop_token stop)
    : inquiry_(inquiry),
      plan_(inquiry.plan()),
      presentation_(presentation),
      job_(job),
      stop_(std::move(stop)),
      sorted_(presentation.top.value_or(kEveryRow)) {
  view_ = make_view(plan_, presentation_);
}

void SweepOutputs::open_files() {
  std::vector<WholeFile*> files;
  for (const std::string& name : job_.spec().files) files.push_back(job_.open_file(name));
  if (files.front() == nullptr) return;
  csv_.emplace(plan_,
               [files](std::size_t table, std::string_view lines) { files[table]->write(lines); });
}

void SweepOutputs::add(const CellRow& row) {
  ++cells_;
  if (csv_) csv_->add(row);
  if (presentation_.sort) {
    constexpr double kLast = -std::numeric_limits<double>::infinity();
    sorted_.add(row.has_figures() ? row.estimates[*presentation_.sort].mean : kLast,
                view_->text_of(row));
  } else if (rows_printed_ < presentation_.top.value_or(kEveryRow)) {
    print_row(view_->text_of(row));
  }
}

void SweepOutputs::print_row(std::string_view text) {
  print(std::string(rows_printed_++ == 0 ? "" : view_->separator()).append(text));
}

void SweepOutputs::produce() {
  open_files();
  if (!presentation_.sort) print(view_->opening());
  inquiry_.send_cells_to([this](const CellRow& row) { add(row); });
  inquiry_.outlast_a_fault();
  const service::Answer answer = inquiry_.answer(job_);
  if (presentation_.sort) {
    print(view_->opening());
    sorted_.give_out([&](std::string_view text) {
      stop_if_asked(stop_);
      print_row(text);
    });
  }
  print(view_->closing());
  const std::string players = answer.players();
  if (presentation_.format == Format::table || presentation_.format == Format::grid) {
    print((players.empty() ? "" : "\n" + paragraph(players)) + footer());
  } else if (!players.empty()) {
    note(players);
  }
  for (const std::string& text : answer.notes) note(text);
  const std::optional<model::Fault>& fault = inquiry_.fault();
  if (!fault) return job_.finish(answer);
  job_.finish_in_part(answer);
  throw model::Fault(*fault);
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
  if (plan_.trials) text += paragraph(service::kWhatAMarginIs);
  // A fault cuts short the count of trials and of time.
  return inquiry_.fault() ? text : text + paragraph(work_text(job_));
}

}  // namespace killdice::sim
