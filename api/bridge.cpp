#include "bridge.hpp"

#include <fmt/core.h>

#include <cmath>

#include "formats/values.hpp"

namespace killdice::api {

using model::InputError;

runner::Method method_of(const Options& options) {
  if (options.threads < 0 || options.threads > runner::kMostThreads) {
    throw InputError(fmt::format("threads = {} is not allowed; give 0 to {}", options.threads,
                                 runner::kMostThreads));
  }
  const std::size_t engine = formats::parse_choice(
      options.engine, {runner::kEngineNames.begin(), runner::kEngineNames.end()}, "engine");
  return {static_cast<runner::Engine>(engine), options.seed, options.threads};
}

analysis::Effort effort_of(const Options& options) {
  if (options.trials && (*options.trials == 0 || *options.trials > runner::kMostTrials)) {
    throw InputError(fmt::format("trials = {} is not allowed; give 1 to {}", *options.trials,
                                 runner::kMostTrials));
  }
  if (options.precision && !(std::isfinite(*options.precision) && *options.precision > 0)) {
    throw InputError(fmt::format("precision = {} is not allowed; give a margin such as 0.001",
                                 *options.precision));
  }
  return {options.trials, options.precision};
}

model::Measure measure_of(const Options& options, const model::Kind& kind) {
  return options.metric.empty() ? model::Measure{} : formats::parse_measure(kind, options.metric);
}

std::vector<model::Axis> axes_of(const std::vector<std::string>& vary, const model::Kind& kind) {
  std::vector<model::Axis> axes;
  axes.reserve(vary.size());
  for (const std::string& text : vary) axes.push_back(formats::parse_axis(kind, text));
  return axes;
}

const model::Settings& settings_of(const Scenario& scenario) {
  return Access::state(scenario).file.settings;
}

std::vector<Setting> varied_values(const analysis::Grid& grid, std::size_t cell) {
  const std::vector<std::string> names = grid.varied_names();
  const std::vector<model::Value> values = grid.values(cell);
  std::vector<Setting> settings;
  settings.reserve(values.size());
  for (std::size_t i = 0; i < values.size(); ++i) {
    settings.push_back({names[i], model::to_text(values[i])});
  }
  return settings;
}

Estimate published(double value, const std::optional<analysis::Interval>& interval) {
  if (!interval) return {value};
  return {value, Interval{interval->low, interval->high}};
}

Estimate published(const analysis::Estimate& estimate) {
  return published(estimate.mean, estimate.interval);
}

}  // namespace killdice::api
