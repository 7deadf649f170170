#include "sim/cli/print_result.hpp"

#include "sim/terminal/console.hpp"

namespace killdice::sim {

void print_result(Format format, const formats::Table& table, std::string_view text) {
  if (format == Format::csv) return print(formats::to_csv(table));
  if (format == Format::json) return print(formats::to_json(table));
  print(text);
}

}  // namespace killdice::sim
