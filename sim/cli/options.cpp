#include "sim/cli/options.hpp"

#include <algorithm>
#include <utility>

#include "formats/values.hpp"

namespace killdice::sim {
namespace option {

Option out() { return {{"out"}, "DIR", "Write the result files here; the same command resumes"}; }
Option format() {
  return {.field = {"format"},
          .value = "F",
          .help = "Standard output as table (the default), csv or json",
          .choices = {"table", "csv", "json"}};
}
Option format_with_grid() {
  Option wider = format().with_help("table (the default), csv, json, or grid for an odds card");
  wider.choices.emplace_back("grid");
  return wider;
}
Option force() {
  return {{"force"}, "", "Replace another job's results, or a file that is in the way"};
}
Option quiet() { return {{"quiet"}, "", "No progress bar and no notes"}; }
Option report() {
  return {{"report"}, "", "Write DIR/report.html and results.xlsx at the end; needs --out"};
}

}  // namespace option

void insert_after(std::vector<Option>& options, service::Field field, Option added) {
  const auto found = std::find_if(options.begin(), options.end(),
                                  [&](const Option& one) { return one.field == field; });
  options.insert(found == options.end() ? found : found + 1, std::move(added));
}

std::size_t read_choice(const Arguments& arguments, const Option& option) {
  const auto parse = [&](const std::string& text) {
    return formats::parse_choice(text, option.choices, option.field.name);
  };
  return arguments.read(option.name(), parse).value_or(0);
}

std::optional<std::string> read_out_folder(const Arguments& arguments) {
  std::optional<std::string> out = arguments.value("--out");
  if (out && out->empty()) throw model::InputError("--out: the folder's name is empty");
  return out;
}

Format read_format(const Arguments& arguments, bool grid_allowed) {
  const auto format = static_cast<Format>(read_choice(arguments, option::format_with_grid()));
  if (format == Format::grid && !grid_allowed) {
    throw model::InputError(
        "--format: grid is for a sweep over two varied parameters or more; give table, csv or "
        "json");
  }
  return format;
}

}  // namespace killdice::sim
