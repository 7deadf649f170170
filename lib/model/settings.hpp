#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/errors.hpp"
#include "model/kind.hpp"

namespace killdice::model {

/// A new value for a parameter, which is known by its index in the kind's list.
struct Change {
  std::size_t parameter = 0;
  Value value;
};

/// One value for each parameter of a kind. Each is allowed by itself; `resolve` finds out whether
/// they fit together.
class Settings {
 public:
  /// The kind's defaults.
  explicit Settings(const Kind& kind);

  const Kind& kind() const { return *kind_; }
  const Values& values() const { return values_; }
  /// Throws InputError if there is no parameter of exactly this name.
  Value get(std::string_view name) const { return values_[index_of(name)]; }

  /// These throw InputError, and change nothing, if the value is not allowed.
  void set(std::size_t parameter, Value value);
  void set(std::string_view name, Value value);
  void apply(const std::vector<Change>& changes);

  /// It has no effect unless the kind has choices.
  const Play& play() const { return play_; }
  Play& play() { return play_; }

  /// False for a parameter that another switches off, as a calibre does the other calibres' radii.
  bool in_effect(const Parameter& parameter) const;

  /// Throws Conflict, naming both parameters, if a limit between parameters is broken, and Fault if
  /// a rules file goes wrong.
  Scenario resolve() const;

  /// Those of a rules file. None if the values do not resolve, which a job will find for itself.
  std::vector<ArmyInPlay> armies() const;

  /// The fault, with a last line that says which of these values are not the defaults.
  Fault placed(const Fault& fault) const;

  bool operator==(const Settings& other) const {
    return kind() == other.kind() && values_ == other.values_ && play_ == other.play_;
  }

 private:
  std::size_t index_of(std::string_view name) const;

  SharedKind kind_;
  Values values_;
  Play play_;
};

}  // namespace killdice::model
