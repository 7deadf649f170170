#pragma once

#include <killdice/declarations.hpp>
#include <killdice/export.hpp>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace killdice {

/// All that a scenario file says: a kind, a value for each parameter, and any expectations. Names
/// and values are written as on the command line. Copies are cheap and independent.
class KILLDICE_EXPORT Scenario {
 public:
  /// One of those that `killdice list` shows, such as "wall-game2".
  static Scenario built_in(std::string_view name);
  /// Reads the contents of a scenario file. Errors and `check` call it by `name`.
  static Scenario from_toml(std::string_view contents, std::string_view name = "scenario");

  /// A move is a copy, so that no scenario is ever empty.
  Scenario(const Scenario&) = default;
  /// Replaces all of this scenario.
  Scenario& operator=(const Scenario&) = default;

  /// Changes a parameter as `--set` does, and gives back this scenario. If the value is not allowed
  /// it throws and changes nothing. Limits between parameters are checked when it is played.
  Scenario& set(std::string_view parameter, std::string_view value);
  /// The same, for a number.
  Scenario& set(std::string_view parameter, double value);
  /// A parameter's value, as text that `set` takes.
  std::string get(std::string_view parameter) const;

  /// The name of its kind, such as "assault".
  std::string kind() const;
  /// The names of its kind's parameters.
  std::vector<std::string> parameters() const;
  /// The names of its kind's metrics. The first is the usual metric of interest.
  std::vector<std::string> metrics() const;
  /// What its kind says of each parameter, and of each metric, in the same orders.
  std::vector<ParameterDeclaration> parameter_declarations() const;
  std::vector<MetricDeclaration> metric_declarations() const;
  /// A commented file, as `killdice init` prints, that reads back as this scenario.
  std::string to_toml() const;

 private:
  friend api::Access;
  explicit Scenario(std::shared_ptr<const api::ScenarioState> state);

  std::shared_ptr<const api::ScenarioState> state_;
};

}  // namespace killdice
