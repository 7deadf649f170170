#pragma once

#include <optional>
#include <string>
#include <vector>

namespace killdice {

/// All that a kind says of one parameter: enough to make a control for it. Values are text that
/// `Scenario::set` takes.
struct ParameterDeclaration {
  std::string name{};                   ///< as `Scenario::set` takes it
  std::string type{};                   ///< "flag", "whole", "decimal", "word", "numbers" or "rows"
  std::string default_value{};          ///< its value in a file that does not set it
  std::string allowed{};                ///< in words: "1 to 12"
  std::optional<double> low{};          ///< the least that a number may be, if there is a limit
  std::optional<double> high{};         ///< the greatest
  std::vector<std::string> words{};     ///< those that it takes
  std::string unit{};                   ///< empty if it has none
  std::string source{};                 ///< of its default: "printed", "assumed" or "written"
  std::vector<std::string> readings{};  ///< the plausible values that `sensitivity` tries
  std::string label{};                  ///< a few words for a heading
  std::string help{};                   ///< one line
};

/// All that a kind says of one metric.
struct MetricDeclaration {
  std::string name{};   ///< as `Tally::mean` takes it
  bool yes_no = false;  ///< it is 1 or 0, so its mean is a probability
  bool ending = false;  ///< it is one of the ways to end, whose chances add up to 1
  int least = 0;        ///< the lowest value that it can have, which may be negative
  int greatest = 0;     ///< the highest
  std::string unit{};   ///< empty if it has none
  std::string label{};  ///< a few words for a heading
  std::string help{};   ///< one line
};

}  // namespace killdice
