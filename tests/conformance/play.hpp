#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "run/runner.hpp"
#include "support/agreement.hpp"

namespace killdice::testing {

/// A scenario, and how one engine is to play it.
struct Play {
  runner::Task task;
  runner::Method method;

  model::Tally tally() const { return std::get<model::Tally>(runner::run_one(method, task)); }
  /// The `killdice` command that gives the same counts.
  std::string command() const;
};

/// On one thread, under the suite's seed. The engines share their seeding, so each gets a seed of
/// its own to keep their samples independent.
Play play_on(runner::Engine engine, const model::Settings& settings, std::uint64_t trials,
             const model::Expressions& expressions = {});

/// A few trials on the reference engine, independent of any that are compared, to size a scenario
/// up.
model::Tally pilot_tally(const model::Settings& settings);

/// The trials that the reference engine plays in some tens of milliseconds. The clock has no part
/// in it, so a run can be repeated.
std::uint64_t affordable_trials(const model::Settings& settings);

/// Plays, checks the invariants and gives the tally.
model::Tally checked_tally(const Play& play);

/// Plays, and checks the invariants and the agreement with an answer that came from `source`.
void check_against(const Play& play, const model::Outcome& answer, const std::string& source);

/// Each kind is a section of the test case, so that `-c town` runs one.
void for_each_kind(const std::function<void(const model::Kind&)>& check);

}  // namespace killdice::testing
