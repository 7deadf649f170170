#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "rules/assault.hpp"
#include "rules/barrage.hpp"
#include "rules/metric.hpp"
#include "rules/parameter.hpp"
#include "rules/tally.hpp"
#include "rules/town.hpp"

namespace killdice::rules {

struct Kind;

/// A scenario whose values fit together, as the engines take it. Only they look inside `rules`.
struct Scenario {
  const Kind* kind = nullptr;
  std::variant<Assault, Town, Barrage> rules;
  /// The table from above, for a kind that places men on it.
  std::optional<Ground> ground{};

  /// A tally of no trials, with room for the metrics, the tests and the men.
  Tally empty_tally(const Tests& tests) const;
};

/// All that the program and the analyses know of a kind of scenario.
struct Kind {
  std::string name;
  std::string summary;
  std::vector<Parameter> parameters;
  std::vector<Metric> metrics;
  /// Makes a scenario from one allowed value for each parameter, or throws Conflict.
  std::function<Scenario(const Kind&, const std::vector<Value>&)> resolve;

  /// The place of a parameter or metric, by its exact name.
  std::optional<std::size_t> find_parameter(std::string_view parameter) const;
  std::optional<std::size_t> find_metric(std::string_view metric) const;
  /// What a tally counts, in its order: the kind's metrics and then the tests.
  std::vector<Metric> metrics_with(const Tests& tests) const;
};

const Kind& assault_kind();
const Kind& town_kind();
const Kind& barrage_kind();

const std::vector<const Kind*>& all_kinds();
/// The kind with exactly this name, or null.
const Kind* find_kind(std::string_view name);

}  // namespace killdice::rules
