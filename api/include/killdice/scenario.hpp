#pragma once

#include <functional>
#include <killdice/declarations.hpp>
#include <killdice/export.hpp>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace killdice {

/// An army of a rules file.
struct ArmyInPlay {
  std::string name{};  ///< that of its parameter
  std::string list{};  ///< as text that `Scenario::set` takes
  std::string cost{};  ///< in words, with any way in which it is not legal
};

/// All that a scenario file says: a kind, a value for each parameter, and any expectations. Names
/// and values are written as on the command line. Copies are cheap and independent.
class KILLDICE_EXPORT Scenario {
 public:
  /// One of those that `killdice list` shows, such as "wall-game2".
  static Scenario built_in(std::string_view name);
  /// Reads the contents of a scenario file. Errors and `check` call it by `name`.
  static Scenario from_toml(std::string_view contents, std::string_view name = "scenario");

  /// Gives the contents of a file by its name, or nothing if there is no such file.
  using ReadFile = std::function<std::optional<std::string>(const std::string& name)>;
  /// Reads the contents of a rules file, as a scenario with every parameter at its default. `read`
  /// is asked for any that it includes, and for its spreadsheets, by their paths joined to the
  /// folder in `name`.
  static Scenario from_rules(std::string_view contents, std::string_view name = "rules.kd",
                             const ReadFile& read = {});
  /// Has `read` give a scenario file or a rules file, and any files that it names or extends.
  static Scenario from_file(const std::string& name, const ReadFile& read);

  /// A move is a copy, so that no scenario is ever empty.
  Scenario(const Scenario&) = default;
  /// Replaces all of this scenario.
  Scenario& operator=(const Scenario&) = default;

  /// Changes a parameter as `--set` does, and gives back this scenario. If the value is not allowed
  /// it throws and changes nothing. Limits between parameters are checked when it is played.
  Scenario& set(std::string_view parameter, std::string_view value);
  /// The same, for a number.
  Scenario& set(std::string_view parameter, double value);
  /// Reads a sheet from another spreadsheet, whose bytes these are, and keeps all that has been
  /// set. `file` ends in .csv, .tsv or .xlsx. If it throws it changes nothing.
  Scenario& swap_sheet(std::string_view sheet, const std::string& file, std::string_view contents);
  /// A parameter's value, as text that `set` takes.
  std::string get(std::string_view parameter) const;

  /// The name of its kind, such as "assault" or "firefight.kd".
  std::string kind() const;
  /// Its `description`, or that of its rules.
  std::string description() const;
  /// The names in its `[metrics]`, which every tally of it has too.
  std::vector<std::string> own_metrics() const;
  /// The names of its kind's parameters.
  std::vector<std::string> parameters() const;
  /// The names of its kind's metrics. The first is the usual metric of interest.
  std::vector<std::string> metrics() const;
  /// What its kind says of each parameter, and of each metric, in the same orders.
  std::vector<ParameterDeclaration> parameter_declarations() const;
  std::vector<MetricDeclaration> metric_declarations() const;
  /// Its armies as they stand. It throws if its values do not fit together.
  std::vector<ArmyInPlay> armies() const;
  /// A commented file, as `killdice init` prints, that reads back as this scenario.
  std::string to_toml() const;

 private:
  friend api::Access;
  explicit Scenario(std::shared_ptr<const api::ScenarioState> state);

  std::shared_ptr<const api::ScenarioState> state_;
};

}  // namespace killdice
