#pragma once

#include <optional>
#include <string>
#include <vector>

#include "service/core/field.hpp"

// A command's form on the page, as data. The page knows these sorts of widget, and no command.
namespace killdice::service {

enum class Widget {
  /// One box of text.
  box,
  /// The menu of metrics that every screen shares.
  metric,
  /// Rows of tests for `Field::only`.
  limits,
  /// Rows of a parameter and its values: NAME=VALUES.
  axes,
  /// A menu of the parameters that the form's axes name.
  axis_menu,
  /// Rows of a metric and its target: METRIC=X.
  goals,
  /// Rows that are added to the scenario's [[expect]] entries.
  expectations,
  /// A word parameter that names a unit, and a whole number that counts them: UNIT,COUNT.
  army,
  /// One of the units, and a number: UNIT=PRICE.
  unit_price,
};

struct FormPart {
  Widget widget;
  /// What it fills in. It may be left blank unless the command requires that field.
  Field field{};
  std::string legend{};
  /// Links and kept games hold its rows under this, so once released it must not change. Parts with
  /// one id share their rows. If it is empty the field's name serves.
  std::string id{};

  /// A box's text at first, and what it shows while it is blank.
  std::string usual{};
  std::string placeholder{};

  /// For axes, the words on the button that adds a row.
  std::string add = "Add a number";
  /// Axes begin with so many of the forces.
  int forces = 0;
  /// They begin with none if the rules have plausible readings to try.
  bool prefers_readings = false;
  /// The side, 0 or 1, whose unit an army or some axes begin with.
  std::optional<int> side{};
};

struct Form {
  std::string tab;
  std::string heading;
  std::string purpose;
  std::string button;
  std::vector<FormPart> parts;
  /// Under "More options", before the trials, the seed and the given test, which every form has.
  std::vector<FormPart> folded{};
  /// The form is of no use with fewer parameters to try.
  int least_parameters = 0;
  /// Whether the form and the answer say which parameters the axes leave as they stand.
  bool says_what_is_fixed = false;
};

}  // namespace killdice::service
