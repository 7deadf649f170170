#pragma once

#include <algorithm>
#include <functional>
#include <stdexcept>
#include <type_traits>
#include <utility>

#include "games/kinds.hpp"

/// Names the field that a parameter sets, as `KILLDICE_FIELD(wall.fire.sides)`.
#define KILLDICE_FIELD(path) [](auto& typed) { return &typed.path; }

namespace killdice::games {

// The declarations read as tables, so they take the model's words without a prefix.
using namespace model;

inline void unpack(double number, int& item) { item = static_cast<int>(number); }
inline void unpack(const Numbers& row, Point& item) { item = {row[0], row[1]}; }
inline void unpack(const Numbers& row, Circle& item) { item = {{row[0], row[1]}, row[2]}; }
inline void unpack(const Numbers& row, Rectangle& item) {
  item = {{row[0], row[1]}, row[2], row[3]};
}
inline void unpack(const Numbers& row, Link& item) {
  item = {static_cast<int>(row[0]), static_cast<int>(row[1])};
}

/// Stands in a whole number's field for its domain's one word, until the kind works the number out.
inline constexpr int kGivenAsWord = -1;

/// Stores an allowed value in a field. An enum's members are in the order of the domain's words.
template <class Field>
void store(const Domain& domain, const Value& value, Field& field) {
  if constexpr (std::is_enum_v<Field>) {
    const auto& words = domain.words;
    const auto word = std::find(words.begin(), words.end(), std::get<std::string>(value));
    field = static_cast<Field>(word - words.begin());
  } else if constexpr (std::is_same_v<Field, int>) {
    field = std::holds_alternative<std::string>(value) ? kGivenAsWord : std::get<int>(value);
  } else if constexpr (std::is_arithmetic_v<Field>) {
    field = std::get<Field>(value);
  } else {
    using List = std::conditional_t<std::is_same_v<Field, std::vector<int>>, Numbers, Rows>;
    for (const auto& item : std::get<List>(value)) unpack(item, field.emplace_back());
  }
}

/// Collects the parameters and metrics of a kind whose typed value is `Rules`.
template <class Rules>
class Declarations {
 public:
  /// `field` takes a `Rules&` and gives the address of the field that the parameter sets.
  template <class Accessor>
  void parameter(Parameter declared, Accessor field) {
    using Field = std::remove_pointer_t<std::invoke_result_t<Accessor, Rules&>>;
    add<Field>(std::move(declared), field);
  }

  /// Marks parameters that have been declared.
  void forces(const std::vector<std::string>& names) {
    for (Parameter& declared : parameters_) {
      declared.is_force = std::find(names.begin(), names.end(), declared.name) != names.end();
    }
  }

  /// `index` is the metric's member of the kind's enum, which the engines count by.
  void metric(std::size_t index, Metric declared) {
    if (index != metrics_.size()) throw std::logic_error(declared.name + " is out of order");
    metrics_.push_back(std::move(declared));
  }

  /// `check` throws Conflict if the values do not fit together, and may add to the scenario.
  /// Before it, `work_out` replaces each `kGivenAsWord` with its number.
  KindDeclaration finish(std::string name, std::string summary,
                         void (*check)(const Rules&, Scenario&),
                         void (*work_out)(Rules&) = nullptr) {
    auto resolve = [setters = setters_, check, work_out](const Kind& kind,
                                                         const model::Values& values) {
      Scenario scenario{kind.shared_from_this()};
      auto& typed = std::get<Rules>(scenario.rules.emplace<Game>(Rules{}));
      for (std::size_t i = 0; i < setters.size(); ++i) {
        setters[i](kind.parameters[i].domain, values[i], typed);
      }
      if (work_out != nullptr) work_out(typed);
      check(typed, scenario);
      return scenario;
    };
    return {std::move(name), std::move(summary), parameters_, metrics_, std::move(resolve)};
  }

 private:
  template <class Field>
  void add(Parameter declared, std::function<Field*(Rules&)> field) {
    parameters_.push_back(std::move(declared));
    setters_.push_back([field](const Domain& domain, const Value& value, Rules& typed) {
      store(domain, value, *field(typed));
    });
  }

  std::vector<Parameter> parameters_;
  std::vector<std::function<void(const Domain&, const Value&, Rules&)>> setters_;
  std::vector<Metric> metrics_;
};

}  // namespace killdice::games
