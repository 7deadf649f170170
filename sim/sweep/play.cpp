#include "sim/sweep/play.hpp"

#include "sim/store/plan.hpp"
#include "sim/sweep/outputs.hpp"
#include "sim/terminal/console.hpp"

namespace killdice::sim {

ExitCode play_sweep(const Arguments& arguments, service::SweepInquiry::Command command,
                    const std::stop_token& stop) {
  CommandLine front(stop);
  service::SweepInquiry inquiry(front.request_of(arguments), command);
  const Presentation presentation = read_presentation(arguments, front, inquiry.plan());
  const std::optional<Shard>& shard = inquiry.shard();
  const auto plan_for_merge = [&] {
    return shard && shard->index == 1 ? encode(inquiry.plan()) : "";
  };
  Job job(arguments, front, inquiry.job(), plan_for_merge);
  if (shard && !arguments.has("--out"))
    note("without --out, this piece cannot be merged with the others");
  SweepOutputs(inquiry, presentation, job, stop).produce();
  return ExitCode::done;
}

}  // namespace killdice::sim
