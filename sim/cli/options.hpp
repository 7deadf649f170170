#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "model/question.hpp"
#include "run/method.hpp"
#include "sim/cli/command.hpp"

// The options that several commands take. A command lists those that it wants and calls their
// readers, which throw InputError with the option's name in front.
namespace killdice::sim {

namespace option {
Option set();
Option vary();
Option trials();
Option precision();
Option metric();
Option seed();
Option engine();
Option threads();
Option simd();
Option out();
Option format();
/// `--format`, with the odds card among its choices.
Option format_with_grid();
Option sort();
Option top();
Option force();
Option quiet();
Option report();
}  // namespace option

Positional scenario_positional(std::string name = "SCENARIO");

/// `own`, followed by what every command that plays trials takes: --seed, --engine, --threads,
/// --simd, --out, --force, --report and --quiet.
std::vector<Option> with_job_options(std::vector<Option> own);

enum class Format { table, csv, json, grid };

/// `grid` is refused unless it is allowed.
Format read_format(const Arguments& arguments, bool grid_allowed = false);

/// --engine, --seed, --threads and --simd.
runner::Method read_method(const Arguments& arguments);

std::optional<std::uint64_t> read_trials(const Arguments& arguments);
std::optional<std::size_t> read_top(const Arguments& arguments);

/// The half-width asked for. `0.1%` is allowed for a yes/no metric.
std::optional<double> read_precision(const Arguments& arguments, bool yes_no);

/// --metric, or the kind's first.
model::Measure read_measure(const Arguments& arguments, const model::Kind& kind);

/// The NAME=VALUE of each `option`.
std::vector<model::Change> read_changes(const Arguments& arguments, const model::Kind& kind,
                                        std::string_view option = "--set");

/// The NAME=VALUES of each `option`.
std::vector<model::Axis> read_axes(const Arguments& arguments, const model::Kind& kind,
                                   std::string_view option = "--vary");

}  // namespace killdice::sim
