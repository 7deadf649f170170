#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "model/question.hpp"
#include "run/method.hpp"
#include "sim/cli/command.hpp"

// The options that several commands take. The service reads most of them; see `CommandLine`.
namespace killdice::sim {

namespace option {
Option set();
Option vary();
Option trials();
Option precision();
Option metric();
Option only();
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

/// `own`, followed by what every command that plays trials takes: --given, --seed, --engine,
/// --threads,
/// --simd, --out, --force, --report and --quiet.
std::vector<Option> with_job_options(std::vector<Option> own);

/// `own`, followed by the options that `run` and `sweep` both take.
std::vector<Option> with_sweep_options(std::vector<Option> own);

enum class Format { table, csv, json, grid };

/// `grid` is refused unless it is allowed.
Format read_format(const Arguments& arguments, bool grid_allowed = false);

/// The folder that --out names, if any. Throws InputError for an empty name.
std::optional<std::string> read_out_folder(const Arguments& arguments);

}  // namespace killdice::sim
