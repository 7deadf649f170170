#include "sim/cli/options.hpp"

#include <fmt/core.h>

#include <limits>

#include "formats/values.hpp"
#include "vector/engine.hpp"

namespace killdice::sim {
namespace {

constexpr std::uint64_t kAnyCount = std::numeric_limits<std::uint64_t>::max();

std::optional<std::uint64_t> read_count(const Arguments& arguments, std::string_view option,
                                        std::uint64_t low, std::uint64_t high) {
  return arguments.read(
      option, [&](const std::string& text) { return formats::parse_count(text, low, high); });
}

/// The place of the option's value among its choices; the first is the default.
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
  return {"--metric", "M", "The metric of interest, or a test such as 'killed>=4'"};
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
Option force() { return {"--force", "", "Replace another job's results in the --out folder"}; }
Option quiet() { return {"--quiet", "", "No progress bar and no notes"}; }
Option report() { return {"--report", "", "Draw DIR/report.html at the end; needs --out"}; }

}  // namespace option

Positional scenario_positional(std::string name) {
  return {std::move(name), "A TOML file, or a built-in name from 'killdice list'"};
}

std::vector<Option> with_job_options(std::vector<Option> own) {
  own.insert(own.end(), {option::seed(), option::engine(), option::threads(), option::simd(),
                         option::out(), option::force(), option::report(), option::quiet()});
  return own;
}

Format read_format(const Arguments& arguments, bool grid_allowed) {
  const auto format =
      static_cast<Format>(read_choice(arguments, option::format_with_grid(), "format"));
  if (format == Format::grid && !grid_allowed) {
    throw model::InputError(
        "--format: grid is for a sweep over two varied parameters; give table, csv or json");
  }
  return format;
}

runner::Method read_method(const Arguments& arguments) {
  runner::Method method;
  method.engine = static_cast<runner::Engine>(read_choice(arguments, option::engine(), "engine"));
  method.seed = read_count(arguments, "--seed", 0, kAnyCount).value_or(method.seed);
  method.threads =
      static_cast<int>(read_count(arguments, "--threads", 1, runner::kMostThreads).value_or(0));
  const auto parse_set = [](const std::string& text) {
    const std::vector<std::string>& sets = vector::instruction_sets();
    return sets[formats::parse_choice(text, sets, "instruction set")];
  };
  method.instruction_set = arguments.read("--simd", parse_set).value_or("");
  return method;
}

std::optional<std::uint64_t> read_trials(const Arguments& arguments) {
  return read_count(arguments, "--trials", 1, runner::kMostTrials);
}

std::optional<std::size_t> read_top(const Arguments& arguments) {
  return read_count(arguments, "--top", 1, runner::kMostTrials);
}

std::optional<double> read_precision(const Arguments& arguments, bool yes_no) {
  return arguments.read("--precision", [&](const std::string& text) {
    const double half_width = formats::parse_number(text, yes_no);
    if (half_width <= 0) {
      throw model::InputError(fmt::format("{} is not above 0; give a margin such as 0.001", text));
    }
    if (yes_no && half_width >= 1) {
      throw model::InputError(fmt::format(
          "a chance runs from 0 to 1, so {0} is no margin; for percentage points write {1}%", text,
          half_width));
    }
    return half_width;
  });
}

model::Measure read_measure(const Arguments& arguments, const model::Kind& kind) {
  const auto parse = [&](const std::string& text) { return formats::parse_measure(kind, text); };
  return arguments.read("--metric", parse).value_or(model::Measure{});
}

std::vector<model::Change> read_changes(const Arguments& arguments, const model::Kind& kind,
                                        std::string_view option) {
  return arguments.read_all(
      option, [&](const std::string& text) { return formats::parse_change(kind, text); });
}

std::vector<model::Axis> read_axes(const Arguments& arguments, const model::Kind& kind,
                                   std::string_view option) {
  return arguments.read_all(
      option, [&](const std::string& text) { return formats::parse_axis(kind, text); });
}

}  // namespace killdice::sim
