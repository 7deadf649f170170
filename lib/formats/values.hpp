#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/question.hpp"

// What users type after options. Each function throws InputError with the cause and the fix; the
// caller puts the option's name in front.
namespace killdice::formats {

/// A kind by its name, in any letter case.
const model::Kind& parse_kind(std::string_view text);

/// The place of a parameter in its kind's list.
std::size_t parse_parameter(const model::Kind& kind, std::string_view text);

/// One allowed value of a parameter. A number may have either decimal mark; `usual_mark` is the one
/// that its file is likely to use, and helps to tell 1,250 from 1250.
model::Value parse_value(const model::Parameter& parameter, std::string_view text,
                         char usual_mark = '.');

/// Refuses a number such as 1,000 or 2.000, unless its mark can only be a decimal one.
void check_mark(const model::Parameter& parameter, std::string_view text, char usual_mark = '.');

/// Yes or no, in the words that people and spreadsheets use; nothing for other text.
std::optional<bool> read_flag(std::string_view text);

/// NAME=VALUE, as after `--set`. A sheet must have been swapped as the kind was read.
model::Change parse_change(const model::Kind& kind, std::string_view text);

/// NAME=VALUES or NAME+NAME=VALUES, as after `--vary`.
model::Axis parse_axis(const model::Kind& kind, std::string_view text);

/// A whole number from `low` to `high`, exactly: `1000000`, `1e6`, `1_000_000`, `10M`, `500k`.
std::uint64_t parse_count(std::string_view text, std::uint64_t low, std::uint64_t high);

/// A finite number. With `percent_allowed`, `50%` is 0.5.
double parse_number(std::string_view text, bool percent_allowed);

/// The same, or `inf` or `-inf` for a side that has no bound.
double parse_bound(std::string_view text, bool percent_allowed);

/// The place of `text` among `choices`, in any letter case. `what` names them: "engine".
std::size_t parse_choice(std::string_view text, const std::vector<std::string>& choices,
                         std::string_view what);

}  // namespace killdice::formats
