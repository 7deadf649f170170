#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <killdice/answer.hpp>
#include <killdice/export.hpp>
#include <killdice/scenario.hpp>
#include <killdice/tally.hpp>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

namespace killdice {

/// How to play. Each value is the command-line option of its name, with the same default, and the
/// same values give the same counts as the program does.
struct Options {
  /// The metric of interest, or an expression: "killed>=4", "margin: a - b". Empty for the kind's
  /// first metric.
  std::string metric{};
  /// Trials a cell, from 1 to 1e13; with a precision, the most that a cell gets.
  std::optional<std::uint64_t> trials{};
  /// Play until the metric of interest is known to within this much either way.
  std::optional<double> precision{};
  /// Chooses the dice.
  std::uint64_t seed = 1;
  /// "vector", "reference" or "exact". A rules file that the vector engine refuses is played by the
  /// reference engine, with a note.
  std::string engine = "vector";
  /// 0 is one for each processor. The counts do not depend on it.
  int threads = 0;
  /// Gets the sentence, the notes and the tables, just before the function returns.
  std::function<void(const Answer&)> on_answer{};
  /// Called some ten times a second while trials are played, on any of the run's threads but one
  /// call at a time.
  std::function<void(const Progress&)> on_progress{};
  /// For `run`: more expressions to count, each written as `metric` is.
  std::vector<std::string> more_metrics{};
  /// A test. Only the trials that fit it are counted.
  std::string given{};
  /// How the sides of rules with choices play: each "HOW" or "SIDE=HOW". HOW is "best", "usual",
  /// "random", or "saved" for `strategy`.
  std::vector<std::string> play{};
  /// The trials that best play is learned from.
  std::optional<std::uint64_t> practice{};
  /// The text of a strategy.json, such as Tactics::strategy.
  std::string strategy{};
};

/// A scenario, the values to try in it, and how to play them.
struct Job {
  /// Its own [vary] table is not used.
  Scenario scenario;
  /// Each as after `--vary`: "attacker.squads=1..6". They make a grid, the last varying fastest.
  std::vector<std::string> vary{};
  /// How to play each cell of the grid.
  Options options{};
  /// For `run` and `balance`: tests of the parameters. A combination that fails one is left out.
  std::vector<std::string> only{};
};

/// The value of a varied parameter.
struct Setting {
  std::string parameter{};  ///< its name
  std::string value{};      ///< as text that `Scenario::set` takes
};

/// One combination of the varied values, and what came of it.
struct Cell {
  /// Its place in the grid, from 1 as in the result files.
  std::size_t number = 0;
  /// One for each varied parameter, in the job's order.
  std::vector<Setting> settings{};
  /// Empty if it was skipped: its values do not fit together, or the engine refused it. Empty too
  /// if no trial fits `options.given`.
  std::optional<Tally> tally{};
  /// Why it has no tally.
  std::string reason{};
  /// The most trials allowed were too few for the precision.
  bool short_of_precision = false;
  /// The share of its trials that fit `options.given`, if that was given.
  std::optional<Estimate> given{};
};

/// Takes each cell, in order. It is called on any of the run's threads, but one call at a time. An
/// exception thrown in it ends the run, and comes out of `run`.
using Sink = std::function<void(const Cell&)>;

/// Plays every cell of a job, as `killdice sweep` does. A job that varies nothing has one cell,
/// which throws where a sweep's would be skipped. Memory does not grow with the cells. After a stop
/// is requested it throws within a moment, and the cells that the sink has had are whole.
KILLDICE_EXPORT void run(const Job& job, const Sink& sink, const std::stop_token& stop = {});

}  // namespace killdice
