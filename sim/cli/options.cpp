#include "sim/cli/options.hpp"

#include "formats/values.hpp"
#include "run/method.hpp"

namespace killdice::sim {
namespace {

/// The index of the option's value among its choices; the first is the default.
std::size_t read_choice(const Arguments& arguments, const Option& option, std::string_view what) {
  const auto parse = [&](const std::string& text) {
    return formats::parse_choice(text, option.choices, what);
  };
  return arguments.read(option.name, parse).value_or(0);
}

}  // namespace

namespace option {

Option set() {
  return {"--set", "NAME=VALUE", "Override a parameter; repeatable. 'killdice params' lists them",
          true};
}
Option vary() {
  return {"--vary", "NAME=VALUES", "Try 1..6, 0..100:10 or 0,2,4; repeatable. A+B move together",
          true};
}
Option trials() { return {"--trials", "N", "Trials a cell: 500k, 10M, 1e9 (default 1M)"}; }
Option precision() {
  return {"--precision", "E", "Play until --metric is known to within E; --trials is the cap"};
}
Option metric() {
  return {"--metric", "M", "The metric of interest, or an expression such as 'killed>=4'"};
}

Option only() {
  return {"--only", "TEST", "Leave out combinations whose parameters fail this; repeatable", true};
}
Option seed() { return {"--seed", "S", "The same seed gives the same counts (default 1)"}; }
Option engine() {
  return {.name = "--engine",
          .value = "E",
          .help = "vector (fast; the default), reference (die by die) or exact",
          .choices = {runner::kEngineNames.begin(), runner::kEngineNames.end()}};
}
Option threads() { return {"--threads", "N", "Threads to use (default: one for each processor)"}; }
Option simd() {
  return {"--simd", "T", "The instruction set, from those that --version lists (default: best)"};
}
Option out() { return {"--out", "DIR", "Write the result files here; the same command resumes"}; }
Option format() {
  return {.name = "--format",
          .value = "F",
          .help = "Standard output as table (the default), csv or json",
          .choices = {"table", "csv", "json"}};
}
Option format_with_grid() {
  Option wider = format().with_help("table (the default), csv, json, or grid for an odds card");
  wider.choices.emplace_back("grid");
  return wider;
}
Option sort() { return {"--sort", "METRIC", "Print the cells with the highest METRIC first"}; }

Option top() { return {"--top", "N", "Print only the first N rows; files keep them all"}; }
Option force() {
  return {"--force", "", "Replace another job's results, or a file that is in the way"};
}
Option quiet() { return {"--quiet", "", "No progress bar and no notes"}; }
Option report() {
  return {"--report", "", "Write DIR/report.html and results.xlsx at the end; needs --out"};
}

}  // namespace option

Positional scenario_positional(std::string name) {
  return {std::move(name), "A TOML or rules file, or a built-in name from 'killdice list'"};
}

std::vector<Option> with_job_options(std::vector<Option> own) {
  own.insert(own.end(), {{"--given", "TEST", "Count only the trials that fit this test"},
                         option::seed(),
                         option::engine(),
                         option::threads(),
                         option::simd(),
                         option::out(),
                         option::force(),
                         option::report(),
                         option::quiet()});
  return own;
}

std::vector<Option> with_sweep_options(std::vector<Option> own) {
  own.insert(
      own.end(),
      {option::trials(),
       option::precision(),
       {"--metric", "M", "A metric, or your own: 'gap: a - b'; repeatable, the first leads", true},
       option::sort(),
       option::top(),
       {"--shard", "K/N", "Do the K-th of N pieces, for 'killdice merge' to join"},
       {"--dry-run", "", "Check the command and --out, but play and write nothing"}});
  return with_job_options(std::move(own));
}

std::optional<std::string> read_out_folder(const Arguments& arguments) {
  std::optional<std::string> out = arguments.value("--out");
  if (out && out->empty()) throw model::InputError("--out: the folder's name is empty");
  return out;
}

Format read_format(const Arguments& arguments, bool grid_allowed) {
  const auto format =
      static_cast<Format>(read_choice(arguments, option::format_with_grid(), "format"));
  if (format == Format::grid && !grid_allowed) {
    throw model::InputError(
        "--format: grid is for a sweep over two varied parameters or more; give table, csv or "
        "json");
  }
  return format;
}

}  // namespace killdice::sim
