#pragma once

#include <optional>
#include <string>
#include <vector>

#include "service/core/options.hpp"
#include "sim/cli/command.hpp"

// The options that the program reads for itself, and that several commands take.
namespace killdice::sim {

namespace option {
using namespace service::option;
Option out();
Option format();
/// `--format`, with the odds card among its choices.
Option format_with_grid();
Option force();
Option quiet();
Option report();
}  // namespace option

/// Or last, if that field is not among them.
void insert_after(std::vector<Option>& options, service::Field field, Option added);

enum class Format { table, csv, json, grid };

/// The index of the option's value among its choices; the first is the default.
std::size_t read_choice(const Arguments& arguments, const Option& option);

/// `grid` is refused unless it is allowed.
Format read_format(const Arguments& arguments, bool grid_allowed = false);

/// The folder that --out names, if any. Throws InputError for an empty name.
std::optional<std::string> read_out_folder(const Arguments& arguments);

}  // namespace killdice::sim
