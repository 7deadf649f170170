#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/value.hpp"

namespace killdice::model {

/// The size of a bound that a rules file leaves out.
inline constexpr double kNoBound = 2e9;

/// The bounds of one number, both included.
struct Range {
  double low = 0;
  double high = 0;
  bool whole = true;
  /// What the number is, when it stands in a list: "x", "radius", "house".
  std::string name{};

  bool is_bounded() const { return low > -kNoBound && high < kNoBound; }
};

/// The values that a parameter allows by itself. Limits between parameters are the kind's to check.
struct Domain {
  Type type = Type::flag;
  /// "%" for chances and other percentages, "inches", "squads" and so on; empty if there is none.
  std::string unit{};
  /// One range for a number or for a list of numbers; one for each column of a list of rows.
  std::vector<Range> ranges{};
  /// The choices of a word, or what a whole number allows besides its range.
  std::vector<std::string> words{};
  /// A list has `fewest` to `most` items, or none at all if `may_be_empty`.
  int fewest = 0;
  int most = 0;
  bool may_be_empty = false;
  /// The number that a list must end with.
  std::optional<double> last{};
  /// A list has any length up to `most`, and so has each row; all their numbers have the one range.
  bool any_shape = false;
  /// If there are any, the only values that a number or a list may have.
  std::vector<Value> choices{};

  /// A sheet's cell or an army has values of no one type or fixed set, and this reads them in place
  /// of all the above. It gives a value that reads back as itself, or throws InputError.
  std::function<Value(std::string_view)> read{};
  /// What it takes, in words.
  std::string allowed{};
  /// One such value may have commas, so among others it goes in square brackets.
  bool is_bracketed = false;
  /// It is a sheet's file, which is swapped as the rules are read, and not set afterwards.
  bool names_a_sheet = false;
};

Domain flag();
Domain whole(int low, int high, std::string unit = "");
Domain percent();
Domain inches(double low, double high);
Domain one_of(std::vector<std::string> words);
/// No rows, or `fewest` to `most` of them.
Domain rows(std::vector<Range> columns, int fewest, int most, std::string unit = "");

/// Whether the articles give a parameter's default, or leave a gap that killdice fills. In a
/// rules file, a parameter with readings is assumed and any other is written.
enum class Source { printed, assumed, written };
std::string to_text(Source source);

/// Holds when the parameter `name` has this value.
struct Condition {
  std::string name;
  Value value;
};

struct Parameter {
  std::string name;
  Domain domain;
  Value default_value;
  Source source;
  /// A few words for an axis or a table heading.
  std::string label;
  /// One line, which names any limit that another parameter sets.
  std::string help;
  /// The reasonable guesses at a rule that the articles leave open.
  std::vector<Value> readings{};
  /// The parameter has an effect, and its readings count, only under this condition.
  std::optional<Condition> only_when{};
  /// Words that must follow its name where it could be taken for a total: " a room".
  std::string each{};
  /// It makes up the forces, which a form shows before the rules.
  bool is_force = false;
  /// For a rules file's, the place among the kind's sources of the file that declares it.
  int file = 0;
};

/// What the parameter allows, in words: "1 to 12", "spread or paired".
std::string describe_allowed(const Parameter& parameter);

/// A value as it is typed among others, after `--vary`.
std::string as_alternative(const Parameter& parameter, const Value& value);

/// Throws InputError, naming the parameter and what it allows, unless it allows this value.
void check_allowed(const Parameter& parameter, const Value& value);

}  // namespace killdice::model
