#include "sim/ask.hpp"

#include <utility>

#include "service/core/document_of.hpp"
#include "service/reading/read_fields.hpp"
#include "sim/cli/print_answer.hpp"
#include "sim/job.hpp"
#include "sim/store/folder.hpp"
#include "sim/store/plan.hpp"
#include "sim/store/report_files.hpp"
#include "sim/sweep/outputs.hpp"
#include "sim/terminal/console.hpp"
#include "sim/terminal/document.hpp"

namespace killdice::sim {

namespace {

/// Has the inquiry check the columns of the tables that will be printed or written.
void check_columns(const Arguments& arguments, Format format, const service::Inquiry& inquiry) {
  using Tables = service::Inquiry::Tables;
  if (arguments.has("--out")) return inquiry.check_columns(Tables::all);
  if (format == Format::csv || format == Format::json) inquiry.check_columns(Tables::main);
}

/// The rest of the checks, for a job that has been read.
ExitCode dry_run(const Arguments& arguments, JobSpec spec) {
  if (const std::optional<std::string> out = read_out_folder(arguments)) {
    if (arguments.has("--report")) {
      require_room_for_report(*out, spec.figures, arguments.has("--force"));
    }
    ResultFolder::check_usable(*out, std::move(spec), arguments.has("--force"));
  }
  print("This job can run. Nothing was played or written.\n");
  return ExitCode::done;
}

/// Prints and writes the cells as they come.
ExitCode play_sweep(const Arguments& arguments, CommandLine& front,
                    service::SweepInquiry& inquiry) {
  const Presentation presentation = read_presentation(arguments, front, inquiry.plan());
  check_columns(arguments, presentation.format, inquiry);
  if (arguments.has("--dry-run")) return dry_run(arguments, inquiry.job());
  const std::optional<Shard>& shard = inquiry.shard();
  const auto plan_for_merge = [&] {
    return shard && shard->index == 1 ? encode(inquiry.plan()) : "";
  };
  Job job(arguments, front, inquiry.job(), plan_for_merge);
  if (shard && !arguments.has("--out"))
    note("without --out, this piece cannot be merged with the others");
  SweepOutputs(inquiry, presentation, job, front.stop()).produce();
  return ExitCode::done;
}

}  // namespace

ExitCode ask(const Arguments& arguments, CommandLine& front, service::Inquiry& inquiry) {
  if (auto* sweep = dynamic_cast<service::SweepInquiry*>(&inquiry))
    return play_sweep(arguments, front, *sweep);
  const Format format = read_format(arguments);
  const std::optional<std::size_t> top = service::read_top(front.request_of(arguments));
  check_columns(arguments, format, inquiry);
  Job job(arguments, front, inquiry.job());
  const service::Answer answer = inquiry.answer(job);
  service::Document document;
  if (format == Format::table) {
    service::Style style = kTerminalStyle;
    style.rows = top;
    document = service::document_of(service::results_of(job.spec(), answer), style);
    // Whoever typed the command knows what was asked, so the answer comes first.
    document.title.clear();
    document.changes.clear();
  }
  print_answer(answer, document, format, top);
  job.finish(answer);
  return answer.met ? ExitCode::done : ExitCode::unmet;
}

}  // namespace killdice::sim
