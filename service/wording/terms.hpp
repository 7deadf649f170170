#pragma once

#include <string>

#include "model/settings.hpp"

// Parameters, metrics and values in a designer's words, for readers who do not know their names.
namespace killdice::service {

/// The label with its unit, unless the label says it already: "Spacing (inches)".
std::string with_unit(const std::string& label, const std::string& unit);
std::string heading_of(const model::Parameter& parameter);
std::string heading_of(const model::Metric& metric);

/// The heading of a column of means: "Attacker wins (chance)", "Men killed, average".
std::string mean_heading(const model::Metric& metric);

/// "yes" for true, and "none" for an empty list.
std::string value_words(const model::Value& value);

/// "plan.walls=1 and plan.support_per_wall=7".
std::string changes_text(const model::Kind& kind, const std::vector<model::Change>& changes);

/// Without its opening capital, unless that begins an abbreviation.
std::string in_running_text(std::string label);

/// “Attacker wins”, to stand in a sentence.
std::string in_quotes(const std::string& label);

/// The words with a space between them, leaving out any that are empty.
std::string spaced(std::initializer_list<std::string_view> words);

}  // namespace killdice::service
