#include "sim/sweep/play.hpp"

#include <utility>

#include "sim/ask.hpp"
#include "sim/store/folder.hpp"
#include "sim/store/plan.hpp"
#include "sim/store/report_files.hpp"
#include "sim/sweep/outputs.hpp"
#include "sim/terminal/console.hpp"

namespace killdice::sim {
namespace {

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

}  // namespace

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

}  // namespace killdice::sim
