#pragma once

#include <any>
#include <string>
#include <vector>

#include "model/metric.hpp"

namespace killdice::model {

/// A formula of the designer's own over a trial's metrics and the cell's parameters. It is counted
/// as one more metric. One that gives a yes or a no is a *test*.
struct Expression {
  /// What results call it: the name before its colon, or else all its text.
  std::string name;
  /// As it was typed, with any name.
  std::string text;
  /// What follows the name; empty if it has none.
  std::string body{};
  /// The text, and then that of the named expressions that it reads. A job is known by this.
  std::string identity{};
  bool yes_no = true;
  Bounds bounds{};
  /// Those of the kind's that it reads, in order.
  std::vector<std::size_t> metrics{};
  std::vector<std::size_t> parameters{};
  /// Only `language` looks inside.
  std::any code{};
  /// A test by which all else is counted over only the trials that fit. It comes last in its list,
  /// and is itself counted over every trial.
  bool is_given = false;

  Metric as_metric() const;
};

using Expressions = std::vector<Expression>;

/// The test that the others are given, or null.
const Expression* given_in(const Expressions& expressions);

/// The index of the one that has this one's name, which is added if there is none.
std::size_t find_or_add(Expressions& expressions, const Expression& expression);

}  // namespace killdice::model
