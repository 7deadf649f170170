#pragma once

#include <algorithm>

#include "analysis/effort.hpp"
#include "analysis/player.hpp"
#include "sim/cli/options.hpp"
#include "sim/job.hpp"

// What the four analysis commands share.
namespace killdice::sim {

/// Plays an analysis's rounds as part of a job, so that they are shown, saved and resumed. It says
/// early on how long a long round will take, whether or not there is a progress bar.
class JobPlayer : public analysis::Player {
 public:
  JobPlayer(Job& job, runner::Method method) : Player(std::move(method)), job_(job) {}

  void play(const analysis::Round& round, const Receiver& receive) override;

 private:
  Job& job_;
};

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

/// Tells the user, if the cap on trials came before the precision.
void note_if_short(bool short_of_precision);

/// Tells the user that these varied parameters, if there are any, changed nothing.
void note_idle(const std::vector<std::string>& parameters, const rules::Metric& metric);

}  // namespace killdice::sim
