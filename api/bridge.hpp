#pragma once

#include <killdice/killdice.hpp>
#include <utility>

#include "analysis/effort.hpp"
#include "analysis/executor.hpp"
#include "analysis/grid.hpp"
#include "caller.hpp"
#include "formats/scenario_file.hpp"
#include "model/errors.hpp"

// Between the installed types and the library's own.
namespace killdice::api {

struct ScenarioState {
  std::string name;
  formats::ScenarioFile file;
  /// What `set` has done to it.
  std::vector<model::Change> changes{};
};

struct TallyState {
  model::SharedKind kind;
  model::Expressions expressions;
  model::Outcome outcome;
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
  } catch (const model::InputError& error) {
    throw Error(Error::Cause::bad_input, Caller(Options{}).worded(error.problem()));
  } catch (const model::Fault& fault) {
    throw Error(Error::Cause::bad_input, fault.what());
  } catch (const analysis::Stopped&) {
    throw Error(Error::Cause::stopped, "stopped on request");
  }
}

std::vector<Setting> settings_from(const std::vector<std::string>& names,
                                   const std::vector<model::Value>& values);
std::vector<Setting> varied_values(const analysis::Grid& grid, std::size_t cell);
Estimate published(double value, const std::optional<analysis::Interval>& interval);
Estimate published(const analysis::Estimate& estimate);

}  // namespace killdice::api
