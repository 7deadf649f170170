#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "analysis/effort.hpp"
#include "formats/records.hpp"
#include "sim/cli/options.hpp"
#include "sim/store/job_spec.hpp"

// The options, the job and the notes that the four analysis commands have in common.
namespace killdice::sim {

/// --format and --top.
struct Showing {
  Format format = Format::table;
  std::optional<std::size_t> top{};

  /// How many of so many rows are printed.
  std::size_t rows(std::size_t all) const { return std::min(all, top.value_or(all)); }
  /// Prints those rows of the main file, or else `text`.
  void print(formats::Table main, std::string_view text) const;
};

Showing read_showing(const Arguments& arguments);

/// --trials and --precision.
analysis::Effort read_effort(const Arguments& arguments, bool yes_no);

/// What every analysis says of its job. The command adds its axes and its other inputs.
JobSpec analysis_spec(std::string command, const model::Settings& settings, std::string title,
                      const model::Measure& measure, const runner::Method& method,
                      const analysis::Effort& effort, std::vector<std::string> files);

/// Tells the user, if the cap on trials came before the precision.
void note_if_short(bool short_of_precision);

/// Tells the user that these varied parameters, if there are any, changed nothing.
void note_idle(const std::vector<std::string>& parameters, const model::Metric& metric);

}  // namespace killdice::sim
