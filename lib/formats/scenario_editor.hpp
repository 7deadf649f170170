#pragma once

#include <string>
#include <string_view>

#include "formats/scenario_file.hpp"

namespace killdice::formats {

/// The user's own scenario file, changed as little as it must be to have the values, the title and
/// the metrics of `wanted`, which is of the same kind. All else stays as she typed it: comments,
/// order, spelling and line ends. The result is UTF-8, with a byte-order mark if the file had one.
/// `origin` and `read` are as for `parse_scenario`. Throws InputError.
std::string edit_scenario(std::string_view bytes, std::string_view origin,
                          const ScenarioFile& wanted, const ReadRules& read = {});

}  // namespace killdice::formats
