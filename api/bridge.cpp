#include "bridge.hpp"

namespace killdice::api {

std::vector<Setting> settings_from(const std::vector<std::string>& names,
                                   const std::vector<model::Value>& values) {
  std::vector<Setting> settings;
  settings.reserve(values.size());
  for (std::size_t i = 0; i < values.size(); ++i) {
    settings.push_back({names[i], model::to_text(values[i])});
  }
  return settings;
}

std::vector<Setting> varied_values(const analysis::Grid& grid, std::size_t cell) {
  return settings_from(grid.varied_names(), grid.values(cell));
}

Estimate published(double value, const std::optional<analysis::Interval>& interval) {
  if (!interval) return {value};
  return {value, Interval{interval->low, interval->high}};
}

Estimate published(const analysis::Estimate& estimate) {
  return published(estimate.mean, estimate.interval);
}

}  // namespace killdice::api
