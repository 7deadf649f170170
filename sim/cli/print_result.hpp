#pragma once

#include <string_view>

#include "formats/records.hpp"
#include "sim/cli/options.hpp"

namespace killdice::sim {

/// Prints a command's main file for `csv`, its rows for `json`, and otherwise `text`.
void print_result(Format format, const formats::Table& table, std::string_view text);

}  // namespace killdice::sim
