#pragma once

#include <killdice/killdice.hpp>
#include <utility>

#include "analysis/effort.hpp"
#include "analysis/grid.hpp"
#include "analysis/player.hpp"
#include "formats/scenario_file.hpp"
#include "rules/errors.hpp"

// Between the installed types and the library's own.
namespace killdice::api {

struct ScenarioState {
  std::string name;
  formats::ScenarioFile file;
};

struct TallyState {
  const rules::Kind* kind;
  rules::Tests tests;
  rules::Outcome outcome;
};

/// The way in to the installed classes' private parts.
struct Access {
  static const ScenarioState& state(const Scenario& scenario) { return *scenario.state_; }
  static Tally tally(TallyState state) {
    return Tally(std::make_shared<const TallyState>(std::move(state)));
  }
};

/// Does `work`, and turns the library's own exceptions into the one that callers know.
template <class Work>
auto translating_errors(const Work& work) {
  try {
    return work();
  } catch (const rules::InputError& error) {
    throw Error(Error::Cause::bad_input, error.what());
  } catch (const analysis::Stopped&) {
    throw Error(Error::Cause::stopped, "stopped on request");
  }
}

// These throw InputError.
runner::Method method_of(const Options& options);
analysis::Effort effort_of(const Options& options);
rules::Measure measure_of(const Options& options, const rules::Kind& kind);
std::vector<rules::Axis> axes_of(const std::vector<std::string>& vary, const rules::Kind& kind);

const rules::Settings& settings_of(const Scenario& scenario);
std::vector<Setting> varied_values(const analysis::Grid& grid, std::size_t cell);
Estimate published(double value, const std::optional<analysis::Interval>& interval);
Estimate published(const analysis::Estimate& estimate);

}  // namespace killdice::api
