#include <fmt/core.h>

#include <filesystem>
#include <functional>

#include "service/wording/numbers.hpp"
#include "sim/cli/options.hpp"
#include "sim/commands/commands.hpp"
#include "sim/store/stored_pieces.hpp"
#include "sim/sweep/outputs.hpp"
#include "sim/terminal/console.hpp"

namespace killdice::sim {
namespace {

void refuse_to_replace_a_piece(const Arguments& arguments) {
  for (const std::string& folder : arguments.positionals) {
    std::error_code ignored;
    if (!std::filesystem::equivalent(folder, arguments.value("--out").value_or(""), ignored))
      continue;
    throw model::InputError(
        fmt::format("--out: {} is also given as a piece; merge into a folder of its own", folder));
  }
}

ExitCode merge(const Arguments& arguments, const std::stop_token& stop) {
  refuse_to_replace_a_piece(arguments);
  CommandLine front(stop);
  StoredPieces pieces(arguments.positionals, stop);
  service::SweepInquiry inquiry(front, pieces.job().plan);
  const Presentation presentation = read_presentation(arguments, front, inquiry.plan());
  Job job(arguments, front, pieces.job().spec(inquiry), {}, pieces.release());
  if (const std::string caveat = pieces.job().caveat(pieces.release()); !caveat.empty())
    note(caveat);
  job.gather_from(std::bind_front(&StoredPieces::take, &pieces), pieces.seconds());
  SweepOutputs(inquiry, presentation, job, stop).produce();
  if (pieces.trials_played() > 0) {
    note(fmt::format("the pieces were begun by an earlier release, and left {} to this merge",
                     service::grouped_count(pieces.trials_played(), "trial")));
  }
  return ExitCode::done;
}

}  // namespace

Command merge_command() {
  Option out = option::out().with_help("Write the whole job's result files here");
  out.required = true;
  return {{.name = "merge",
           .summary = "Join the pieces of a job that was run with --shard",
           .examples = {"killdice merge pieces/* --out results/walls"},
           .operands = {{"DIR", "The --out folder of each piece, in any order", true}},
           .options = {out, option::format_with_grid(), option::sort(), option::top(),
                       option::force(), option::report(), option::quiet()}},
          merge};
}

}  // namespace killdice::sim
