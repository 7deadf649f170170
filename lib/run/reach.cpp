#include "run/reach.hpp"

#include <algorithm>
#include <functional>
#include <variant>

#include "games/kinds.hpp"
#include "ir/reach.hpp"
#include "language/expression/compile.hpp"
#include "reference/loaded_dice.hpp"
#include "vector/rules_cell.hpp"

namespace killdice::runner {
namespace {

std::vector<model::Reach> declared_reach(const model::Scenario& scenario) {
  std::vector<model::Reach> all;
  all.reserve(scenario.kind->metrics.size());
  for (const model::Metric& metric : scenario.kind->metrics)
    all.push_back({metric.bounds.least, metric.bounds.greatest, 1});
  for (const auto& [metric, leap] : scenario.leaps) all[metric].leap = leap;
  return all;
}

/// `all` has that of each metric.
void add_expressions(const model::Scenario& scenario, const model::Expressions& expressions,
                     std::vector<model::Reach>& all) {
  if (expressions.empty()) return;
  std::vector<ir::Interval> ranges;
  ranges.reserve(all.size());
  for (const model::Metric& metric : scenario.kind->metrics)
    ranges.push_back({1.0 * metric.bounds.least, 1.0 * metric.bounds.greatest});
  const std::vector<model::Reach> own = ir::reach_of(
      language::ExpressionsOfCell{expressions, scenario.values}.compile(ranges, all.size()), all);
  all.insert(all.end(), own.begin(), own.end());
}

}  // namespace

std::vector<model::Reach> reach_of(Engine engine, const model::Scenario& scenario,
                                   const model::Expressions& expressions) {
  const std::vector<model::Metric>& metrics = scenario.kind->metrics;
  if (std::all_of(metrics.begin(), metrics.end(), std::mem_fn(&model::Metric::is_yes_no)) &&
      std::all_of(expressions.begin(), expressions.end(), std::mem_fn(&model::Expression::yes_no)))
    return {};
  const auto* rules = std::get_if<games::RulesFile>(&games::rules_of(scenario));
  if (rules != nullptr && engine == Engine::vector) {
    if (auto compiled = vector::reach_of(*rules, expressions)) return std::move(*compiled);
  }
  std::vector<model::Reach> all =
      rules != nullptr ? reference::reach_with_loaded_dice(*rules) : declared_reach(scenario);
  add_expressions(scenario, expressions, all);
  return all;
}

}  // namespace killdice::runner
