#include <fmt/core.h>

#include <filesystem>

#include "sim/commands/commands.hpp"
#include "sim/sweep/outputs.hpp"
#include "sim/sweep/play.hpp"
#include "sim/sweep/stored_pieces.hpp"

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
  StoredPieces pieces(arguments.positionals, stop);
  const SweepPlan& plan = pieces.plan();
  const Presentation presentation = read_presentation(arguments, plan);
  JobSpec spec = checked_spec(plan, std::nullopt, stop);
  spec.method.threads = 1;
  Job job(arguments, std::move(spec), stop);
  job.add_seconds(pieces.seconds());

  SweepOutputs outputs(plan, presentation, job, stop);
  job.gather(
      plan.method, plan.grid.size(), [&](std::size_t cell) { return plan.task(cell); },
      [&](std::size_t cell) { return pieces.take(cell); },
      [&](std::size_t cell, runner::CellResult result) { outputs.add(cell, std::move(result)); });
  outputs.finish();
  return ExitCode::done;
}

}  // namespace

Command merge_command() {
  Option out = option::out().with_help("Write the whole job's result files here");
  out.required = true;
  return {.name = "merge",
          .summary = "Join the pieces of a job that was run with --shard",
          .examples = {"killdice merge pieces/* --out results/walls"},
          .positionals = {{"DIR", "The --out folder of each piece, in any order", true}},
          .options = {out, option::format_with_grid(), option::sort(), option::top(),
                      option::force(), option::report(), option::quiet()},
          .run = merge};
}

}  // namespace killdice::sim
